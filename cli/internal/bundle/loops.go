package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"
)

// loop holds the variables of a for statement that could tell Go 1.22's rule, a variable for each iteration,
// from Go 1.18's, one for all. That shows once a function literal or a pointer outlives the iteration.
type loop struct {
	body    *ast.BlockStmt
	copied  []string   // the body works on copies of these
	changed []string   // and must hand these on to the next iteration
	inHead  *ast.Ident // one that outlives the iteration from the loop's clauses, where no copy can help
}

func (r *reach) loopAt(file *sourceFile, node ast.Node) (l loop) {
	p := r.program
	var declared []ast.Expr
	switch n := node.(type) {
	case *ast.RangeStmt:
		l.body, declared = n.Body, []ast.Expr{n.Key, n.Value}
	case *ast.ForStmt:
		if start, ok := n.Init.(*ast.AssignStmt); ok {
			l.body, declared = n.Body, start.Lhs
		}
	}
	if file.language != "" && version.Compare(file.language, "go1.22") < 0 {
		return l
	}
	for _, expr := range declared {
		name, _ := expr.(*ast.Ident)
		if p.info.Defs[name] == nil {
			continue
		}
		escapes, changes := false, false
		p.mentions(node, p.info.Defs[name], func(use *ast.Ident, parents []ast.Node) {
			a := p.accessOf(use, parents, false)
			outlives := slices.ContainsFunc(parents, is[*ast.FuncLit]) || a.points && r.retains(a.method, nil)
			if contains(l.body, use.Pos()) {
				escapes, changes = escapes || outlives, changes || a.assigns || a.points
			} else if outlives {
				l.inHead = use
			}
		})
		if escapes {
			l.copied = append(l.copied, name.Name)
		}
		if escapes && changes && is[*ast.ForStmt](node) {
			l.changed = append(l.changed, name.Name)
		}
	}
	return l
}

// retains reports whether a method may hold on to its receiver after it returns. An unknown one may.
func (r *reach) retains(method *types.Func, callers []*types.Func) (retains bool) {
	if slices.Contains(callers, method) {
		return false
	} else if r.unitOf[method] == nil {
		return true
	}
	r.program.mentions(r.unitOf[method], method.Signature().Recv(), func(use *ast.Ident, parents []ast.Node) {
		a := r.program.accessOf(use, parents, true)
		retains = retains || slices.ContainsFunc(parents, is[*ast.FuncLit]) ||
			(a.points || a.shares && ast.Unparen(a.part) == use) && r.retains(a.method, append(callers, method))
	})
	return retains
}

func (r *reach) loopFaults(file *sourceFile, node ast.Node) []fault {
	switch l := r.loopAt(file, node); {
	case l.inHead != nil:
		return []fault{{l.inHead.Pos(), "Go 1.18 shares " + l.inHead.Name + " between iterations, " +
			"and this clause may keep hold of it: declare it before the loop"}}
	case l.copied != nil && file.language == "":
		return []fault{{node.Pos(), "this loop's meaning depends on its module's Go version: add go.mod to the //go:embed line"}}
	}
	return nil
}

// loopEdits starts a body with "v := v". If the body changes v, it stores v back wherever the iteration ends.
func (l *linked) loopEdits(file *sourceFile, node ast.Node, parents []ast.Node) (edits []edit) {
	found := l.loopAt(file, node)
	if found.copied == nil {
		return nil
	}
	list := strings.Join(found.copied, ", ")
	opening, storeBack := list+" := "+list+";", ""
	for _, name := range found.changed {
		shared, own := l.renamed.local(node, name+"Shared"), l.renamed.local(node, name+"Own")
		opening = shared + " := &" + name + ";" + opening + own + " := &" + name + ";"
		storeBack += "*" + shared + " = *" + own + ";"
	}
	if storeBack != "" {
		for _, jump := range continues(found.body, last(parents)) {
			edits = append(edits, file.replace(jump.Pos(), jump.Pos()+token.Pos(len("continue")), storeBack+"continue"))
		}
	}
	// A block of its own lets the body declare the same names, and jump over no new declaration.
	return append(edits, file.replace(found.body.Lbrace, found.body.Lbrace+1, "{\n"+opening+"{"),
		file.replace(found.body.Rbrace, found.body.Rbrace+1, "};"+storeBack+"}"))
}

// continues returns the statements that continue a loop, whose parent may label it.
func continues(body *ast.BlockStmt, parent ast.Node) (jumps []*ast.BranchStmt) {
	labelled, _ := parent.(*ast.LabeledStmt)
	ast.PreorderStack(body, nil, func(node ast.Node, parents []ast.Node) bool {
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.CONTINUE {
			nested := slices.ContainsFunc(parents, is[*ast.ForStmt]) || slices.ContainsFunc(parents, is[*ast.RangeStmt])
			if jump.Label == nil && !nested || jump.Label != nil && labelled != nil && jump.Label.Name == labelled.Label.Name {
				jumps = append(jumps, jump)
			}
		}
		return !is[*ast.FuncLit](node)
	})
	return jumps
}
