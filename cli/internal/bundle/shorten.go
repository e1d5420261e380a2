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

// shortenNames gives short names to what is private to Broadside's own code: one letter to a local
// variable, and two to any other unexported name but a type's. A user's code stays as it was written.
func (l *linked) shortenNames() {
	for _, pkg := range l.packages {
		if !isLibrary(pkg) {
			continue
		}
		short := map[string]string{} // by name, so that a method still meets its interface
		for _, file := range pkg.files {
			l.inspectKept(file.File, func(node ast.Node) {
				switch n := node.(type) {
				case *ast.FuncDecl:
					l.shortenIn(file, n)
				case *ast.Ident:
					if object := l.info.Defs[n]; isPrivate(object) {
						if short[n.Name] == "" {
							short[n.Name] = l.renamed.freshPair(n.Name)
						}
						l.renamed.objects[object] = short[n.Name]
					}
				}
			})
		}
	}
}

func isPrivate(object types.Object) bool {
	if _, isType := object.(*types.TypeName); object == nil || isType || object.Exported() {
		return false
	}
	return len(object.Name()) > 2 && object.Name() != "init" && (isMember(object) || object.Parent() == object.Pkg().Scope())
}

// freshPair returns a small letter and a capital that nothing has yet, if it can with the same initial as a name.
func (r renames) freshPair(name string) string {
	for _, first := range name[:1] + letters {
		for _, second := range strings.ToUpper(letters) {
			if pair := string(first) + string(second); !r.spelled[pair] {
				return r.fresh(pair)
			}
		}
	}
	return r.fresh(name)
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
