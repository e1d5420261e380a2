package bundle

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// renames holds the new names of the objects that cannot keep their own, and the name of every standard package.
type renames struct {
	objects map[types.Object]string
	imports map[string]string // by path
	locals  map[string]string
	spelled map[string]bool // every name in the submission
}

// fresh returns a name that nothing has yet.
func (r renames) fresh(base string) string {
	name := base
	for n := 2; r.spelled[name]; n++ {
		name = fmt.Sprint(base, n)
	}
	r.spelled[name] = true
	return name
}

// local returns a name for a variable that the bundler adds to a loop, which an inner loop does not hide.
func (r renames) local(loop ast.Node, base string) string {
	key := fmt.Sprint(base, " ", loop.Pos())
	if r.locals[key] == "" {
		r.locals[key] = r.fresh(base)
	}
	return r.locals[key]
}

func capital(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// chooseNames prefixes a package's name to each of its names that would change meaning in one package.
func chooseNames(p *program, r *reach) renames {
	barred := map[string]bool{"init": true, "main": true} // from the package level
	spelled, uses := map[string]bool{}, map[types.Object]int{}
	var members []types.Object
	embedded := map[types.Object][]types.Object{} // the fields that are named after a type
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			r.inspectKept(file.File, func(node ast.Node) {
				if name, ok := node.(*ast.Ident); ok {
					spelled[name.Name] = true
					uses[p.info.Uses[name]]++
					if field, ok := p.info.Defs[name].(*types.Var); ok && field.Embedded() {
						embedded[p.info.Uses[name]] = append(embedded[p.info.Uses[name]], field)
					} else if isMember(p.info.Defs[name]) {
						members = append(members, p.info.Defs[name])
					}
				}
				barred[p.contested(pkg, node)] = true
			})
		}
	}
	renamed := renames{map[types.Object]string{}, map[string]string{}, map[string]string{}, spelled}
	fresh := renamed.fresh
	for _, name := range r.clashingMembers() {
		byPackage := map[*types.Package]string{}
		for _, member := range members {
			if pkg := member.Pkg(); member.Name() == name {
				if byPackage[pkg] == "" {
					byPackage[pkg] = fresh(strings.ToLower(pkg.Name()) + capital(name))
				}
				renamed.objects[member] = byPackage[pkg]
			}
		}
	}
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
			name := strings.ToLower(object.Pkg().Name()) + capital(object.Name())
			if object.Exported() && embedded[object] != nil { // fmt and encoding/json treat such a field differently
				name = capital(name)
			}
			renamed.objects[object] = fresh(name)
			for _, field := range embedded[object] {
				renamed.objects[field] = renamed.objects[object]
			}
		}
		barred[object.Name()] = true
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
func (r renames) of(object types.Object) string { return r.objects[origin(object)] }
