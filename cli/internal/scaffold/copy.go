package scaffold

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/broadside/broadside"
)

// The folders of a new module. Their packages' names are used for nothing else in the code that is copied.
const (
	rulesFolder = "rules"
	viewFolder  = "view"
	agentFolder = "agent"
)

// copier copies a root package into a module, with those that cannot stay behind:
// the internal ones, and the ones that import the root.
type copier struct {
	plan
	root   string
	module Module
	folder map[string]string // in the module, by import path; "" for a package that stays
	copied map[string]bool
}

func newCopier(p plan, root, folder string) *copier {
	return &copier{
		plan: p, root: root, module: Module{}, folder: map[string]string{root: folder}, copied: map[string]bool{},
	}
}

// file is one of Broadside's Go files, with the edits that are to be made to it.
type file struct {
	*ast.File
	text  []byte
	edits []edit
}

type edit struct {
	start, end token.Pos
	text       string
}

func readFile(name string) (*file, error) {
	text, err := fs.ReadFile(broadside.Sources(), name)
	if err != nil {
		return nil, err
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
	return &file{File: syntax, text: text}, err
}

func (f *file) replace(node ast.Node, text string) {
	f.edits = append(f.edits, edit{node.Pos(), node.End(), text})
}

func (f *file) edited() ([]byte, error) {
	slices.SortStableFunc(f.edits, func(a, b edit) int { return int(a.start - b.start) })
	var text []byte
	at := f.FileStart
	for _, e := range f.edits {
		if e.start >= at { // else it is inside another
			text, at = append(append(text, f.text[at-f.FileStart:e.start-f.FileStart]...), e.text...), e.end
		}
	}
	return format.Source(append(text, f.text[at-f.FileStart:]...))
}

func importPath(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value)
	return text
}

// listFiles returns the paths of the files in a package's folder, without its tests.
func listFiles(dir string) (names []string) {
	entries, _ := fs.ReadDir(broadside.Sources(), dir)
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasSuffix(entry.Name(), "_test.go") {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

// copyPackage copies a package if it must, and returns its folder in the module, or "".
func (c *copier) copyPackage(imported string) (folder string, err error) {
	dir, ours := strings.CutPrefix(imported, broadside.Module+"/")
	if !ours || c.copied[imported] {
		return c.folder[imported], nil
	}
	c.copied[imported] = true
	moves := imported == c.root || strings.Contains(imported, "/internal/")
	files := map[string]*file{}
	for _, name := range listFiles(dir) {
		if path.Ext(name) != ".go" {
			continue
		}
		if files[name], err = readFile(name); err != nil {
			return "", err
		}
		if err := c.copyImports(files[name]); err != nil {
			return "", err
		}
		moves = moves || len(files[name].edits) > 0
	}
	switch {
	case !moves:
		return "", nil
	case strings.HasPrefix(dir, "catalog/"):
		c.folder[imported] = viewFolder
	case imported != c.root:
		c.folder[imported] = path.Base(dir)
	}
	folder = c.folder[imported]
	for _, name := range listFiles(dir) {
		text, err := fs.ReadFile(broadside.Sources(), name)
		if f := files[name]; f != nil {
			c.rename(f, path.Base(folder))
			text, err = f.edited()
		}
		if err != nil {
			return "", fmt.Errorf("copying %s: %w", name, err)
		}
		c.module[path.Join(folder, path.Base(name))] = text
	}
	return folder, nil
}

// copyImports copies what a file imports, and points the file at the copies.
func (c *copier) copyImports(f *file) error {
	for _, spec := range f.Imports {
		folder, err := c.copyPackage(importPath(spec))
		if err != nil {
			return err
		} else if folder == "" {
			continue
		}
		f.replace(spec.Path, strconv.Quote(c.Path+"/"+folder))
		for node := range ast.Preorder(f.File) {
			if selector, ok := node.(*ast.SelectorExpr); ok && isName(selector.X, path.Base(importPath(spec))) {
				f.replace(selector.X, path.Base(folder))
			}
		}
	}
	return nil
}

func isName(expr ast.Expr, name string) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == name
}

// rename gives a file its package's new name and, in a new game, the game's.
func (c *copier) rename(f *file, packageName string) {
	f.replace(f.Name, packageName)
	if f.Doc != nil {
		opening := f.Doc.List[0]
		f.replace(opening, strings.Replace(opening.Text, "Package "+f.Name.Name, "Package "+packageName, 1))
	}
	if c.Agent != "" {
		return
	}
	for node := range ast.Preorder(f.File) {
		switch n := node.(type) {
		case *ast.KeyValueExpr:
			if isName(n.Key, "Title") {
				f.replace(n.Value, strconv.Quote(c.Name))
			}
		case *ast.BasicLit:
			c.renameIn(f, n)
		}
	}
}

// renameIn replaces the game's name in "shadows" or "shadows/1", alone or inside a raw string.
func (c *copier) renameIn(f *file, literal *ast.BasicLit) {
	names := strings.NewReplacer(`"`+c.From+`"`, `"`+c.Name+`"`, `"`+c.From+`/`, `"`+c.Name+`/`)
	if text := names.Replace(literal.Value); text != literal.Value {
		f.replace(literal, text)
	}
}

func entryFile(game string) string { return "catalog/" + game + ".go" }

// entryFunction is the name of the function that returns a built-in game's catalog entry.
func entryFunction(game string) (string, error) {
	f, err := readFile(entryFile(game))
	if err != nil {
		return "", err
	}
	for _, decl := range f.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && strings.EqualFold(function.Name.Name, game) {
			return function.Name.Name, nil
		}
	}
	return "", fmt.Errorf("%s has no function for %s", entryFile(game), game)
}

// copyEntry moves the game's catalog entry into package main, with Sources and without the built-in models.
func (c *copier) copyEntry(name string) error {
	f, err := readFile(entryFile(c.From))
	if err != nil {
		return err
	}
	if err := c.copyImports(f); err != nil {
		return err
	}
	inCatalog, err := exportedNames("catalog")
	if err != nil {
		return err
	}
	f.replace(f.Name, "main")
	last := f.Imports[len(f.Imports)-1]
	f.edits = append(f.edits, edit{last.End(), last.End(), "\n" + strconv.Quote(broadside.Module+"/catalog")})
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Name.Name == c.Entry {
				f.replace(n.Doc, "// game is what "+c.Name+" brings to the commands.")
				f.replace(n.Name, "game")
			}
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		case *ast.KeyValueExpr:
			if isName(n.Key, "Models") {
				f.edits = append(f.edits, edit{n.Pos(), n.End() + token.Pos(len(",\n")), ""})
			} else if isName(n.Key, "Spec") {
				f.edits = append(f.edits, edit{n.End(), n.End(), ",\nSources: sources"})
			} else if key, ok := n.Key.(*ast.BasicLit); ok {
				c.renameIn(f, key)
			}
			ast.Inspect(n.Value, visit)
			return false
		case *ast.BasicLit:
			c.renameIn(f, n)
		case *ast.Ident:
			if inCatalog[n.Name] {
				f.replace(n, "catalog."+n.Name)
			}
		}
		return true
	}
	ast.Inspect(f.File, visit)
	c.module[name], err = f.edited()
	return err
}

// exportedNames returns the functions and types that a package exports.
func exportedNames(dir string) (map[string]bool, error) {
	names := map[string]bool{}
	for _, name := range listFiles(dir) {
		if path.Ext(name) != ".go" {
			continue
		}
		f, err := readFile(name)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(f.File) {
			if function, ok := node.(*ast.FuncDecl); ok && function.Recv == nil {
				names[function.Name.Name] = function.Name.IsExported()
			} else if declared, ok := node.(*ast.TypeSpec); ok {
				names[declared.Name.Name] = declared.Name.IsExported()
			}
		}
	}
	return names, nil
}
