package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// reach is the part of a program that main can reach. Its units are functions,
// methods, an interface's methods, the fields of the library's structs, specs,
// and whole groups of counted constants.
type reach struct {
	kept    map[ast.Node]bool // false for a unit that is dropped; other nodes are absent
	objects []types.Object    // the package-level names of the kept units
	imports []importUse       // of the standard library

	program  *program
	unitOf   map[types.Object]ast.Node
	declares map[ast.Node][]types.Object
	methods  []method
	effects  map[ast.Node]*effects
	// dynamic has the methods that are called on a receiver of unknown type, by Id or by shapeOf.
	// Every kept type and interface keeps those.
	dynamic map[string]bool
	// tested has the Ids of the methods that a type assertion asks for. Those that nothing calls become stubs.
	tested           map[string]bool
	stubs            map[ast.Node]bool
	typeArguments    []types.Type
	assertsTypeParam bool                // if so, any of the typeArguments may be asserted
	seen             map[types.Type]bool // the types whose interfaces are known to be in dynamic
}

type importUse struct {
	*types.PkgName
	at *ast.Ident
}

func reachable(p *program) *reach {
	r := &reach{
		program: p, kept: map[ast.Node]bool{}, seen: map[types.Type]bool{},
		unitOf: map[types.Object]ast.Node{}, declares: map[ast.Node][]types.Object{},
		effects: map[ast.Node]*effects{}, tested: map[string]bool{}, stubs: map[ast.Node]bool{},
		dynamic: map[string]bool{"Error": true, "String": true}, // a panic prints them
	}
	var roots []ast.Node
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			for _, decl := range file.Decls {
				r.index(decl)
				// Of a package that only the user's main imports, keepEffects takes what matters.
				if d, ok := decl.(*ast.FuncDecl); ok && isInit(d) && p.main().imports[pkg.Path()] {
					roots = append(roots, d)
				}
				if isLibrary(pkg) { // a user's code may look at its fields through reflection or fmt
					r.indexFields(decl)
				}
			}
		}
	}
	for _, unit := range append(roots, r.unitOf[p.main().Scope().Lookup("main")]) {
		r.keep(unit)
	}
	for r.keepMethods() || r.keepEffects() || r.keepInspected() {
	}
	return r
}

// index records a declaration's units.
func (r *reach) index(decl ast.Decl) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv == nil {
			r.declare(d, d.Name)
			return
		}
		r.kept[d] = false
		if r.program.info.Defs[d.Name] != nil && len(d.Recv.List) == 1 {
			function := r.program.info.Defs[d.Name].(*types.Func)
			r.unitOf[function], r.methods = d, append(r.methods, method{function, d, receiverOf(function)})
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.ImportSpec:
				r.kept[s] = false
			case *ast.TypeSpec:
				r.declare(s, s.Name)
			case *ast.ValueSpec:
				if isCounted(d) {
					r.declare(d, s.Names...)
				} else {
					r.declare(s, s.Names...)
				}
			}
		}
	}
}

func isInit(d *ast.FuncDecl) bool { return d.Recv == nil && d.Name.Name == "init" }

// isCounted reports whether a group's constants depend on their places in it.
func isCounted(d *ast.GenDecl) bool {
	if d.Tok != token.CONST {
		return false
	}
	for node := range ast.Preorder(d) {
		spec, _ := node.(*ast.ValueSpec)
		name, _ := node.(*ast.Ident)
		if spec != nil && spec.Values == nil || name != nil && name.Name == "iota" {
			return true
		}
	}
	return false
}

func (r *reach) declare(unit ast.Node, names ...*ast.Ident) {
	r.kept[unit] = false
	for _, name := range names {
		if object := r.program.info.Defs[name]; name.Name != "_" {
			r.unitOf[object], r.declares[unit] = unit, append(r.declares[unit], object)
		}
	}
}

func (r *reach) keep(unit ast.Node) {
	if r.stubs[unit] {
		body := unit.(*ast.FuncDecl).Body
		delete(r.stubs, unit)
		delete(r.kept, body)
		ast.Inspect(body, r.visit)
	} else if !r.kept[unit] {
		r.kept[unit], r.objects = true, append(r.objects, r.declares[unit]...)
		ast.Inspect(unit, r.visit)
	}
}

func (r *reach) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.BlockStmt, *ast.Field:
		return !r.dropped(n)
	case *ast.CompositeLit:
		if len(n.Elts) > 0 {
			if _, keyed := n.Elts[0].(*ast.KeyValueExpr); !keyed {
				r.keepFields(r.program.info.TypeOf(n))
			}
		}
	case *ast.CallExpr:
		if target := r.program.info.Types[n.Fun]; target.IsType() && !types.IsInterface(target.Type) && len(n.Args) == 1 {
			r.keepFields(target.Type)
			r.keepFields(r.program.info.TypeOf(n.Args[0]))
		} else if r.program.standardName(r.program.callee(n)) == "errors.As" && len(n.Args) == 2 {
			if target, ok := r.program.typeOf(n.Args[1]).(*types.Pointer); ok {
				r.asserted(target.Elem())
			}
		}
	case *ast.Ident:
		r.use(n)
	case *ast.SelectorExpr:
		if imported := r.program.qualifier(n); imported != nil && r.program.isStandard(imported.Imported()) {
			r.imports = append(r.imports, importUse{imported, n.X.(*ast.Ident)})
			r.useStandard(r.program.info.Uses[n.Sel])
			return false
		}
	case *ast.InterfaceType:
		for _, field := range n.Methods.List {
			if field.Names == nil {
				ast.Inspect(field, r.visit)
			} else if function, ok := r.program.info.Defs[field.Names[0]].(*types.Func); ok {
				r.kept[field], r.methods = false, append(r.methods, method{Func: function, unit: field})
			}
		}
		return false
	case *ast.TypeAssertExpr:
		r.asserted(r.program.typeOf(n.Type))
	case *ast.CaseClause:
		for _, expr := range n.List {
			if r.program.info.Types[expr].IsType() {
				r.asserted(r.program.typeOf(expr))
			}
		}
	}
	return true
}

func (r *reach) use(name *ast.Ident) {
	p := r.program
	object := origin(p.info.Uses[name])
	if function, ok := object.(*types.Func); ok && isMember(function) && types.IsInterface(function.Signature().Recv().Type()) {
		r.dynamic[shapeOf(function)] = true
	}
	r.typeArguments = slices.AppendSeq(r.typeArguments, p.info.Instances[name].TypeArgs.Types())
	if unit := r.unitOf[object]; unit != nil {
		r.keep(unit)
	} else if object != nil && p.isStandard(object.Pkg()) {
		r.useStandard(object)
		if p.isDotImported(name) {
			imported := types.NewPkgName(name.Pos(), p.packageAt(name), object.Pkg().Name(), object.Pkg())
			r.imports = append(r.imports, importUse{imported, name})
		}
	}
}

// origin returns the declared field or method, given that of an instance of a generic type.
func origin(object types.Object) types.Object {
	switch o := object.(type) {
	case *types.Var:
		return o.Origin()
	case *types.Func:
		return o.Origin()
	}
	return object
}

// dropped reports whether a node is a unit that main cannot reach, or a group of such.
func (r *reach) dropped(node ast.Node) bool {
	if kept, isUnit := r.kept[node]; isUnit {
		return !kept
	}
	group, ok := node.(*ast.GenDecl)
	return ok && !slices.ContainsFunc(group.Specs, func(s ast.Spec) bool { return !r.dropped(s) })
}

// inspectKept visits the nodes under root that are not dropped.
func (r *reach) inspectKept(root ast.Node, visit func(ast.Node)) {
	ast.Inspect(root, func(node ast.Node) bool {
		if node == nil || r.dropped(node) {
			return false
		}
		visit(node)
		return true
	})
}
