// Package go118 knows the standard library of CodinGame's Go, so that code can
// be type-checked against it on a machine with no Go at all.
//
// api.txt.gz lists each package's declarations for linux/amd64, without bodies
// or comments. This package's test writes it from a Go 1.18 installation:
//
//	BROADSIDE_GO118=path/to/go go test ./cli/internal/bundle/go118 -update
package go118

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"strings"
	"sync"
)

//go:embed api.txt.gz
var compressed []byte

// separator comes before each package's path, which has a line to itself.
const separator = "\n-- "

var declarations = sync.OnceValue(func() map[string]string {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		panic(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		panic(err)
	}
	all := map[string]string{}
	for _, section := range strings.Split(string(text), separator)[1:] {
		path, source, _ := strings.Cut(section, "\n")
		all[path] = source
	}
	return all
})

// Has reports whether a program can import a package.
func Has(path string) bool {
	return path == "unsafe" || declarations()[path] != "" && !strings.Contains(path, "internal")
}

// Library is a types.Importer. It is not safe for concurrent use.
type Library struct {
	fset     *token.FileSet
	packages map[string]*types.Package
}

// NewLibrary returns a Library whose positions are in fset.
func NewLibrary(fset *token.FileSet) *Library {
	return &Library{fset, map[string]*types.Package{"unsafe": types.Unsafe}}
}

// Import returns a package of the standard library.
func (l *Library) Import(path string) (*types.Package, error) {
	if pkg := l.packages[path]; pkg != nil {
		return pkg, nil
	}
	source, found := declarations()[path]
	if !found {
		return nil, fmt.Errorf("there is no package %s in Go 1.18", path)
	}
	file, err := parser.ParseFile(l.fset, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: l, IgnoreFuncBodies: true}
	l.packages[path], err = config.Check(path, l.fset, []*ast.File{file}, nil)
	return l.packages[path], err
}
