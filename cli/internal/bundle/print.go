package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/cli/internal/bundle/go118"
)

// print returns the kept declarations as one formatted file: main, then the
// packages in the order in which Go would initialise them, then main's data.
func (l *linked) print(heading string, comments bool) ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s\npackage main\n\nimport (\n%s)\n\n", heading, l.importLines())
	entry := l.declarations(l.main(), true)
	out.WriteString(entry[0])
	for _, pkg := range l.packages[:len(l.packages)-1] {
		if decls := l.declarations(pkg, comments); decls != nil {
			fmt.Fprintf(&out, "// ---- %s ----\n\n", strings.TrimPrefix(pkg.Path(), broadside.Module+"/"))
			out.WriteString(strings.Join(decls, ""))
		}
	}
	out.WriteString(strings.Join(entry[1:], ""))
	source, err := format.Source(out.Bytes())
	if err != nil {
		return nil, fmt.Errorf("the bundled source does not parse: %w", err)
	}
	return source, nil
}

// registers matches the standard packages that a blank import makes known to others.
var registers = regexp.MustCompile(`^(image|crypto|time)/`)

func (l *linked) importLines() string {
	var lines []string
	for importPath, name := range l.renamed.imports {
		line := fmt.Sprintf("%q\n", importPath)
		if name != path.Base(importPath) {
			line = name + " " + line
		}
		lines = append(lines, line)
	}
	for _, pkg := range l.own() {
		for _, file := range pkg.files {
			for _, spec := range file.Imports {
				if spec.Name.String() == "_" && l.main().imports[pkg.Path()] && registers.MatchString(pathOf(spec)) &&
					go118.Has(pathOf(spec)) {
					lines = append(lines, "_ "+spec.Path.Value+"\n")
				}
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "")
}

func (l *linked) declarations(pkg *sourcePackage, comments bool) []string {
	var decls, inits []string
	order := l.initialisers(pkg)
	reorder := !isLibrary(pkg) && !slices.IsSortedFunc(order, func(a, b ast.Node) int { return cmp.Compare(a.Pos(), b.Pos()) })
	variables := map[ast.Node]string{}
	for _, file := range pkg.files {
		for _, decl := range file.Decls {
			if l.dropped(decl) {
				continue
			} else if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.VAR && reorder {
				for _, spec := range group.Specs {
					if text := l.declaration(file, spec, comments) + "\n"; slices.Contains(order, ast.Node(spec)) {
						variables[spec] = text
					} else if !l.dropped(spec) {
						decls = append(decls, "var "+text+"\n")
					}
				}
				continue
			}
			decls = append(decls, l.declaration(file, decl, comments)+"\n\n")
			// An init function must run before the variables of later packages are set.
			if d, ok := decl.(*ast.FuncDecl); ok && isInit(d) {
				name := l.renamed.of(l.info.Defs[d.Name])
				inits = append(inits, fmt.Sprintf("var _ = func() int { %s(); return 0 }()\n\n", name))
			}
		}
	}
	if reorder {
		group := "var (\n"
		for _, spec := range order {
			group += variables[spec]
			delete(variables, spec)
		}
		decls = append(decls, group+")\n\n")
	}
	return append(decls, inits...)
}

// edit replaces a range of a file's text.
type edit struct {
	start, end int
	text       string
}

// declaration copies a declaration's text, with its edits.
func (l *linked) declaration(file *sourceFile, decl ast.Node, comments bool) string {
	edits := append(l.edits(file, decl), l.meaningEdits(file, decl)...)
	whole := file.extent(decl)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !comments && strings.HasPrefix(comment.Text, "//") {
				edits = append(edits, file.wholeLines(file.replace(comment.Pos(), comment.End(), "")))
			}
		}
	}
	// At one place an insertion comes first, and then the longest edit.
	slices.SortFunc(edits, func(a, b edit) int {
		return cmp.Or(a.start-b.start, min(a.end-a.start, 1)-min(b.end-b.start, 1), b.end-a.end)
	})
	var text strings.Builder
	at := whole.start
	for _, e := range edits {
		if e.start >= at && e.end <= whole.end { // else it is inside another edit, or another declaration's
			text.Write(file.text[at:e.start])
			text.WriteString(e.text)
			at = e.end
		}
	}
	text.Write(file.text[at:whole.end])
	return text.String()
}

func (l *linked) edits(file *sourceFile, decl ast.Node) (edits []edit) {
	var doc *ast.CommentGroup // the latest one seen
	ast.Inspect(decl, func(node ast.Node) bool {
		if body, ok := node.(*ast.BlockStmt); ok && l.dropped(body) {
			edits = append(edits, file.replace(body.Pos(), body.End(), "{ panic(0) }"))
			return false
		}
		if l.dropped(node) {
			edits = append(edits, file.wholeLines(file.extent(node)))
			return false
		}
		doc = cmp.Or(docOf(node), doc)
		switch n := node.(type) {
		case *ast.SelectorExpr:
			if imported := l.qualifier(n); imported != nil && l.isStandard(imported.Imported()) {
				edits = append(edits, file.replace(n.Pos(), n.X.End(), l.renamed.imports[imported.Imported().Path()]))
				return false
			} else if imported != nil {
				edits = append(edits, file.replace(n.Pos(), n.Sel.Pos(), ""))
			}
		case *ast.Field:
			if n.Tag != nil && !libraryTag.MatchString(n.Tag.Value) {
				edits = append(edits, file.replace(n.Tag.Pos(), n.Tag.End(), ""))
			}
		case *ast.Ident:
			name := l.renamed.of(l.info.ObjectOf(n))
			if l.isDotImported(n) {
				name = l.renamed.imports[l.info.Uses[n].Pkg().Path()] + "." + n.Name
			} else if name == "" {
				break
			}
			edits = append(edits, file.replace(n.Pos(), n.End(), name))
			opening := "// " + n.Name + " "
			if doc != nil && strings.HasPrefix(doc.List[0].Text, opening) && l.info.Uses[n] == nil {
				edits = append(edits, file.replace(doc.Pos(), doc.Pos()+token.Pos(len(opening)), "// "+name+" "))
			}
		}
		return true
	})
	return edits
}

// meaningEdits makes Go 1.18 do what the user's Go does.
func (l *linked) meaningEdits(file *sourceFile, decl ast.Node) (edits []edit) {
	ast.PreorderStack(decl, nil, func(node ast.Node, parents []ast.Node) bool {
		if l.dropped(node) {
			return false
		} else if name, ok := node.(*ast.Ident); ok && l.copiesEarly(name, parents) {
			edits = append(edits, file.replace(name.Pos(), name.Pos(), "(*&"), file.replace(name.End(), name.End(), ")"))
		}
		edits = append(edits, l.loopEdits(file, node, parents)...)
		return true
	})
	return edits
}

// libraryTag matches the struct tags that the standard library reads.
var libraryTag = regexp.MustCompile(`\b(json|xml|asn1):\\?"`)

func docOf(node ast.Node) *ast.CommentGroup {
	switch n := node.(type) {
	case *ast.FuncDecl:
		return n.Doc
	case *ast.GenDecl:
		return n.Doc
	case *ast.TypeSpec:
		return n.Doc
	case *ast.ValueSpec:
		return n.Doc
	case *ast.Field:
		return n.Doc
	}
	return nil
}

func (f *sourceFile) replace(start, end token.Pos, text string) edit {
	return edit{int(start - f.FileStart), int(end - f.FileStart), text}
}

var lineTail = regexp.MustCompile(`^[ \t]*;?[ \t]*(//.*)?`)

// extent returns the removal of a node, its doc comment and the comment that ends its line.
func (f *sourceFile) extent(node ast.Node) edit {
	start := node.Pos()
	if doc := docOf(node); doc != nil {
		start = doc.Pos()
	}
	e := f.replace(start, node.End(), "")
	e.end += len(lineTail.Find(f.text[e.end:]))
	return e
}

// wholeLines widens a removal that would leave an empty line behind.
func (f *sourceFile) wholeLines(e edit) edit {
	lineStart := bytes.LastIndexByte(f.text[:e.start], '\n') + 1
	if len(bytes.TrimSpace(f.text[lineStart:e.start])) == 0 && bytes.HasPrefix(f.text[e.end:], []byte("\n")) {
		e.start, e.end = lineStart, e.end+1
	}
	return e
}
