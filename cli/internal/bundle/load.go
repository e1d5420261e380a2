package bundle

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/cli/internal/bundle/go118"
)

// entryPath is the import path, and the file's name, of the main package that the bundler writes.
const entryPath = "(the submission's main)"

// program is a main package and the packages that it imports, as Go 1.18 sees them.
//
// A package may hold much that no submission needs, such as a call of cli.Main.
// So its faults are only noted, and count if they are in code that is kept.
type program struct {
	sources  sources
	standard *go118.Library
	fset     *token.FileSet
	info     *types.Info
	packages []*sourcePackage // in the order of their initialisation, so main is last
	faults   []types.Error
	err      error
}

type sourcePackage struct {
	*types.Package
	files     []*sourceFile
	imports   map[string]bool // by path, indirect ones too
	initOrder []*types.Initializer
}

func isLibrary(pkg *sourcePackage) bool { return within(pkg.Path(), broadside.Module) }

// own returns the packages that are the user's.
func (p *program) own() []*sourcePackage {
	return slices.DeleteFunc(slices.Clone(p.packages), func(pkg *sourcePackage) bool {
		return isLibrary(pkg) || pkg.Path() == entryPath || pkg.Path() == seedingPath
	})
}

func load(sources sources, entry string) (*program, error) {
	fset := token.NewFileSet()
	p := &program{sources: sources, standard: go118.NewLibrary(fset), fset: fset, info: &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
	}}
	for _, importPath := range sources.hostMains() { // what they import may set the bot up
		_, _ = p.Import(importPath) // p.err has any error
	}
	for _, written := range [][2]string{{seedingPath, seeding}, {entryPath, entry}} {
		file, err := parse(fset, written[0], []byte(written[1]))
		if err != nil {
			return nil, err
		}
		p.check(written[0], []*sourceFile{file})
	}
	p.sortPackages()
	p.resolveKeys(p.main().files[0])
	return p, p.err
}

// resolveKeys finds the unexported fields that the entry's literals set. The checker leaves those unresolved.
func (p *program) resolveKeys(entry *sourceFile) {
	ast.PreorderStack(entry.File, nil, func(node ast.Node, parents []ast.Node) bool {
		if pair, ok := node.(*ast.KeyValueExpr); ok && is[*ast.Ident](pair.Key) {
			if s, ok := p.typeOf(last(parents).(ast.Expr)).Underlying().(*types.Struct); ok {
				for field := range s.Fields() {
					if key := pair.Key.(*ast.Ident); field.Name() == key.Name {
						p.info.Uses[key] = field
					}
				}
			}
		}
		return true
	})
}

func (p *program) main() *sourcePackage { return p.packages[len(p.packages)-1] }

// find returns a package that was loaded from source, or nil.
func (p *program) find(importPath string) *sourcePackage {
	if i := slices.IndexFunc(p.packages, func(pkg *sourcePackage) bool { return pkg.Path() == importPath }); i >= 0 {
		return p.packages[i]
	}
	return nil
}

// isStandard reports whether a package comes with Go 1.18.
func (p *program) isStandard(pkg *types.Package) bool {
	return pkg != nil && go118.Has(pkg.Path()) && p.find(pkg.Path()) == nil
}

// Import implements types.Importer.
func (p *program) Import(importPath string) (*types.Package, error) {
	if pkg := p.find(importPath); pkg != nil {
		return pkg.Package, nil
	}
	files, err := p.sources.read(p.fset, importPath)
	switch {
	case err != nil:
		p.err = err
		return nil, err
	case files != nil:
		return p.check(importPath, files), nil
	case go118.Has(importPath):
		return p.standard.Import(importPath)
	}
	return nil, errors.ErrUnsupported // the checker then stands in an empty package
}

func (p *program) check(importPath string, files []*sourceFile) *types.Package {
	var syntax []*ast.File
	for _, file := range files {
		syntax = append(syntax, file.File)
	}
	config := types.Config{
		GoVersion: "go1.18", Importer: p, Sizes: types.SizesFor("gc", "amd64"),
		Error: func(err error) { p.faults = append(p.faults, err.(types.Error)) },
	}
	pkg, _ := config.Check(importPath, p.fset, syntax, p.info)
	checked := &sourcePackage{Package: pkg, files: files, initOrder: slices.Clone(p.info.InitOrder)}
	checked.imports, p.packages = p.imported(checked), append(p.packages, checked)
	return pkg
}

// typeOf is never nil.
func (p *program) typeOf(expr ast.Expr) types.Type {
	if t := p.info.TypeOf(expr); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// standardName returns a name such as "math/rand.Intn" for a package-level object of the standard library, or else "".
func (p *program) standardName(object types.Object) string {
	if object == nil || !p.isStandard(object.Pkg()) || object.Pkg().Scope().Lookup(object.Name()) != object {
		return ""
	}
	return object.Pkg().Path() + "." + object.Name()
}

// qualifier returns the import that a selector such as hex.Cell starts with, or nil.
func (p *program) qualifier(selector *ast.SelectorExpr) *types.PkgName {
	name, _ := selector.X.(*ast.Ident)
	imported, _ := p.info.Uses[name].(*types.PkgName)
	return imported
}

// isDotImported reports whether a name, which is not part of a selector, belongs to a standard package.
func (p *program) isDotImported(name *ast.Ident) bool {
	return p.standardName(p.info.Uses[name]) != ""
}

// packageAt returns the package whose source holds a node.
func (p *program) packageAt(node ast.Node) *types.Package {
	i := slices.IndexFunc(p.packages, func(pkg *sourcePackage) bool {
		return pkg.files[0].FileStart <= node.Pos() && node.Pos() <= pkg.files[len(pkg.files)-1].FileEnd
	})
	return p.packages[i].Package
}
