package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// inferenceFaults refuses type arguments that only a newer Go infers, or that Go 1.18 infers otherwise.
// The type checker does not: it infers by the current rules, whatever the language version.
func (p *program) inferenceFaults(name *ast.Ident, parents []ast.Node) []fault {
	function, ok := p.info.Uses[name].(*types.Func)
	instance, generic := p.info.Instances[name]
	if !ok || !generic {
		return nil
	}
	in := inference{p, function.Origin().Signature(), instance.TypeArgs, map[*types.TypeParam]bool{}}
	var call *ast.CallExpr
	for _, parent := range slices.Backward(parents) {
		explicit := 0
		if c, ok := parent.(*ast.CallExpr); ok && calleeName(c.Fun) == name {
			call = c
			break
		} else if expr, ok := parent.(ast.Expr); !ok || calleeName(expr) != name {
			break
		} else if list, ok := parent.(*ast.IndexListExpr); ok {
			explicit = len(list.Indices)
		} else if is[*ast.IndexExpr](parent) {
			explicit = 1
		}
		for i := range min(explicit, in.signature.TypeParams().Len()) {
			in.known[in.signature.TypeParams().At(i)] = true
		}
	}
	if in.succeeds(call) {
		return nil
	}
	var arguments []string
	for t := range instance.TypeArgs.Types() {
		arguments = append(arguments, types.TypeString(t, func(pkg *types.Package) string {
			if pkg == p.packageAt(name) {
				return ""
			}
			return pkg.Name()
		}))
	}
	return []fault{{name.Pos(), fmt.Sprintf("CodinGame's Go 1.18 does not infer these type arguments: write %s[%s]",
		name.Name, strings.Join(arguments, ", "))}}
}

// inference follows which type parameters Go 1.18 comes to know.
type inference struct {
	*program
	signature *types.Signature
	want      *types.TypeList
	known     map[*types.TypeParam]bool
}

// succeeds takes Go 1.18's steps: typed arguments, core types, untyped constants, and core types again.
func (in inference) succeeds(call *ast.CallExpr) bool {
	untyped := map[*types.TypeParam][]types.Type{}
	for i, t := range in.argumentTypes(call) {
		parameters := in.signature.Params()
		parameter := parameters.At(min(i, parameters.Len()-1)).Type()
		if in.signature.Variadic() && i >= parameters.Len()-1 && !call.Ellipsis.IsValid() {
			parameter = parameter.(*types.Slice).Elem()
		}
		bare, _ := parameter.(*types.TypeParam)
		switch basic, _ := t.(*types.Basic); {
		case basic != nil && basic.Info()&types.IsUntyped != 0:
			if bare != nil && basic.Kind() != types.UntypedNil {
				untyped[bare] = append(untyped[bare], types.Default(t))
			}
		case bare != nil && !in.known[bare] && !types.Identical(t, in.want.At(bare.Index())):
			return false // the first argument decides, where a newer Go prefers a named type
		default:
			in.learn(typeParamsIn(parameter))
		}
	}
	in.followCoreTypes()
	for parameter, defaults := range untyped {
		if !in.known[parameter] && len(slices.CompactFunc(defaults, types.Identical)) > 1 {
			return false
		}
		in.known[parameter] = true
	}
	in.followCoreTypes()
	return len(in.known) == in.signature.TypeParams().Len()
}

// argumentTypes returns the types that a call's arguments have by themselves, before they are converted.
func (in inference) argumentTypes(call *ast.CallExpr) (all []types.Type) {
	if call == nil {
		return nil
	}
	for _, arg := range call.Args {
		t := in.typeOf(arg)
		if results, ok := t.(*types.Tuple); ok {
			for result := range results.Variables() {
				all = append(all, result.Type())
			}
			continue
		}
		alone := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		if !is[*ast.FuncLit](arg) && types.CheckExpr(in.fset, in.packageAt(arg), arg.Pos(), arg, alone) == nil {
			if basic, ok := alone.TypeOf(arg).(*types.Basic); ok {
				t = basic
			}
		}
		all = append(all, t)
	}
	return all
}

func (in inference) learn(parameters []*types.TypeParam) {
	for _, parameter := range parameters {
		in.known[parameter] = true
	}
}

// followCoreTypes learns from constraints such as *S and ~[]E. Their methods teach Go 1.18 nothing.
func (in inference) followCoreTypes() {
	for range in.signature.TypeParams().Len() {
		for parameter := range in.signature.TypeParams().TypeParams() {
			core := coreType(parameter.Constraint())
			if core == nil {
				continue
			} else if inner := typeParamsIn(core); in.known[parameter] {
				in.learn(inner)
			} else if !slices.ContainsFunc(inner, func(t *types.TypeParam) bool { return !in.known[t] }) {
				in.known[parameter] = true
			}
		}
	}
}

// coreType returns the one type that a constraint's types are, or have as their underlying type, or nil.
func coreType(t types.Type) types.Type {
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for embedded := range u.EmbeddedTypes() {
			if core := coreType(embedded); core != nil {
				return core
			}
		}
		return nil
	case *types.Union:
		first := coreType(u.Term(0).Type())
		for term := range u.Terms() {
			if core := coreType(term.Type()); core == nil || !types.Identical(core.Underlying(), first.Underlying()) {
				return nil
			}
		}
		return first
	}
	return t
}

func typeParamsIn(t types.Type) (found []*types.TypeParam) {
	var parts []types.Type
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return []*types.TypeParam{t}
	case *types.Named:
		parts = slices.Collect(t.TypeArgs().Types())
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	}
	for _, part := range parts {
		found = append(found, typeParamsIn(part)...)
	}
	return found
}
