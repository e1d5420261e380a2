package bundle

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/broadside/broadside"
)

// view is how a bot of another feature set sees its game. The game's seats must
// keep the methods that the set replaces, to be env.Seats. But if every call goes
// through the view, those methods never run, and so they need no bodies.
type view struct {
	replaced []string // Observe, Choose or both
	agent    string   // the agent's import path, unless it shares that with the game or the set
	// direct has the set's functions by the methods that they replace, if those are to call them, with no view between.
	direct map[string]any
	narrow bool // whether the set has at most env.MaxActions actions
}

// wideOnly is the method through which the search reaches all the code for more actions than that.
const wideOnly = "(*" + broadside.Module + "/agents/rollout.player).consultWide"

// inFront reports whether a package's code is only ever handed the view.
func (v view) inFront(pkg *types.Package) bool {
	return pkg.Path() == broadside.Module+"/env" || within(pkg.Path(), broadside.Module+"/agents") ||
		pkg.Path() == v.agent
}

// hollows reports whether a method is one of the game's own that the view replaces.
func (v view) hollows(method *types.Func) bool {
	signature := method.Signature()
	return slices.Contains(v.replaced, method.Name()) && !v.inFront(method.Pkg()) &&
		signature.Params().Len() == 2 && signature.Results().Len() == 0
}

// target returns the function that a hollow method is to call, or nil. Only a Side, which has Active, can be passed to it.
func (v view) target(p *program, method *types.Func) types.Object {
	active, _, _ := types.LookupFieldOrMethod(method.Signature().Recv().Type(), true, nil, "Active")
	if function := v.direct[method.Name()]; function != nil && active != nil {
		path, name := splitFunction(reflect.ValueOf(function))
		for _, pkg := range p.packages {
			if pkg.Path() == path {
				return pkg.Scope().Lookup(name)
			}
		}
	}
	return nil
}

// hollowBody is what stands for a body that is left out.
func (l *linked) hollowBody(method *ast.FuncDecl) string {
	if l.targets[method] == nil {
		return `{ panic("not used with this feature set") }`
	}
	var arguments []string
	for _, field := range slices.Concat(method.Recv.List, method.Type.Params.List) {
		for _, name := range field.Names {
			arguments = append(arguments, name.Name)
		}
	}
	return "{ " + cmp.Or(l.renamed.of(l.targets[method]), l.targets[method].Name()) + "(" + strings.Join(arguments, ", ") + ") }"
}

// reachThrough is reachable, but leaves out the bodies that it safely can.
// It returns nil if the view is direct, and some code needs a method that would be replaced.
func reachThrough(p *program, v view) *reach {
	for {
		r, called := reachable(p, v), ""
		for _, pkg := range p.packages {
			r.inspectPackage(pkg, func(name *ast.Ident, function *types.Func) {
				if function.FullName() == broadside.Module+"/env.Plain" && pkg.Path() == v.agent && !isLibrary(pkg) {
					v.agent, called = "", function.Name()
				} else if r.hollow[r.unitOf[function]] ||
					slices.Contains(v.replaced, name.Name) && r.unitOf[function] == nil && !v.inFront(pkg.Package) {
					called = name.Name
				}
			})
		}
		if called == "" {
			return r
		} else if v.direct != nil {
			return nil
		}
		v.replaced = slices.DeleteFunc(slices.Clone(v.replaced), func(name string) bool { return name == called })
	}
}

// inspectPackage visits each use of a function in a package's kept code.
func (r *reach) inspectPackage(pkg *sourcePackage, visit func(*ast.Ident, *types.Func)) {
	for _, file := range pkg.files {
		r.inspectKept(file.File, func(node ast.Node) {
			name, _ := node.(*ast.Ident)
			if function, ok := r.program.info.Uses[name].(*types.Func); ok {
				visit(name, function.Origin())
			}
		})
	}
}
