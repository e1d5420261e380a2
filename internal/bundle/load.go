package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"path"
	"strings"
)

const modulePrefix = "github.com/broadside/broadside/"

// program is a main package and the library packages that it imports.
//
// An installed exporter has no standard library to read, so the types are
// partial: a value that comes from there has none, and nor do its selectors.
type program struct {
	sources  fs.FS
	fset     *token.FileSet
	info     *types.Info
	packages []*sourcePackage // each after those that it imports, so main is last
	err      error
}

type sourcePackage struct {
	*types.Package
	files []*sourceFile
}

type sourceFile struct {
	*ast.File
	text []byte
}

func load(sources fs.FS, entry string) (*program, error) {
	p := &program{sources: sources, fset: token.NewFileSet(), info: &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{},
	}}
	file, err := p.parse("main.go", []byte(entry))
	if err != nil {
		return nil, err
	}
	p.check("main", []*sourceFile{file})
	return p, p.err
}

func (p *program) main() *sourcePackage { return p.packages[len(p.packages)-1] }

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// Import implements types.Importer.
func (p *program) Import(importPath string) (*types.Package, error) {
	if isStandard(importPath) {
		return nil, errors.ErrUnsupported // the checker then stands in an empty package
	}
	for _, pkg := range p.packages {
		if pkg.Path() == importPath {
			return pkg.Package, nil
		}
	}
	files, err := p.read(importPath)
	if err != nil {
		p.err = err
		return nil, err
	}
	return p.check(importPath, files), nil
}

// read parses the files of a package that CodinGame's Go would build.
func (p *program) read(importPath string) ([]*sourceFile, error) {
	dir := strings.TrimPrefix(importPath, modulePrefix)
	names, _ := fs.Glob(p.sources, dir+"/*.go")
	if len(names) == 0 {
		return nil, fmt.Errorf("a submission cannot import %s: it may use only the standard library, agents, env and models/nn", importPath)
	}
	codinGame := gobuild.Context{
		GOOS: "linux", GOARCH: "amd64", Compiler: "gc", ReleaseTags: gobuild.Default.ReleaseTags[:18], JoinPath: path.Join,
		OpenFile: func(name string) (io.ReadCloser, error) { return p.sources.Open(name) },
	}
	var files []*sourceFile
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		if match, err := codinGame.MatchFile(dir, path.Base(name)); err == nil && !match {
			continue
		}
		text, err := fs.ReadFile(p.sources, name)
		if err != nil {
			return nil, err
		}
		file, err := p.parse(name, text)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (p *program) parse(name string, text []byte) (*sourceFile, error) {
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	syntax, err := parser.ParseFile(p.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	return &sourceFile{syntax, text}, err
}

func (p *program) check(importPath string, files []*sourceFile) *types.Package {
	var syntax []*ast.File
	for _, file := range files {
		syntax = append(syntax, file.File)
	}
	// The compiler has passed this source, so errors come only from the missing standard library.
	config := types.Config{Importer: p, Error: func(error) {}}
	pkg, _ := config.Check(importPath, p.fset, syntax, p.info)
	for _, file := range syntax {
		for _, decl := range file.Decls {
			p.resolveSkipped(pkg, decl)
		}
	}
	p.packages = append(p.packages, &sourcePackage{pkg, files})
	return pkg
}

// resolveSkipped looks up the names that the checker gave up on, such as T in pool.Get().(T).
func (p *program) resolveSkipped(pkg *types.Package, root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.KeyValueExpr:
			if _, mayBeField := n.Key.(*ast.Ident); mayBeField {
				p.resolveSkipped(pkg, n.Value)
				return false
			}
		case *ast.SelectorExpr:
			p.resolveSkipped(pkg, n.X)
			if imported := p.qualifier(n); imported != nil && p.info.Uses[n.Sel] == nil {
				p.info.Uses[n.Sel] = imported.Imported().Scope().Lookup(n.Sel.Name)
			}
			return false
		case *ast.Ident:
			if _, defines := p.info.Defs[n]; !defines && p.info.Uses[n] == nil {
				_, p.info.Uses[n] = pkg.Scope().Innermost(n.Pos()).LookupParent(n.Name, n.Pos())
			}
		}
		return true
	})
}

// qualifier returns the import that a selector such as hex.Cell starts with, or nil.
func (p *program) qualifier(selector *ast.SelectorExpr) *types.PkgName {
	name, _ := selector.X.(*ast.Ident)
	imported, _ := p.info.Uses[name].(*types.PkgName)
	return imported
}
