package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
)

// indexFields makes a unit of each line of named fields in a declaration's struct types.
func (r *reach) indexFields(decl ast.Decl) {
	group, ok := decl.(*ast.GenDecl)
	if !ok || group.Tok != token.TYPE {
		return
	}
	for _, spec := range group.Specs {
		declared, ok := spec.(*ast.TypeSpec).Type.(*ast.StructType)
		if !ok {
			continue
		}
		for _, field := range declared.Fields.List {
			for _, name := range field.Names {
				if name.Name != "_" {
					r.kept[field], r.unitOf[r.program.info.Defs[name]] = false, field
				}
			}
		}
	}
}

// keepFields keeps all of a struct's fields, for code that relies on them without naming them.
// It reports whether any were new.
func (r *reach) keepFields(t types.Type) (found bool) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if isA[*types.Struct](t) {
		for field := range t.Underlying().(*types.Struct).Fields() {
			if unit := r.unitOf[field.Origin()]; unit != nil && !r.kept[unit] {
				r.keep(unit)
				found = true
			}
		}
	}
	return found
}

var inspectsValues = regexp.MustCompile(`^(fmt|reflect|unsafe|encoding/\w+)$`)

// keepInspected keeps the fields of the library's structs that a user's code may hand to fmt or its like.
func (r *reach) keepInspected() (found bool) {
	p := r.program
	opaque := false // whether some such value is in an interface, and so may be any that the code handles
	keepAll := func(t types.Type) bool {
		found = r.keepFields(t) || found
		opaque = opaque || types.IsInterface(t)
		return false
	}
	var handled []types.Type
	for _, pkg := range p.own() {
		for _, file := range pkg.files {
			r.inspectKept(file.File, func(node ast.Node) {
				if expr, ok := node.(ast.Expr); ok && p.info.Types[expr].IsValue() {
					handled = append(handled, p.info.TypeOf(expr))
				}
				call, ok := node.(*ast.CallExpr)
				if !ok || p.isDiagnostic(call) {
					return
				}
				if callee := p.callee(call); callee != nil && callee.Pkg() != nil && inspectsValues.MatchString(callee.Pkg().Path()) {
					for _, arg := range call.Args {
						holds(p.info.TypeOf(arg), keepAll)
					}
				}
			})
		}
	}
	for i := 0; opaque && i < len(handled); i++ {
		holds(handled[i], keepAll)
	}
	return found
}
