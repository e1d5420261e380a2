package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
)

// reflectedMethods are those that the standard library looks for in a value of any type.
var reflectedMethods = map[string][]string{
	"fmt":           {"Error", "String", "GoString", "Format", "Scan", "Unwrap", "ReadRune", "UnreadRune"},
	"log":           {"Error", "String", "GoString", "Format"},
	"errors":        {"Unwrap", "Is", "As"},
	"io":            {"WriteString", "WriteTo", "ReadFrom"},
	"bufio":         {"WriteString", "WriteTo", "ReadFrom"},
	"flag":          {"IsBoolFlag"},
	"math/rand":     {"Uint64"},
	"encoding/json": {"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText"},
	"encoding/gob":  {"GobEncode", "GobDecode", "MarshalBinary", "UnmarshalBinary", "MarshalText", "UnmarshalText"},
}

type method struct {
	*types.Func
	unit     ast.Node
	receiver types.Object // nil in an interface
}

// shapeOf tells apart methods that cannot stand for each other, whatever type arguments they are given.
func shapeOf(m *types.Func) string {
	return fmt.Sprint(m.Id(), " ", m.Signature().Params().Len(), m.Signature().Results().Len())
}

// receiverOf returns the type that a method belongs to, even if its receiver is spelled with an alias.
func receiverOf(m *types.Func) types.Object {
	t := types.Unalias(m.Signature().Recv().Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj()
	}
	return m // its type is in a missing file, and so is never kept
}

// keepMethods keeps the methods of kept types that an interface leads to. It reports whether there were any.
func (r *reach) keepMethods() (found bool) {
	if r.assertsTypeParam {
		for _, t := range r.typeArguments {
			r.asserted(t)
		}
	}
	for _, m := range r.methods {
		if m.receiver != nil && !r.kept[r.unitOf[m.receiver]] || r.kept[m.unit] && !r.stubs[m.unit] {
			continue
		}
		if r.dynamic[m.Id()] || r.dynamic[shapeOf(m.Func)] {
			r.keep(m.unit)
			found = true
		} else if r.tested[m.Id()] && !r.kept[m.unit] {
			if d, ok := m.unit.(*ast.FuncDecl); ok && d.Body != nil && !r.dropped(d.Body) {
				r.kept[d], r.kept[d.Body], r.stubs[d] = true, false, true
				ast.Inspect(d, r.visit)
			} else {
				r.keep(m.unit)
			}
			found = true
		}
	}
	return found
}

// asserted notes the methods of an interface that a value is tested for, since dropping one would change the answer.
func (r *reach) asserted(t types.Type) {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		r.assertsTypeParam = true
	} else if isA[*types.Interface](t) {
		for m := range t.Underlying().(*types.Interface).Methods() {
			r.tested[m.Id()] = true
		}
	}
}

// useStandard keeps the methods that the standard library may call, once it is handed a value.
func (r *reach) useStandard(object types.Object) {
	if object == nil {
		return
	}
	for _, name := range reflectedMethods[object.Pkg().Path()] {
		r.dynamic[name] = true
	}
	r.keepInterfaces(object.Type())
	if r.program.processState(object) == sharedGenerator {
		r.keep(r.program.find(seedingPath).startUp()[0])
	}
}

// keepInterfaces keeps the methods of every interface in a type of the standard library.
func (r *reach) keepInterfaces(t types.Type) {
	if r.seen[t] {
		return
	}
	r.seen[t] = true
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for m := range u.Methods() {
			r.dynamic[m.Id()] = true
			r.keepInterfaces(m.Type())
		}
	case *types.Signature:
		for v := range u.Params().Variables() {
			r.keepInterfaces(v.Type())
		}
		for v := range u.Results().Variables() {
			r.keepInterfaces(v.Type())
		}
	case *types.Struct:
		for field := range u.Fields() {
			r.keepInterfaces(field.Type())
		}
	case interface{ Elem() types.Type }:
		r.keepInterfaces(u.Elem())
	}
}
