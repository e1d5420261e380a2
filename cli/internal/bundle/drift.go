package bundle

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	// byName matches what finds or tells the names of types, fields, methods or functions at run time.
	byName = regexp.MustCompile(`^(reflect\.(TypeOf|Type|String|Method\w*|NumMethod|FieldByName\w*)|runtime\.FuncForPC|` +
		`(text/template|html/template|net/rpc|encoding/xml)\..*)$`)
	formatVerb = regexp.MustCompile(`%[-+# \d.*\[\]]*[a-zA-Z]`)
)

// driftFaults refuses code that builds, but would give another result in one file or with Go 1.18's library.
func (l *linked) driftFaults(node ast.Node, parents []ast.Node) []fault {
	var text string
	switch n := node.(type) {
	case *ast.Ident:
		text = l.libraryDrift(n, parents)
	case *ast.Field:
		if n.Tag != nil && strings.Contains(n.Tag.Value, ",omitzero") {
			text = "Go 1.18's encoding/json ignores omitzero"
		}
	case *ast.StructType:
		text = l.hidingDrift(n)
	case *ast.CallExpr:
		if l.callee(n) == types.Universe.Lookup("panic") && len(n.Args) == 1 && l.info.Types[n.Args[0]].IsNil() {
			text = "Go 1.18's recover cannot tell panic(nil) from no panic: give it a value"
		} else if callee := l.callee(n); callee != nil && callee.Pkg() != nil && callee.Pkg().Path() == "encoding/json" &&
			slices.ContainsFunc(n.Args, func(arg ast.Expr) bool { return holds(l.typeOf(arg), l.hasRenamedKey) }) {
			text = "a submission renames an embedded type whose name is a key of this JSON: give the field a name"
		}
	}
	if expr, ok := node.(ast.Expr); ok && text == "" {
		text = l.formatDrift(expr, parents)
	}
	if text == "" || slices.ContainsFunc(parents, l.isDiagnostic) {
		return nil
	}
	return []fault{{node.Pos(), text}}
}

// hidingDrift looks for an embedded field that hides a method, and is renamed.
func (l *linked) hidingDrift(declared *ast.StructType) string {
	s, ok := l.typeOf(declared).(*types.Struct)
	if !ok {
		return ""
	}
	for field := range s.Fields() {
		for other := range s.Fields() {
			hidden, _, _ := types.LookupFieldOrMethod(other.Type(), true, field.Pkg(), field.Name())
			if _, ok := hidden.(*types.Func); ok && other.Embedded() && field.Embedded() &&
				l.renamed.of(field) != "" && l.tested[field.Id()] {
				return "a submission renames an embedded type, which would no longer hide the method " + field.Name()
			}
		}
	}
	return ""
}

// isDiagnostic reports whether a node is a call whose arguments end up on standard error, where they decide nothing.
func (p *program) isDiagnostic(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && len(call.Args) > 0 && (p.callee(call) == types.Universe.Lookup("panic") ||
		p.processState(p.callee(call)) == standardError ||
		strings.HasPrefix(p.standardName(p.callee(call)), "fmt.Fprint") &&
			p.standardName(p.info.Uses[calleeName(call.Args[0])]) == "os.Stderr")
}

func (l *linked) libraryDrift(name *ast.Ident, parents []ast.Node) string {
	object := l.info.Uses[name]
	if _, ok := object.(*types.Func); !ok || !l.isStandard(object.Pkg()) {
		return ""
	}
	switch full := object.Pkg().Path() + "." + name.Name; {
	case byName.MatchString(full):
		return "a submission renames types and leaves out unused methods, so it cannot use " + full
	case l.standardName(object) == "math/rand.Seed":
		return "rand.Seed does nothing in your Go, and seeds in Go 1.18: use rand.New(rand.NewSource(seed))"
	case full == "sort.Slice" || full == "sort.Sort":
		for _, parent := range parents {
			if call, ok := parent.(*ast.CallExpr); ok && calleeName(call.Fun) == name && l.tiesAreAlike(call) {
				return ""
			}
		}
		return "Go 1.18's " + full + " puts ties in another order: use " +
			map[string]string{"Slice": "sort.SliceStable", "Sort": "sort.Stable"}[name.Name]
	}
	return ""
}

// tiesAreAlike reports whether a sort compares whole elements with < or >, so that no order of ties can show.
func (l *linked) tiesAreAlike(call *ast.CallExpr) bool {
	if len(call.Args) == 0 {
		return false
	} else if less, ok := call.Args[len(call.Args)-1].(*ast.FuncLit); ok {
		return comparesElements(less.Body, types.ExprString(call.Args[0]))
	} else if inner, ok := call.Args[0].(*ast.CallExpr); ok && l.standardName(l.callee(inner)) == "sort.Reverse" {
		return l.tiesAreAlike(inner)
	}
	method, _, _ := types.LookupFieldOrMethod(l.typeOf(call.Args[0]), false, nil, "Less")
	if less, ok := l.unitOf[origin(method)].(*ast.FuncDecl); ok && less.Recv.List[0].Names != nil {
		return comparesElements(less.Body, less.Recv.List[0].Names[0].Name)
	}
	return method != nil && !types.IsInterface(l.typeOf(call.Args[0])) && l.isStandard(method.Pkg())
}

func comparesElements(less *ast.BlockStmt, list string) bool {
	if len(less.List) != 1 || !is[*ast.ReturnStmt](less.List[0]) {
		return false
	}
	isElement := func(expr ast.Expr) bool {
		element, ok := expr.(*ast.IndexExpr)
		return ok && types.ExprString(element.X) == list && is[*ast.Ident](element.Index)
	}
	return slices.ContainsFunc(less.List[0].(*ast.ReturnStmt).Results, func(result ast.Expr) bool {
		test, ok := result.(*ast.BinaryExpr)
		return ok && (test.Op == token.LSS || test.Op == token.GTR) && isElement(test.X) && isElement(test.Y)
	})
}

// formatDrift looks in a constant string for the verbs of package fmt that print names.
func (l *linked) formatDrift(expr ast.Expr, parents []ast.Node) string {
	value := l.info.Types[expr].Value
	outer, _ := last(parents).(ast.Expr)
	declaration, _ := last(parents).(*ast.ValueSpec)
	if value == nil || value.Kind() != constant.String || l.info.Types[outer].Value != nil ||
		declaration != nil && isConstant(l.info.Defs[declaration.Names[0]]) {
		return "" // a constant is judged whole, and where it is used
	}
	format := strings.ReplaceAll(constant.StringVal(value), "%%", "")
	call, _ := outer.(*ast.CallExpr)
	verbs := formatVerb.FindAllString(format, -1)
	for i, verb := range verbs {
		printed := types.Universe.Lookup("any").Type() // unless it is plain which argument the verb takes
		if call != nil && !call.Ellipsis.IsValid() && !strings.ContainsAny(strings.Join(verbs, ""), "*[") {
			at := slices.Index(call.Args, expr) + 1 + i
			if at >= len(call.Args) {
				break // it is no format
			}
			printed = l.typeOf(call.Args[at])
		}
		switch letter := verb[len(verb)-1]; {
		case (letter == 'T' || letter == 'v' && strings.Contains(verb, "#")) && holds(printed, l.showsPackage):
			return "a submission's types are all in package main, so " + verb + " would print another name"
		case letter == 'v' && strings.Contains(verb, "+") && holds(printed, l.showsRenamedField):
			return "a submission renames a field that " + verb + " would print: use %v"
		case letter == 'w' && strings.Count(format, "%w") > 1:
			return "Go 1.18's fmt.Errorf takes only one %w"
		}
	}
	return ""
}

func isConstant(object types.Object) bool {
	_, ok := object.(*types.Const)
	return ok
}

func (l *linked) showsPackage(t types.Type) bool {
	named, ok := t.(*types.Named)
	return isCode(t) || ok && !l.isStandard(named.Obj().Pkg())
}

func (l *linked) showsRenamedField(t types.Type) bool {
	return l.hasRenamed(t, func(*types.Var) bool { return true })
}

func (l *linked) hasRenamedKey(t types.Type) bool {
	return l.hasRenamed(t, func(field *types.Var) bool {
		inner := field.Type()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem()
		}
		return field.Exported() && !isA[*types.Struct](inner)
	})
}

// hasRenamed reports whether a value of a type may have a renamed field that passes a test.
func (l *linked) hasRenamed(t types.Type, test func(*types.Var) bool) bool {
	for object := range l.renamed.objects {
		if field, ok := object.(*types.Var); ok && field.IsField() && test(field) {
			if types.IsInterface(t) && !isLibrary(l.find(field.Pkg().Path())) {
				return true
			} else if s, ok := t.Underlying().(*types.Struct); ok &&
				slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Origin() == field }) {
				return true
			}
		}
	}
	return false
}

// seeding is linked if the bot draws from math/rand's shared generator, which Go 1.18 starts alike in every run.
const (
	seedingPath = "(the seed of math/rand)"
	seeding     = `package seed
import ("math/rand"; "time")
func init() { rand.Seed(time.Now().UnixNano()) }`
)
