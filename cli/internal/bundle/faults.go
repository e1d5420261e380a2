package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/bundle/go118"
)

// fault is something in the kept code that CodinGame could not build, or would run otherwise.
type fault struct {
	pos  token.Pos
	text string
}

const (
	tooNew      = "CodinGame's Go 1.18 cannot build this: "
	faultsShown = 5
)

// checkKept returns the first few faults in the code that is kept.
func (l *linked) checkKept() error {
	r := l.reach
	var faults []fault
	for _, pkg := range l.packages {
		for _, file := range pkg.files {
			faults = append(faults, r.faultsIn(pkg, file)...)
		}
	}
	if faults == nil { // else a missing package may be the cause
		faults = r.typeFaults()
	}
	if faults == nil { // these rely on the types
		faults = slices.Concat(l.meaningFaults(), r.orderFaults(), r.mainFaults())
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(a.pos, b.pos) })
	var errs []error
	told := map[string]bool{}
	for _, f := range faults {
		where := r.program.fset.Position(f.pos)
		if told[f.text] || len(errs) == faultsShown {
			continue
		}
		told[f.text] = true
		if where.Filename == entryPath {
			errs = append(errs, errors.New(f.text))
		} else {
			errs = append(errs, fmt.Errorf("%s: %s", where, f.text))
		}
	}
	return errors.Join(errs...)
}

// meaningFaults finds what would not mean the same in the submission.
func (l *linked) meaningFaults() (faults []fault) {
	for _, pkg := range l.packages {
		if pkg.Path() == seedingPath {
			continue
		}
		for _, file := range pkg.files {
			ast.PreorderStack(file.File, nil, func(node ast.Node, parents []ast.Node) bool {
				if l.dropped(node) {
					return false
				} else if name, ok := node.(*ast.Ident); ok {
					faults = append(faults, l.inferenceFaults(name, parents)...)
				}
				faults = append(append(faults, l.loopFaults(file, node)...), l.driftFaults(node, parents)...)
				return true
			})
		}
	}
	return faults
}

// faultsIn finds what the type checker lets pass.
func (r *reach) faultsIn(pkg *sourcePackage, file *sourceFile) (faults []fault) {
	p := r.program
	note := func(node ast.Node, text string) { faults = append(faults, fault{node.Pos(), text}) }
	for _, spec := range file.Imports {
		if imported := pathOf(spec); spec.Name.String() == "_" && p.find(imported) == nil && p.sources.cover(imported) {
			note(spec, p.sources.explainMissing(imported, false))
		}
	}
	r.inspectKept(file.File, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.TypeSpec:
			if n.TypeParams != nil {
				p.mentions(n.TypeParams, p.info.Defs[n.Name], func(use *ast.Ident, _ []ast.Node) {
					note(use, tooNew+"a type in its own constraint requires go1.26 or later")
				})
				if isPointerUnion(n.TypeParams.List[0].Type) {
					note(n.TypeParams, tooNew+"put this union in interface{ }")
				}
			}
		case *ast.SelectorExpr:
			if p.isPromotedGeneric(n) {
				note(n, tooNew+"this method comes from an embedded generic type, so use a function literal")
			}
		case *ast.Ident:
			if name, ok := p.info.Uses[n].(*types.PkgName); ok {
				if imported := name.Imported(); !p.isStandard(imported) && p.find(imported.Path()) == nil {
					note(n, p.sources.explainMissing(imported.Path(), pkg == p.main()))
				}
			}
		case *ast.Comment:
			if strings.HasPrefix(n.Text, "//go:embed") {
				note(n, "a submission is one file, so it cannot embed another: write the data as a Go literal")
			}
		case *ast.FuncDecl:
			if n.Body == nil {
				note(n, "a submission is one Go file, so a function cannot be written in assembly")
			} else if s := r.signature(n); s != nil && s.TypeParams().Len()+s.RecvTypeParams().Len() > 0 {
				for inner := range ast.Preorder(n.Body) {
					if _, ok := inner.(*ast.TypeSpec); ok {
						note(inner, tooNew+"a type declared in a generic function requires go1.20 or later")
					}
				}
			}
		}
	})
	return faults
}

// isPointerUnion reports whether a constraint such as *A | B makes Go 1.18 parse the brackets as an array's length.
func isPointerUnion(constraint ast.Expr) bool {
	union, ok := constraint.(*ast.BinaryExpr)
	return ok && (is[*ast.StarExpr](union.X) || isPointerUnion(union.X))
}

// isPromotedGeneric reports whether a selector is a method expression that trips Go 1.18's compiler.
func (p *program) isPromotedGeneric(selector *ast.SelectorExpr) bool {
	method, ok := p.info.Uses[selector.Sel].(*types.Func)
	if !ok || !p.info.Types[selector.X].IsType() || method.Origin().Signature().RecvTypeParams().Len() == 0 {
		return false
	}
	_, route, _ := types.LookupFieldOrMethod(p.typeOf(selector.X), false, method.Pkg(), method.Name())
	return len(route) > 1
}

func (r *reach) signature(d *ast.FuncDecl) *types.Signature {
	if function, ok := r.program.info.Defs[d.Name].(*types.Func); ok {
		return function.Signature()
	}
	return nil
}

var (
	undefinedName = regexp.MustCompile(`^undefined: \w+$`)
	plainName     = regexp.MustCompile(`^[a-z]+$`) // the last element of a path that is surely its package's name
	// The checker's advice about go.mod and imports would mislead.
	checkersAdvice = regexp.MustCompile(` \((-lang|file declares|but have|but does have).*`)
)

// typeFaults returns the type checker's errors that lie in kept code. The current
// Go has built that code, so they come from its age or from missing files.
func (r *reach) typeFaults() (faults []fault) {
	for _, err := range r.program.faults {
		if !r.keeps(err.Pos) {
			continue
		}
		text := tooNew + checkersAdvice.ReplaceAllString(err.Msg, "")
		if r.program.fset.Position(err.Pos).Filename == entryPath {
			if !strings.HasPrefix(err.Msg, "undefined: ") {
				continue // the entry may use unexported names, as it joins their package
			}
			_, name, _ := strings.Cut(err.Msg, ".")
			text = "no file in Sources declares " + name + ": add its file to the //go:embed line, and build again"
		} else if undefinedName.MatchString(err.Msg) {
			text += " (" + r.program.whyUndefined(err.Pos) + ")"
		}
		faults = append(faults, fault{err.Pos, text})
	}
	return faults
}

// whyUndefined guesses where a name was meant to come from. The checker
// cannot know the name of a missing package, or what a dot import of one brings.
func (p *program) whyUndefined(pos token.Pos) string {
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			for _, spec := range file.Imports {
				imported := pathOf(spec)
				missing := !go118.Has(imported) && p.find(imported) == nil
				obscure := spec.Name == nil && !plainName.MatchString(path.Base(imported)) || spec.Name.String() == "."
				if file.FileStart <= pos && pos < file.FileEnd && missing && obscure {
					return p.sources.explainMissing(imported, false)
				}
			}
		}
	}
	return "is the file that declares it left out by the //go:embed line, or by a build constraint?"
}

// keeps reports whether a position is in a kept unit, and in no part of it that is left out.
func (r *reach) keeps(pos token.Pos) (kept bool) {
	for unit, isKept := range r.kept {
		if unit.Pos() <= pos && pos < unit.End() {
			if !isKept {
				return false
			}
			kept = true
		}
	}
	return kept
}

// checkBundled type-checks the finished file, so that no fault of the bundler's own reaches CodinGame.
func checkBundled(source []byte) error {
	p, err := load(nil, string(source))
	if err == nil && len(p.faults) > 0 {
		first := p.faults[0]
		line := strings.Split(string(source), "\n")[p.fset.Position(first.Pos).Line-1]
		err = fmt.Errorf("%s, in the line %.100q", first.Msg, strings.TrimSpace(line))
	}
	if err != nil {
		return fmt.Errorf("made into one file, the code does not build with Go 1.18: %w", err)
	}
	return nil
}
