package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/broadside/broadside"
)

// effects is what running an initialiser or a function may do. It errs toward more.
// A state is a package-level *types.Var, or a string from processState.
type effects struct {
	reads, writes map[any]bool
	assignments   []*ast.Ident // the variables that are plainly assigned to, where that happens

	r         *reach
	seen      map[ast.Node]bool
	lent      []any      // states that a store through a reference could change
	mentioned []ast.Node // code that an indirect call could run
	stores    bool       // whether there is such a store
	indirect  bool       // or such a call
}

func (r *reach) effectsOf(unit ast.Node) *effects {
	if r.effects[unit] == nil {
		e := &effects{reads: map[any]bool{}, writes: map[any]bool{}, r: r, seen: map[ast.Node]bool{}}
		e.run(unit, is[*ast.ValueSpec](unit))
		for i := 0; e.indirect && i < len(e.mentioned); i++ {
			e.run(e.mentioned[i], false)
		}
		for _, state := range e.lent {
			e.writes[state] = e.writes[state] || e.stores || e.indirect
		}
		r.effects[unit] = e
	}
	return r.effects[unit]
}

// keepEffects keeps the start-up code that nothing names, but that may change what the bot sees,
// as "var ready = fillTable()" does. It reports whether there was any.
func (r *reach) keepEffects() (found bool) {
	for _, pkg := range r.program.packages {
		for _, unit := range pkg.startUp() {
			if r.kept[unit] || isLibrary(pkg) {
				continue
			}
			for state, written := range r.effectsOf(unit).writes {
				if variable, ok := state.(*types.Var); written && (!ok || r.kept[r.unitOf[variable]]) {
					r.keep(unit)
					found = true
					break
				}
			}
		}
	}
	return found
}

// run adds the effects of some code. In a bare initialiser, what lies outside any call or receive only reads.
func (e *effects) run(code ast.Node, bare bool) {
	if code == nil || e.seen[code] {
		return
	}
	e.seen[code] = true
	p := e.r.program
	own := !within(p.packageAt(code).Path(), broadside.Module) // the library's variables are constant tables
	ast.PreorderStack(code, nil, func(node ast.Node, parents []ast.Node) bool {
		acts := !bare || e.acts(node) || slices.ContainsFunc(parents, e.acts)
		switch n := node.(type) {
		case *ast.FuncLit:
			if call, ok := last(parents).(*ast.CallExpr); node != code && (!ok || call.Fun != n) {
				if acts {
					e.mentioned = append(e.mentioned, n)
				}
				return false
			}
		case *ast.Ident:
			if !acts {
				e.reads[p.info.Uses[n]] = true
			} else {
				e.use(n, parents, own)
			}
		case *ast.CallExpr:
			e.call(n)
		default:
			e.stores = e.stores || p.isStore(node)
		}
		return true
	})
}

func (e *effects) acts(node ast.Node) bool {
	if call, ok := node.(*ast.CallExpr); ok {
		return !e.r.program.info.Types[call.Fun].IsType() && !e.r.program.isToolCall(call)
	}
	receive, ok := node.(*ast.UnaryExpr)
	return ok && receive.Op == token.ARROW
}

// isToolCall reports whether a call is of a function such as catalog.Scripted, which only describes what it is given,
// or of one that returns a game's Spec, which a submission never has.
func (p *program) isToolCall(call *ast.CallExpr) bool {
	if result := p.info.TypeOf(call); result != nil && result.String() == envPath+".Spec" {
		return true
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	return ok && p.qualifier(selector) != nil && p.callee(call) == nil &&
		within(p.qualifier(selector).Imported().Path(), broadside.Module)
}

func (p *program) isStore(node ast.Node) bool {
	isIndirect := func(target ast.Expr) bool { return target != nil && !is[*ast.Ident](target) }
	switch n := node.(type) {
	case *ast.AssignStmt:
		return slices.ContainsFunc(n.Lhs, isIndirect)
	case *ast.IncDecStmt:
		return isIndirect(n.X)
	case *ast.RangeStmt:
		return isIndirect(n.Key) || isIndirect(n.Value) || isCode(p.typeOf(n.X)) || isA[*types.Chan](p.typeOf(n.X))
	case *ast.UnaryExpr:
		return n.Op == token.ARROW
	}
	return is[*ast.SendStmt](node)
}

func (e *effects) use(name *ast.Ident, parents []ast.Node, own bool) {
	r, p := e.r, e.r.program
	object := p.info.Uses[name]
	if state := p.processState(object); state != "" {
		e.reads[state], e.writes[state] = true, true
	}
	switch o := object.(type) {
	case *types.Func:
		e.mentioned = append(e.mentioned, r.unitOf[o.Origin()])
	case *types.TypeName:
		e.mentioned = append(e.mentioned, r.unitOf[o])
		for _, m := range r.methods {
			if m.receiver == object {
				e.mentioned = append(e.mentioned, m.unit)
			}
		}
	case *types.Var:
		if !own || o.Kind() != types.PackageVar {
			return
		}
		var state any = o
		a := p.accessOf(name, parents, true)
		if p.isStandard(o.Pkg()) {
			state = "process"
			a.points, a.shares = false, false
		}
		e.reads[state], e.mentioned = true, append(e.mentioned, r.unitOf[o])
		if a.assigns {
			e.writes[state], e.stores, e.assignments = true, true, append(e.assignments, name)
		}
		if a.assigns || a.points || a.shares {
			e.lent, e.indirect = append(e.lent, state), e.indirect || a.assigns && holds(o.Type(), isCode)
			if holds(o.Type(), isReference) { // to other variables, perhaps
				e.run(r.unitOf[o], false)
			}
		}
	}
}

func (e *effects) call(call *ast.CallExpr) {
	p := e.r.program
	if !e.acts(call) || is[*ast.FuncLit](call.Fun) {
		return
	}
	switch callee := p.callee(call).(type) {
	case *types.Builtin:
		e.stores = e.stores || slices.Contains([]string{"append", "clear", "close", "copy", "delete"}, callee.Name())
	case *types.Func:
		if unit := e.r.unitOf[callee.Origin()]; unit != nil {
			e.run(unit, false)
			return
		}
		e.indirect = e.indirect || callee.Signature().Recv() != nil || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
			_, plain := p.info.TypeOf(arg).(*types.Basic)
			return !plain || holds(p.info.TypeOf(arg), isReference)
		})
	default:
		e.indirect = true
	}
}

var (
	harmless       = regexp.MustCompile(`^os\.(Getenv|LookupEnv|ReadFile|Args|Err\w+)$|\.New\w*$`)
	changesProcess = regexp.MustCompile(
		`^(os|io/ioutil|syscall|runtime|flag|expvar|net)[./]|^fmt\.(Print|Scan)|\.(Register|Set)\w*$`)
)

// processState names the state outside any variable of the program that a part of the standard library changes.
func (p *program) processState(object types.Object) string {
	name := p.standardName(object)
	switch object.(type) {
	case *types.Builtin:
		if object.Name() == "print" || object.Name() == "println" {
			return standardError
		}
	case *types.Func, *types.Var:
		switch {
		case name == "" || harmless.MatchString(name):
		case name == "os.Stderr" || object.Pkg().Path() == "log":
			return standardError
		case object.Pkg().Path() == "math/rand":
			return sharedGenerator
		case changesProcess.MatchString(name):
			return "process"
		}
	}
	return ""
}

const (
	standardError   = "standard error"
	sharedGenerator = "math/rand's generator"
)
