package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"unicode"
	"unicode/utf8"
)

// renames holds the new names of the objects that cannot keep their own.
type renames map[types.Object]string

// chooseNames prefixes a package's name to each of its names that would change meaning in one package.
func chooseNames(p *program, r *reach) (renames, error) {
	claims := map[string]int{"init": 1} // how many things want each name
	paths := map[string]string{}
	for _, imported := range r.imports {
		name, path := imported.Name(), imported.Imported().Path()
		if other := paths[name]; other != "" && other != path {
			return nil, fmt.Errorf("%s and %s are both imported as %s; give one another name", other, path, name)
		}
		paths[name], claims[name] = path, 1
	}
	for _, object := range r.objects {
		claims[object.Name()]++
	}
	spelled := map[string]bool{}
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			ast.Inspect(file.File, func(node ast.Node) bool {
				if name, ok := node.(*ast.Ident); ok {
					spelled[name.Name] = true
				}
				if name := p.contested(pkg, node); name != "" {
					claims[name]++
				}
				return !r.dropped(node)
			})
		}
	}

	renamed := renames{}
	for _, object := range r.objects {
		if claims[object.Name()] == 1 || object == p.main().Scope().Lookup("main") {
			continue
		}
		first, size := utf8.DecodeRuneInString(object.Name())
		base := object.Pkg().Name() + string(unicode.ToUpper(first)) + object.Name()[size:]
		name := base
		for n := 2; spelled[name]; n++ {
			name = fmt.Sprint(base, n)
		}
		renamed[object], spelled[name] = name, true
	}
	// An embedded field is named after its type.
	for name, object := range p.info.Defs {
		if field, ok := object.(*types.Var); ok && field.Embedded() && renamed[p.info.Uses[name]] != "" {
			renamed[field] = renamed[p.info.Uses[name]]
		}
	}
	return renamed, nil
}

// contested returns a name that this node bars from the package level: a
// built-in that it uses, or an imported name that a local one would hide.
func (p *program) contested(pkg *sourcePackage, node ast.Node) string {
	switch n := node.(type) {
	case *ast.Ident:
		if object := p.info.Uses[n]; object != nil && object.Parent() == types.Universe {
			return n.Name
		}
	case *ast.SelectorExpr:
		if p.qualifier(n) != nil && p.info.Uses[n.Sel] != nil {
			if scope, _ := pkg.Scope().Innermost(n.Pos()).LookupParent(n.Sel.Name, n.Pos()); scope != nil && scope != pkg.Scope() {
				return n.Sel.Name
			}
		}
	}
	return ""
}

// of returns an object's new name, or "" if it keeps its own.
func (r renames) of(object types.Object) string {
	if field, ok := object.(*types.Var); ok {
		return r[field.Origin()]
	}
	return r[object]
}
