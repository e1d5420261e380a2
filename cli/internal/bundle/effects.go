package bundle

import (
	"go/ast"
	"go/types"
	"slices"
)

// keepSideEffects keeps the variables that nothing names, but whose initialisers
// fill in what is kept, as "var ready = fillTable()" does. It reports whether there were any.
func (r *reach) keepSideEffects() (found bool) {
	for _, pkg := range r.program.packages {
		if isLibrary(pkg) {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			variable, _ := pkg.Scope().Lookup(name).(*types.Var)
			if unit := r.unitOf[variable]; unit != nil && !r.kept[unit] && r.writesKept(unit, map[ast.Node]bool{}) {
				r.keep(unit)
				found = true
			}
		}
	}
	return found
}

// writesKept reports whether code, or a function that it calls, assigns to a kept variable.
func (r *reach) writesKept(code ast.Node, seen map[ast.Node]bool) (writes bool) {
	info := r.program.info
	isKept := func(target ast.Expr) bool {
		for node := range ast.Preorder(target) { // the first variable in table[i].field is the table
			name, _ := node.(*ast.Ident)
			if variable, ok := info.Uses[name].(*types.Var); ok {
				return r.kept[r.unitOf[variable]]
			}
		}
		return false
	}
	seen[code] = true
	ast.Inspect(code, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			writes = writes || slices.ContainsFunc(n.Lhs, isKept)
		case *ast.IncDecStmt:
			writes = writes || isKept(n.X)
		case *ast.CallExpr:
			callee := n.Fun
			if selector, ok := callee.(*ast.SelectorExpr); ok {
				callee = selector.Sel
			}
			name, _ := callee.(*ast.Ident)
			if function, ok := info.Uses[name].(*types.Func); ok {
				unit := r.unitOf[function.Origin()]
				writes = writes || unit != nil && !seen[unit] && r.writesKept(unit, seen)
			}
		}
		return !writes
	})
	return writes
}
