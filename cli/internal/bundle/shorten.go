package bundle

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
)

const letters = "abcdefghijklmnopqrstuvwxyz"

// shortenLocals gives the local variables of Broadside's own functions names of one letter.
// Functions, types and fields keep theirs, and a user's code stays as it was written.
func (l *linked) shortenLocals() {
	for _, pkg := range l.packages {
		for _, file := range pkg.files {
			for _, decl := range file.Decls {
				if function, ok := decl.(*ast.FuncDecl); ok && isLibrary(pkg) {
					l.shortenIn(file, function)
				}
			}
		}
	}
}

func (l *linked) shortenIn(file *sourceFile, function *ast.FuncDecl) {
	taken, saving := map[string]bool{}, map[types.Object]int{}
	var copied []string // loopEdits spells these out
	ast.Inspect(function, func(node ast.Node) bool {
		copied = append(copied, l.loopAt(file, node).copied...)
		if name, ok := node.(*ast.Ident); ok {
			taken[name.Name] = true
			v, _ := l.info.ObjectOf(name).(*types.Var)
			// The variable of a type switch is not defined by its name, and is left alone.
			if v != nil && (l.info.Defs[name] == v || saving[v] > 0) && !v.IsField() && len(name.Name) > 1 {
				saving[v] += len(name.Name) - 1
			}
		}
		return true
	})
	locals := slices.SortedFunc(maps.Keys(saving), func(a, b types.Object) int {
		return cmp.Or(cmp.Compare(saving[b], saving[a]), cmp.Compare(a.Pos(), b.Pos()))
	})
	for _, local := range locals {
		for _, letter := range strings.Split(local.Name()+letters, "") {
			if strings.Contains(letters, letter) && !taken[letter] && !slices.Contains(copied, local.Name()) {
				l.renamed.objects[local], taken[letter] = letter, true
				break
			}
		}
	}
}
