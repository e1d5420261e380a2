package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// reflectedMethods are those that the standard library looks for in a value of any type.
var reflectedMethods = map[string][]string{
	"fmt":           {"Error", "String", "GoString", "Format", "Scan", "Unwrap"},
	"log":           {"Error", "String", "GoString", "Format"},
	"errors":        {"Unwrap", "Is", "As"},
	"io":            {"WriteString", "WriteTo", "ReadFrom"},
	"math/rand":     {"Uint64"},
	"encoding/json": {"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText"},
	"encoding/gob":  {"GobEncode", "GobDecode", "MarshalBinary", "UnmarshalBinary"},
}

// reach is the part of a program that main can reach. Its units are functions,
// methods, an interface's methods, the fields of the library's structs, specs,
// and whole groups of counted constants.
type reach struct {
	kept    map[ast.Node]bool         // false for a unit that is dropped; other nodes are absent
	hollow  map[ast.Node]bool         // the methods that lose their bodies; see view
	targets map[ast.Node]types.Object // and the functions that some of them call instead
	objects []types.Object            // the package-level names of the kept units
	imports []importUse               // of the standard library

	program  *program
	unitOf   map[types.Object]ast.Node
	declares map[ast.Node][]types.Object
	methods  []method
	// dynamic names the methods that are called on a receiver of unknown type.
	// Every kept type and interface keeps its methods of these names.
	dynamic map[string]bool
	seen    map[types.Type]bool // the types whose interfaces are known to be in dynamic
}

type importUse struct {
	*types.PkgName
	at *ast.Ident
}

type method struct {
	name     string
	unit     ast.Node
	receiver types.Object // nil in an interface
}

func reachable(p *program, v view) *reach {
	r := &reach{
		program: p, kept: map[ast.Node]bool{}, hollow: map[ast.Node]bool{}, seen: map[types.Type]bool{},
		targets: map[ast.Node]types.Object{}, unitOf: map[types.Object]ast.Node{}, declares: map[ast.Node][]types.Object{},
		dynamic: map[string]bool{"Error": true, "String": true}, // a panic prints them
	}
	var roots []ast.Node
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			for _, decl := range file.Decls {
				roots = append(roots, r.index(decl)...)
				if isLibrary(pkg) { // a user's code may look at its fields through reflection or fmt
					r.indexFields(decl)
				}
			}
		}
	}
	for object, unit := range r.unitOf {
		d, ok := unit.(*ast.FuncDecl)
		if !ok || d.Recv == nil || d.Body == nil {
			continue
		}
		if method := object.(*types.Func); v.hollows(method) {
			r.hollow[d], r.kept[d.Body], r.targets[d] = true, false, v.target(p, method)
		} else if v.narrow && method.FullName() == wideOnly {
			r.kept[d.Body] = false
		}
	}
	for _, unit := range append(roots, r.unitOf[p.main().Scope().Lookup("main")]) {
		r.keep(unit)
	}
	for {
		i := slices.IndexFunc(r.methods, func(m method) bool {
			return !r.kept[m.unit] && r.dynamic[m.name] && (m.receiver == nil || r.kept[r.unitOf[m.receiver]])
		})
		if i >= 0 {
			r.keep(r.methods[i].unit)
		} else if !r.keepSideEffects() {
			return r
		}
	}
}

// index records a declaration's units, and returns those that run without being named.
func (r *reach) index(decl ast.Decl) (roots []ast.Node) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv == nil {
			r.declare(d, d.Name)
		} else {
			r.kept[d], r.unitOf[r.program.info.Defs[d.Name]] = false, d
			r.methods = append(r.methods, method{d.Name.Name, d, r.receiver(d)})
		}
		if isInit(d) {
			roots = append(roots, d)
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
				// With a type, "var _" only asserts that an interface is met.
				if d.Tok == token.VAR && s.Type == nil && s.Names[0].Name == "_" {
					roots = append(roots, s)
				}
			}
		}
	}
	return roots
}

// indexFields makes a unit of each line of named fields in a declaration's struct types.
func (r *reach) indexFields(decl ast.Decl) {
	group, ok := decl.(*ast.GenDecl)
	if !ok || group.Tok != token.TYPE {
		return
	}
	for _, spec := range group.Specs {
		declared, ok := spec.(*ast.TypeSpec).Type.(*ast.StructType)
		if !ok {
			continue
		}
		for _, field := range declared.Fields.List {
			for _, name := range field.Names {
				if name.Name != "_" {
					r.kept[field], r.unitOf[r.program.info.Defs[name]] = false, field
				}
			}
		}
	}
}

// keepFields keeps all of a struct's fields, for code that relies on them without naming them.
func (r *reach) keepFields(t types.Type) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if isA[*types.Struct](t) {
		for field := range t.Underlying().(*types.Struct).Fields() {
			if unit := r.unitOf[field.Origin()]; unit != nil {
				r.keep(unit)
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

// receiver returns the type in a receiver such as *T[X].
func (r *reach) receiver(d *ast.FuncDecl) types.Object {
	for node := range ast.Preorder(d.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return r.program.info.Uses[name]
		}
	}
	return nil
}

func (r *reach) keep(unit ast.Node) {
	if !r.kept[unit] {
		r.kept[unit], r.objects = true, append(r.objects, r.declares[unit]...)
		ast.Inspect(unit, r.visit)
		if target := r.targets[unit]; target != nil {
			r.keep(r.unitOf[target])
		}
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
			} else {
				r.kept[field], r.methods = false, append(r.methods, method{name: field.Names[0].Name, unit: field})
			}
		}
		return false
	case *ast.TypeAssertExpr:
		r.asserted(n.Type)
	case *ast.CaseClause:
		for _, expr := range n.List {
			r.asserted(expr)
		}
	}
	return true
}

func (r *reach) use(name *ast.Ident) {
	p := r.program
	object := p.info.Uses[name]
	if field, ok := object.(*types.Var); ok {
		object = field.Origin()
	} else if function, ok := object.(*types.Func); ok {
		object = function.Origin()
		if receiver := function.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
			r.dynamic[name.Name] = true
		}
	}
	if unit := r.unitOf[object]; unit != nil {
		r.keep(unit)
	} else if object != nil && p.isStandard(object.Pkg()) {
		if r.useStandard(object); p.isDotImported(name) {
			imported := types.NewPkgName(name.Pos(), p.packageAt(name), object.Pkg().Name(), object.Pkg())
			r.imports = append(r.imports, importUse{imported, name})
		}
	}
}

// useStandard keeps the methods that the standard library may call, once it is handed a value.
func (r *reach) useStandard(object types.Object) {
	if object == nil {
		return
	}
	for _, name := range reflectedMethods[object.Pkg().Path()] {
		r.dynamic[name] = true
	}
	r.keepInterfaces(object.Type())
}

// keepInterfaces keeps the methods of every interface in a type of the standard library.
func (r *reach) keepInterfaces(t types.Type) {
	if r.seen[t] {
		return
	}
	r.seen[t] = true
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for m := range u.Methods() {
			r.dynamic[m.Name()] = true
			r.keepInterfaces(m.Type())
		}
	case *types.Signature:
		for v := range u.Params().Variables() {
			r.keepInterfaces(v.Type())
		}
		for v := range u.Results().Variables() {
			r.keepInterfaces(v.Type())
		}
	case *types.Struct:
		for field := range u.Fields() {
			r.keepInterfaces(field.Type())
		}
	case interface{ Elem() types.Type }:
		r.keepInterfaces(u.Elem())
	}
}

// asserted keeps all the methods of an interface that a value is tested for,
// since dropping one would change the answer.
func (r *reach) asserted(expr ast.Expr) {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	if t := r.program.info.TypeOf(expr); t != nil && types.IsInterface(t) {
		for m := range t.Underlying().(*types.Interface).Methods() {
			r.dynamic[m.Name()] = true
		}
	}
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
