package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// loopCopies returns the variables of a loop that need a copy, "v := v", at the top of its body.
// The user's Go gives each iteration its own variables, and Go 1.18 does not,
// which shows once a function literal or a pointer outlives the iteration.
func (p *program) loopCopies(loop ast.Node) (body *ast.BlockStmt, names []string) {
	var declared []ast.Expr
	counts := false // whether a change to a variable must reach the next iteration
	switch l := loop.(type) {
	case *ast.RangeStmt:
		body, declared = l.Body, []ast.Expr{l.Key, l.Value}
	case *ast.ForStmt:
		if start, ok := l.Init.(*ast.AssignStmt); ok {
			body, declared, counts = l.Body, start.Lhs, true
		}
	}
	for _, expr := range declared {
		name, _ := expr.(*ast.Ident)
		variable := p.info.Defs[name]
		if variable == nil || variable.Parent() == nil {
			continue
		}
		escapes, changes := p.follow(variable, body)
		redeclared := variable.Parent().Innermost(body.Lbrace).Lookup(name.Name) != nil
		if escapes && !redeclared && (!counts || !changes) {
			names = append(names, name.Name)
		}
	}
	return body, names
}

// follow reports whether a body may keep hold of a variable, and whether it assigns to it.
func (p *program) follow(variable types.Object, body *ast.BlockStmt) (escapes, changes bool) {
	is := func(expr ast.Expr) bool { return p.storage(expr) == variable }
	for node := range ast.Preorder(body) {
		switch n := node.(type) {
		case *ast.FuncLit:
			for inner := range ast.Preorder(n) {
				name, _ := inner.(*ast.Ident)
				escapes = escapes || p.info.Uses[name] == variable
			}
		case *ast.UnaryExpr:
			escapes = escapes || n.Op == token.AND && is(n.X)
		case *ast.SliceExpr:
			escapes = escapes || isA[*types.Array](p.info.TypeOf(n.X)) && is(n.X)
		case *ast.SelectorExpr:
			if method, ok := p.info.Uses[n.Sel].(*types.Func); ok && is(n.X) && !isA[*types.Pointer](p.info.TypeOf(n.X)) {
				byPointer := isA[*types.Pointer](method.Signature().Recv().Type())
				escapes, changes = escapes || byPointer, changes || byPointer
			}
		case *ast.AssignStmt:
			changes = changes || slices.ContainsFunc(n.Lhs, is)
		case *ast.IncDecStmt:
			changes = changes || is(n.X)
		}
	}
	return escapes, changes
}

// storage returns the variable that holds an expression such as v.field[2], if one does.
func (p *program) storage(expr ast.Expr) types.Object {
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return p.info.Uses[e]
	case *ast.SelectorExpr:
		if isA[*types.Struct](p.info.TypeOf(e.X)) {
			return p.storage(e.X)
		}
	case *ast.IndexExpr:
		if isA[*types.Array](p.info.TypeOf(e.X)) {
			return p.storage(e.X)
		}
	}
	return nil
}

func isA[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, is := t.Underlying().(T)
	return is
}
