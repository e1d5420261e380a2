package go118

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/build"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write api.txt.gz")

func TestTheListIsThatOfARealGo118(t *testing.T) {
	program := os.Getenv("BROADSIDE_GO118")
	if program == "" {
		t.Skip("BROADSIDE_GO118 is not set")
	}
	list := exec.Command(program, "list", "-f", "{{.Root}}\n{{.ImportPath}}", "std")
	list.Dir, list.Env = t.TempDir(), append(os.Environ(), "GOROOT=", "GOFLAGS=", "GOOS=linux", "GOARCH=amd64",
		"CGO_ENABLED=0")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	installed := &installation{lines[0], token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}}
	w := writer{seen: map[types.Object]bool{}, lines: map[*types.Package][]string{}}
	for i := 1; i < len(lines); i += 2 {
		if path := lines[i]; path != "unsafe" && !strings.Contains(path, "internal") &&
			!strings.HasPrefix(path, "vendor/") {
			pkg, err := installed.Import(path)
			if err != nil {
				t.Fatal(err)
			}
			w.writePackage(pkg)
		}
	}
	want := w.sources()
	if *update {
		save(t, want)
	} else if !maps.Equal(declarations(), want) {
		t.Errorf("api.txt.gz differs from the library in %s", installed.root)
	}
}

func save(t *testing.T, sources map[string]string) {
	var file bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		_, _ = fmt.Fprintf(zipped, "%s%s\n%s", separator, path, sources[path])
	}
	if err := errors.Join(zipped.Close(), os.WriteFile("api.txt.gz", file.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// installation imports packages from the source in a GOROOT.
type installation struct {
	root     string
	fset     *token.FileSet
	packages map[string]*types.Package
}

func (in *installation) Import(path string) (*types.Package, error) {
	if pkg := in.packages[path]; pkg != nil {
		return pkg, nil
	}
	dir := filepath.Join(in.root, "src", path)
	if strings.HasPrefix(path, "golang.org/") {
		dir = filepath.Join(in.root, "src", "vendor", path)
	}
	linux := build.Context{GOOS: "linux", GOARCH: "amd64", Compiler: "gc", ReleaseTags: build.Default.ReleaseTags[:18]}
	listed, err := linux.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(in.fset, filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// The errors are about the runtime's insides, which need more than go/types to build.
	config := types.Config{Importer: in, IgnoreFuncBodies: true, Error: func(error) {}}
	in.packages[path], _ = config.Check(path, in.fset, files, nil)
	return in.packages[path], nil
}

// writer spells out exported declarations, and the unexported types that they mention.
type writer struct {
	seen  map[types.Object]bool
	lines map[*types.Package][]string
}

func (w *writer) sources() map[string]string {
	all := map[string]string{}
	for pkg, lines := range w.lines {
		// Sorting by "import" first puts the imports where Go wants them.
		slices.SortFunc(lines, func(a, b string) int {
			return strings.Compare(strings.TrimPrefix(a, "import"), strings.TrimPrefix(b, "import"))
		})
		all[pkg.Path()] = "package " + pkg.Name() + "\n" + strings.Join(slices.Compact(lines), "\n")
	}
	return all
}

func (w *writer) writePackage(pkg *types.Package) {
	w.lines[pkg] = append(w.lines[pkg], nil...)
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			w.write(pkg.Scope().Lookup(name))
		}
	}
}

func (w *writer) write(object types.Object) {
	pkg, name := object.Pkg(), object.Name()
	if pkg == nil || w.seen[object] {
		return
	}
	w.seen[object] = true
	var line string
	switch o := object.(type) {
	case *types.Const:
		line = "const " + name + w.constant(o)
	case *types.Var:
		line = "var " + name + " " + w.spell(pkg, o.Type())
	case *types.Func:
		line = "func " + name + strings.TrimPrefix(w.spell(pkg, o.Type()), "func")
	case *types.TypeName:
		line = "type " + name + " " + w.definition(o)
	}
	w.lines[pkg] = append(w.lines[pkg], line)
}

func (w *writer) constant(c *types.Const) string {
	value := c.Val().ExactString()
	if c.Val().Kind() == constant.Float {
		nearest, _ := constant.Float64Val(c.Val())
		value = strconv.FormatFloat(nearest, 'e', -1, 64)
	} else if c.Type() == types.Typ[types.UntypedRune] {
		value = `'\x00'+` + value
	}
	if basic, ok := c.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
		return " = " + value
	}
	return " " + w.spell(c.Pkg(), c.Type()) + " = " + value
}

func (w *writer) definition(name *types.TypeName) string {
	pkg := name.Pkg()
	if name.IsAlias() {
		return "= " + w.spell(pkg, types.Unalias(name.Type()))
	}
	underlying := name.Type().Underlying()
	if whole, ok := underlying.(*types.Struct); ok {
		underlying = visiblePart(whole)
	}
	text := w.spell(pkg, underlying)
	for method := range name.Type().(*types.Named).Methods() {
		if method.Exported() || sealsAnInterface(method) {
			receiver := w.spell(pkg, method.Signature().Recv().Type())
			text += "\nfunc (" + receiver + ") " + method.Name() + strings.TrimPrefix(w.spell(pkg, method.Type()), "func")
		}
	}
	return text
}

// visiblePart stands one blank field in for the unexported ones, and keeps whether the struct is comparable.
func visiblePart(whole *types.Struct) *types.Struct {
	var fields []*types.Var
	for field := range whole.Fields() {
		if field.Exported() || field.Embedded() {
			fields = append(fields, field)
		}
	}
	if len(fields) < whole.NumFields() {
		var hidden types.Type = types.Typ[types.Int]
		if !types.Comparable(whole) {
			hidden = types.NewSlice(hidden)
		}
		fields = append(fields, types.NewField(token.NoPos, nil, "_", hidden, false))
	}
	return types.NewStruct(fields, nil)
}

func sealsAnInterface(method *types.Func) bool {
	scope := method.Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		t := scope.Lookup(name).Type()
		if !token.IsExported(name) || !types.IsInterface(t) {
			return false
		}
		found, _, _ := types.LookupFieldOrMethod(t, false, method.Pkg(), method.Name())
		return found != nil
	})
}

// spell writes a type as it reads in a package, and sees to the imports and types that it needs.
func (w *writer) spell(in *types.Package, t types.Type) string {
	w.writeMentioned(t)
	return types.TypeString(t, func(other *types.Package) string {
		if other == in {
			return ""
		}
		name := "_" + strings.NewReplacer("/", "_", ".", "_").Replace(other.Path())
		w.lines[in] = append(w.lines[in], fmt.Sprintf("import %s %q", name, other.Path()))
		return name
	})
}

func (w *writer) writeMentioned(t types.Type) {
	switch t := t.(type) {
	case interface{ Obj() *types.TypeName }:
		w.write(t.Obj())
	case *types.Map:
		w.writeMentioned(t.Key())
		w.writeMentioned(t.Elem())
	case interface{ Elem() types.Type }:
		w.writeMentioned(t.Elem())
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			w.writeMentioned(v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			w.writeMentioned(field.Type())
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			w.writeMentioned(method.Type())
		}
		for embedded := range t.EmbeddedTypes() {
			w.writeMentioned(embedded)
		}
	}
}
