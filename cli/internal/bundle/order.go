package bundle

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// startUp returns a package's variables that have initialisers, in the order of the source, and its init functions.
func (pkg *sourcePackage) startUp() (units []ast.Node) {
	for _, file := range pkg.files {
		for _, decl := range file.Decls {
			if d, ok := decl.(*ast.FuncDecl); ok && isInit(d) {
				units = append(units, d)
			} else if d, ok := decl.(*ast.GenDecl); ok && d.Tok == token.VAR {
				for _, spec := range d.Specs {
					if spec.(*ast.ValueSpec).Values != nil {
						units = append(units, spec)
					}
				}
			}
		}
	}
	return units
}

// imported returns the paths of all that a package imports, and of what those with source import in turn.
func (p *program) imported(pkg *sourcePackage) map[string]bool {
	all := map[string]bool{}
	for _, file := range pkg.files {
		for _, spec := range file.Imports {
			all[pathOf(spec)] = true
			if inner := p.find(pathOf(spec)); inner != nil {
				maps.Copy(all, inner.imports)
			}
		}
	}
	return all
}

func pathOf(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value)
	return importPath
}

// linkName is what Go's linker sorts packages by.
func linkName(importPath string) string {
	dir, name := path.Split(importPath)
	return dir + strings.ReplaceAll(name, ".", "%2e") + "..inittask"
}

// sortPackages puts the packages in Go's order: next is always the first by name whose imports have had their turn.
func (p *program) sortPackages() {
	entry, waiting := p.main(), slices.Clone(p.packages[:len(p.packages)-1])
	slices.SortFunc(waiting, func(a, b *sourcePackage) int { return cmp.Compare(linkName(a.Path()), linkName(b.Path())) })
	p.packages = nil
	for len(waiting) > 0 {
		i := slices.IndexFunc(waiting, func(pkg *sourcePackage) bool {
			return !slices.ContainsFunc(waiting, func(other *sourcePackage) bool { return pkg.imports[other.Path()] })
		})
		p.packages = append(p.packages, waiting[i])
		waiting = slices.Delete(waiting, i, i+1)
	}
	p.packages = append(p.packages, entry)
}

// surelyPrecedes reports whether every Go since 1.21 initialises a before b. Otherwise the order may depend on
// what the standard library imports, and on the compiler: the linker ignores a package that has nothing to run.
func (r *reach) surelyPrecedes(a, b *sourcePackage) bool {
	return b.imports[a.Path()] || b.Name() == "main" || slices.ContainsFunc(r.program.own(), func(c *sourcePackage) bool {
		runs := func(unit ast.Node) bool {
			return slices.Contains(slices.Collect(maps.Values(r.effectsOf(unit).writes)), true)
		}
		return (c == b || b.imports[c.Path()] && slices.ContainsFunc(c.startUp(), runs)) && r.program.outranks(a, c)
	})
}

// outranks reports whether a, and all that it waits for and b does not, are ahead of b by name.
func (p *program) outranks(a, b *sourcePackage) bool {
	for importPath := range a.imports {
		if !b.imports[importPath] && (p.find(importPath) == nil || linkName(importPath) >= linkName(b.Path())) {
			return false
		}
	}
	return linkName(a.Path()) < linkName(b.Path())
}

// orderFaults finds start-up code whose result depends on an order that the bundler cannot be sure of.
func (r *reach) orderFaults() (faults []fault) {
	own := r.program.own()
	for i, a := range own {
		for _, b := range own[i+1:] {
			if !r.surelyPrecedes(a, b) {
				faults = append(faults, r.race(a, b)...)
			}
		}
		order := r.initialisers(a)
		for j, spec := range order {
			if slices.Contains(order[j+1:], spec) && len(r.effectsOf(spec).writes) > 0 {
				faults = append(faults, fault{spec.Pos(), "other variables are set between these: declare them one by one"})
			}
		}
	}
	return faults
}

// race returns the first place where the order of two packages matters.
func (r *reach) race(a, b *sourcePackage) []fault {
	for _, first := range slices.DeleteFunc(a.startUp(), r.dropped) {
		for _, second := range slices.DeleteFunc(b.startUp(), r.dropped) {
			if r.disturbs(first, second) || r.disturbs(second, first) {
				return []fault{{second.Pos(), fmt.Sprintf("the result depends on whether this or %s runs first, which can change "+
					"with Go's release: import one package from the other", r.program.fset.Position(first.Pos()))}}
			}
		}
	}
	return nil
}

func (r *reach) disturbs(writer, reader ast.Node) bool {
	for state, written := range r.effectsOf(writer).writes {
		if written && state != standardError && r.effectsOf(reader).reads[state] {
			return true
		}
	}
	return false
}

// initialisers returns a package's kept variables in the order in which the module sets them. Go 1.18's differs:
// there, a variable never waits for a later one that has no initialiser.
func (r *reach) initialisers(pkg *sourcePackage) (order []ast.Node) {
	specs := slices.DeleteFunc(pkg.startUp(), r.dropped)
	for _, step := range pkg.initOrder {
		if i := slices.IndexFunc(specs, func(spec ast.Node) bool { return contains(spec, step.Rhs.Pos()) }); i >= 0 {
			order = append(order, specs[i])
		}
	}
	return slices.Compact(order)
}

func contains(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

// copiesEarly reports whether Go 1.18 could take a name in an initialiser for its variable's first value,
// though start-up code may have changed that.
func (r *reach) copiesEarly(name *ast.Ident, parents []ast.Node) bool {
	variable, ok := r.program.info.Uses[name].(*types.Var)
	spec, _ := r.unitOf[variable].(*ast.ValueSpec)
	if !ok || spec == nil || spec.Values == nil || is[*ast.FuncDecl](parents[0]) ||
		slices.ContainsFunc(parents, is[*ast.FuncLit]) || r.program.accessOf(name, parents, false).points {
		return false
	}
	return slices.ContainsFunc(r.program.own(), func(pkg *sourcePackage) bool {
		return slices.ContainsFunc(pkg.startUp(), func(unit ast.Node) bool { return r.effectsOf(unit).writes[variable] })
	})
}

// mainFaults finds where the program's own main, which no submission runs, sets a variable that the bot uses.
func (r *reach) mainFaults() (faults []fault) {
	for _, pkg := range r.program.own() {
		main := r.unitOf[pkg.Scope().Lookup("main")]
		if pkg.Name() != "main" || main == nil {
			continue
		}
		direct := &effects{reads: map[any]bool{}, writes: map[any]bool{}, r: r, seen: map[ast.Node]bool{}}
		direct.run(main, false)
		for _, name := range direct.assignments {
			if r.kept[r.unitOf[r.program.info.Uses[name]]] && !r.keeps(name.Pos()) {
				faults = append(faults, fault{name.Pos(),
					"a submission does not run your main, so it would not set " + name.Name + ": do that in an init function"})
			}
		}
	}
	return faults
}
