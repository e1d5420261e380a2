package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// access is what one mention of a variable does with it, or with a part of it such as v.field[2].
type access struct {
	assigns bool
	points  bool        // it takes the address
	shares  bool        // it copies a value that holds a reference
	part    ast.Expr    // v.field[2]
	method  *types.Func // which is called on the part there and then, if one is
}

// accessOf classifies a mention. With indirect, what the variable refers to is a part of it too.
func (p *program) accessOf(name *ast.Ident, parents []ast.Node, indirect bool) access {
	a := access{part: name}
	for p.selectsPart(last(parents), a.part, indirect) {
		a.part, parents = last(parents).(ast.Expr), parents[:len(parents)-1]
	}
	t := p.info.TypeOf(a.part)
	switch n := last(parents).(type) {
	case *ast.AssignStmt:
		a.assigns = slices.Contains(n.Lhs, a.part)
	case *ast.IncDecStmt:
		a.assigns = true
	case *ast.UnaryExpr:
		a.points = n.Op == token.AND
	case *ast.SliceExpr:
		a.points = n.X == a.part && !isA[*types.Slice](t) && !isA[*types.Basic](t) && !isA[*types.Pointer](t)
	case *ast.RangeStmt:
		a.assigns = n.X != a.part
		if !a.assigns && !isA[*types.Chan](t) {
			a.shares = n.Value != nil && holds(p.info.TypeOf(n.Value), isReference) ||
				n.Key != nil && holds(p.info.TypeOf(n.Key), isReference)
			return a
		}
	case *ast.CallExpr:
		if callee, ok := p.callee(n).(*types.Builtin); ok && (callee.Name() == "len" || callee.Name() == "cap") {
			return a
		}
	case *ast.SelectorExpr:
		if method, ok := p.info.Uses[n.Sel].(*types.Func); ok {
			a.points = isA[*types.Pointer](method.Signature().Recv().Type()) && !isA[*types.Pointer](t)
			if call, ok := last(parents[:len(parents)-1]).(*ast.CallExpr); ok && call.Fun == n && !isPutOff(parents) {
				a.method = method.Origin()
			}
		}
	}
	a.shares = holds(t, isReference)
	return a
}

// isPutOff reports whether a selector, the last of the nodes, is what a go or a defer statement calls.
func isPutOff(nodes []ast.Node) bool {
	switch last(nodes[:len(nodes)-2]).(type) {
	case *ast.GoStmt, *ast.DeferStmt:
		return true
	}
	return false
}

// selectsPart reports whether an expression stands for all or some of the storage of its operand.
func (p *program) selectsPart(outer ast.Node, operand ast.Expr, indirect bool) bool {
	t := p.info.TypeOf(operand)
	within := indirect || !isA[*types.Pointer](t) && !isA[*types.Slice](t) && !isA[*types.Map](t)
	switch n := outer.(type) {
	case *ast.ParenExpr:
		return true
	case *ast.StarExpr:
		return indirect
	case *ast.IndexExpr:
		return n.X == operand && within
	case *ast.SelectorExpr:
		_, isMethod := p.info.Uses[n.Sel].(*types.Func)
		return n.Sel == operand || !isMethod && within
	}
	return false
}

// mentions calls visit for each use of a variable under root, with the nodes around it.
func (p *program) mentions(root ast.Node, variable types.Object, visit func(*ast.Ident, []ast.Node)) {
	ast.PreorderStack(root, nil, func(node ast.Node, parents []ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && p.info.Uses[name] == variable {
			visit(name, parents)
		}
		return true
	})
}

// calleeName returns the f of f(x), pkg.f(x), v.f(x) or f[T](x), or nil.
func calleeName(function ast.Expr) *ast.Ident {
	switch e := ast.Unparen(function).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return calleeName(e.X)
	case *ast.IndexListExpr:
		return calleeName(e.X)
	}
	return nil
}

func (p *program) callee(call *ast.CallExpr) types.Object { return p.info.Uses[calleeName(call.Fun)] }

func last(nodes []ast.Node) ast.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[len(nodes)-1]
}

func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

func isA[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

// holds reports whether a type, or that of anything in its values or behind their references, passes a test.
// An unknown type does.
func holds(t types.Type, test func(types.Type) bool) bool {
	seen := map[types.Type]bool{}
	var search func(types.Type) bool
	search = func(t types.Type) bool {
		if t == nil || t.Underlying() == types.Typ[types.Invalid] {
			return true
		} else if seen[t] {
			return false
		}
		seen[t] = true
		if test(types.Unalias(t)) {
			return true
		}
		switch u := t.Underlying().(type) {
		case *types.Struct:
			return slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return search(f.Type()) })
		case *types.Map:
			return search(u.Key()) || search(u.Elem())
		case interface{ Elem() types.Type }:
			return search(u.Elem())
		}
		return false
	}
	return search(t)
}

func isReference(t types.Type) bool {
	return !isA[*types.Basic](t) && !isA[*types.Struct](t) && !isA[*types.Array](t) ||
		t.Underlying() == types.Typ[types.UnsafePointer]
}

func isCode(t types.Type) bool { return isA[*types.Signature](t) || types.IsInterface(t) }
