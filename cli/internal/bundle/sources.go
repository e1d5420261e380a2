package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/version"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/internal/bom"
)

// sources is all the code that a submission may draw on.
type sources []catalog.Source

// withLibrary adds Broadside's own source to a game's and an agent's.
func withLibrary(lists ...[]catalog.Source) sources {
	return append(slices.Concat(lists...), catalog.Source{ImportPath: broadside.Module, Files: broadside.Sources()})
}

func within(importPath, root string) bool { return strings.HasPrefix(importPath+"/", root+"/") }

// cover reports whether a package belongs in one of the user's Sources.
func (s sources) cover(importPath string) bool {
	return slices.ContainsFunc(s[:len(s)-1], func(source catalog.Source) bool { return within(importPath, source.ImportPath) })
}

type sourceFile struct {
	*ast.File
	text     []byte
	language string // the release whose rules it follows in its module, or "" if that is unknown
}

// read parses the files of a package that the running program was built from. It returns none if no Source has any.
func (s sources) read(fset *token.FileSet, importPath string) ([]*sourceFile, error) {
	for _, source := range s {
		if !within(importPath, source.ImportPath) || isTool(importPath) {
			continue
		}
		dir := path.Clean("." + strings.TrimPrefix(importPath, source.ImportPath))
		if files, err := readFolder(fset, source.Files, dir); files != nil || err != nil {
			for _, file := range files {
				file.language = cmp.Or(file.language, languageOf(source))
			}
			return files, err
		}
	}
	return nil, nil
}

// isTool reports whether a package is among Broadside's sources, but is for no submission.
func isTool(importPath string) bool {
	return slices.ContainsFunc([]string{"/catalog", "/env/gym", "/env/envtest"}, func(folder string) bool {
		return within(importPath, broadside.Module+folder)
	})
}

func readFolder(fset *token.FileSet, files fs.FS, dir string) (parsed []*sourceFile, err error) {
	context := hostContext(files)
	entries, _ := fs.ReadDir(files, dir) // a missing folder has no files
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if match, err := context.MatchFile(dir, entry.Name()); err == nil && !match {
			continue
		}
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		if IsExport(text) { // "//go:embed *.go" takes in the submission that lies beside main.go
			continue
		}
		file, err := parse(fset, name, text)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, file)
	}
	return parsed, nil
}

func parse(fset *token.FileSet, name string, text []byte) (*sourceFile, error) {
	text = plainText(text)
	syntax, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	file := &sourceFile{File: syntax, text: text, language: version.Lang(syntax.GoVersion)}
	syntax.GoVersion = "" // a build constraint would raise the language version
	return file, nil
}

// plainText undoes what Windows editors add.
func plainText(text []byte) []byte {
	return bytes.ReplaceAll(bom.Decode(text), []byte("\r\n"), []byte("\n"))
}

// locate returns the import path of the package that declares a name. At run time
// a program's main package is called just "main", wherever its source lies.
func (s sources) locate(importPath, name string) string {
	if importPath != "main" {
		return importPath
	}
	var found []string
	s.eachMain(func(importPath string, files []*sourceFile) {
		if slices.ContainsFunc(files, func(f *sourceFile) bool { return f.declares(name) }) {
			found = append(found, importPath)
		}
	})
	return cmp.Or(append(found, importPath)...)
}

// eachMain visits the user's main packages.
func (s sources) eachMain(visit func(importPath string, files []*sourceFile)) {
	for _, source := range s[:max(len(s)-1, 0)] {
		_ = fs.WalkDir(source.Files, ".", func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil
			}
			if files, _ := readFolder(token.NewFileSet(), source.Files, dir); files != nil && files[0].Name.Name == "main" {
				visit(path.Join(source.ImportPath, dir), files)
			}
			return nil
		})
	}
}

func (f *sourceFile) declares(name string) bool {
	return slices.ContainsFunc(f.Decls, func(decl ast.Decl) bool {
		if function, ok := decl.(*ast.FuncDecl); ok {
			return function.Recv == nil && function.Name.Name == name
		}
		group, ok := decl.(*ast.GenDecl)
		return ok && slices.ContainsFunc(group.Specs, func(spec ast.Spec) bool {
			named, ok := spec.(*ast.TypeSpec)
			return ok && named.Name.Name == name
		})
	})
}

// explainMissing says why a package cannot go into a submission, and what to do about it.
func (s sources) explainMissing(importPath string, byEntry bool) string {
	own := s[:len(s)-1]
	host, _, _ := strings.Cut(importPath, "/")
	i := slices.IndexFunc(own, func(source catalog.Source) bool { return within(importPath, source.ImportPath) })
	switch {
	case i >= 0:
		return fmt.Sprintf("the Source %s has no Go files for %s: add that folder to its //go:embed line",
			own[i].ImportPath, importPath)
	case byEntry:
		text := fmt.Sprintf("the source of package %s is missing: embed the module's files with //go:embed *.go */*.go, "+
			"and give them to the catalog's Game or Agent as Sources, with the module's path as ImportPath", importPath)
		for _, source := range own {
			text += fmt.Sprintf("; there is a Source for %s", source.ImportPath)
		}
		return text
	case within(importPath, broadside.Module):
		return fmt.Sprintf("a submission cannot import %s: of Broadside it may use only env, agents and models/nn",
			importPath)
	case importPath == "C":
		return "a submission cannot use cgo"
	case !strings.Contains(host, "."):
		return fmt.Sprintf("CodinGame's Go 1.18 has no package %s: do without it or, if it is yours, add it to Sources",
			importPath)
	}
	return fmt.Sprintf("a submission cannot import %s: CodinGame has only the standard library of Go 1.18, "+
		"so do without it, or add its source to Sources", importPath)
}
