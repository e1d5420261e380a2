package bundle

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"unicode"
	"unicode/utf8"
)

// renames holds the new names of the objects that cannot keep their own, and the name of every standard package.
type renames struct {
	objects map[types.Object]string
	imports map[string]string // by path
}

// chooseNames prefixes a package's name to each of its names that would change meaning in one package.
func chooseNames(p *program, r *reach) renames {
	barred := map[string]bool{"init": true, "main": true} // from the package level
	spelled, uses := map[string]bool{}, map[types.Object]int{}
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			r.inspectKept(file.File, func(node ast.Node) {
				if name, ok := node.(*ast.Ident); ok {
					spelled[name.Name] = true
					uses[p.info.Uses[name]]++
				}
				barred[p.contested(pkg, node)] = true
			})
		}
	}
	fresh := func(base string) string {
		name := base
		for n := 2; spelled[name]; n++ {
			name = fmt.Sprint(base, n)
		}
		spelled[name] = true
		return name
	}

	renamed := renames{map[types.Object]string{}, map[string]string{}}
	for _, use := range r.imports {
		if path := use.Imported().Path(); renamed.imports[path] == "" {
			name := use.Name()
			if barred[name] || r.hidesImport(path, name) {
				name = fresh(name)
			}
			renamed.imports[path], barred[name] = name, true
		}
	}
	// Of those that want one name, it goes to the one that saves the most characters by it.
	saving := func(object types.Object) int { return (1 + uses[object]) * len(object.Pkg().Name()) }
	objects := slices.Clone(r.objects)
	slices.SortStableFunc(objects, func(a, b types.Object) int { return cmp.Compare(saving(b), saving(a)) })
	for _, object := range objects {
		if barred[object.Name()] && object != p.main().Scope().Lookup("main") {
			first, size := utf8.DecodeRuneInString(object.Name())
			renamed.objects[object] = fresh(object.Pkg().Name() + string(unicode.ToUpper(first)) + object.Name()[size:])
		}
		barred[object.Name()] = true
	}
	// An embedded field is named after its type.
	for name, object := range p.info.Defs {
		if field, ok := object.(*types.Var); ok && field.Embedded() && renamed.objects[p.info.Uses[name]] != "" {
			renamed.objects[field] = renamed.objects[p.info.Uses[name]]
		}
	}
	return renamed
}

// hidesImport reports whether a local name would hide a standard package somewhere, if that had this name.
func (r *reach) hidesImport(path, name string) bool {
	return slices.ContainsFunc(r.imports, func(use importUse) bool {
		return use.Imported().Path() == path && isLocal(use.Pkg(), use.at, name)
	})
}

// isLocal reports whether a name is declared inside a function, as seen from a node.
func isLocal(pkg *types.Package, at ast.Node, name string) bool {
	scope, _ := pkg.Scope().Innermost(at.Pos()).LookupParent(name, at.Pos())
	return scope != nil && scope != types.Universe && scope != pkg.Scope() && scope.Parent() != pkg.Scope()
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
		if imported := p.qualifier(n); imported != nil && !p.isStandard(imported.Imported()) &&
			isLocal(pkg.Package, n, n.Sel.Name) {
			return n.Sel.Name
		}
	}
	return ""
}

// of returns an object's new name, or "" if it keeps its own.
func (r renames) of(object types.Object) string {
	if field, ok := object.(*types.Var); ok {
		return r.objects[field.Origin()]
	}
	return r.objects[object]
}
