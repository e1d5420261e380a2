package bundle

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// clashingMembers returns the unexported names of fields and methods that must stay apart by package. In one package,
// one of them could hide another that is embedded, make a type meet an interface that it did not,
// or make two struct types without names the same.
func (r *reach) clashingMembers() []string {
	p := r.program
	clashing, inInterface, methods := map[string]bool{}, map[string]bool{}, owners{}
	defined, unnamed := map[ast.Expr]bool{}, map[string]*sourcePackage{}
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			r.inspectKept(file.File, func(node ast.Node) {
				var t types.Type
				switch n := node.(type) {
				case *ast.Ident:
					if method, ok := p.info.Defs[n].(*types.Func); ok && method.Signature().Recv() != nil {
						methods.add(method)
						inInterface[n.Name] = inInterface[n.Name] || types.IsInterface(method.Signature().Recv().Type())
					} else if declared, ok := p.info.Defs[n].(*types.TypeName); ok {
						t = declared.Type()
					}
				case *ast.TypeSpec:
					defined[n.Type] = !n.Assign.IsValid()
				case *ast.StructType:
					t = p.typeOf(n)
					if s, ok := t.(*types.Struct); ok && !defined[n] && pkg != p.main() { // main only spells the types of others
						twin := unnamed[s.String()]
						for field := range s.Fields() {
							if twin != nil && twin != pkg && !field.Exported() && field.Name() != "_" {
								clashing[field.Name()] = true
							}
						}
						unnamed[s.String()] = pkg
					}
				}
				members := owners{}
				r.addMembers(members, t, map[types.Type]bool{})
				for name, packages := range members {
					clashing[name] = clashing[name] || len(packages) > 1
				}
			})
		}
	}
	for name, packages := range methods {
		clashing[name] = clashing[name] || inInterface[name] && len(packages) > 1
	}
	maps.DeleteFunc(clashing, func(_ string, clashes bool) bool { return !clashes })
	return slices.Sorted(maps.Keys(clashing))
}

// owners lists the packages that have each unexported name.
type owners map[string][]*types.Package

func (o owners) add(member types.Object) {
	if name := member.Name(); !member.Exported() && name != "_" && !slices.Contains(o[name], member.Pkg()) {
		o[name] = append(o[name], member.Pkg())
	}
}

// addMembers adds the fields and methods of a type, and of all that it embeds.
func (r *reach) addMembers(members owners, t types.Type, seen map[types.Type]bool) {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	add := func(member types.Object) {
		if !r.program.isStandard(member.Pkg()) && !r.dropped(r.unitOf[member]) {
			members.add(member)
		}
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		for method := range named.Origin().Methods() {
			add(method)
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for method := range u.Methods() {
			add(method)
		}
	case *types.Struct:
		for field := range u.Fields() {
			add(field.Origin())
			if field.Embedded() {
				r.addMembers(members, field.Type(), seen)
			}
		}
	}
}

// isMember reports whether an object is a method, or a field that is not named after its type.
func isMember(object types.Object) bool {
	if field, ok := object.(*types.Var); ok {
		return field.IsField() && !field.Embedded()
	}
	method, ok := object.(*types.Func)
	return ok && method.Signature().Recv() != nil
}
