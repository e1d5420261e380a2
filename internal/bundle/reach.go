package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// standardMethods are those that the standard library may call through its own interfaces.
var standardMethods = strings.Fields(`Error Unwrap Is As String GoString Format Scan Len Less Swap Push Pop
	Read ReadByte UnreadByte ReadRune UnreadRune Write Close Lock Unlock Int63 Uint64 Seed
	MarshalJSON UnmarshalJSON MarshalText UnmarshalText`)

// reach is the part of a program that main can reach. Its units are functions,
// methods, an interface's methods, specs, and whole groups of counted constants.
type reach struct {
	kept    map[ast.Node]bool // false for a unit that is dropped; other nodes are absent
	objects []types.Object    // the package-level names of the kept units
	imports []*types.PkgName  // of the standard library, once for each use

	program  *program
	unitOf   map[types.Object]ast.Node
	declares map[ast.Node][]types.Object
	methods  []method
	// dynamic names the methods that are called on a receiver of unknown type.
	// Every kept type and interface keeps its methods of these names.
	dynamic map[string]bool
}

type method struct {
	name     string
	unit     ast.Node
	receiver types.Object // nil in an interface
}

func reachable(p *program) *reach {
	r := &reach{
		program: p, kept: map[ast.Node]bool{}, dynamic: map[string]bool{},
		unitOf: map[types.Object]ast.Node{}, declares: map[ast.Node][]types.Object{},
	}
	for _, name := range standardMethods {
		r.dynamic[name] = true
	}
	var roots []ast.Node
	for _, pkg := range p.packages {
		for _, file := range pkg.files {
			for _, decl := range file.Decls {
				roots = append(roots, r.index(decl)...)
			}
		}
	}
	for _, unit := range append(roots, r.unitOf[p.main().Scope().Lookup("main")]) {
		r.keep(unit)
	}
	for {
		i := slices.IndexFunc(r.methods, func(m method) bool {
			return !r.kept[m.unit] && r.dynamic[m.name] && (m.receiver == nil || r.kept[r.unitOf[m.receiver]])
		})
		if i < 0 {
			return r
		}
		r.keep(r.methods[i].unit)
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
	}
}

func (r *reach) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.Ident:
		r.use(r.program.info.Uses[n])
	case *ast.SelectorExpr:
		if r.program.info.Uses[n.Sel] == nil && r.program.qualifier(n) == nil {
			r.dynamic[n.Sel.Name] = true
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

func (r *reach) use(object types.Object) {
	switch o := object.(type) {
	case *types.PkgName:
		if isStandard(o.Imported().Path()) {
			r.imports = append(r.imports, o)
		}
	case *types.Func:
		if object = o.Origin(); r.unitOf[object] == nil {
			r.dynamic[o.Name()] = true // an interface's method
		}
	}
	if unit := r.unitOf[object]; unit != nil {
		r.keep(unit)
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
