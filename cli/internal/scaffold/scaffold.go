// Package scaffold writes a new Go module for a user's game or agent. Its code
// is a copy of real source under new names: the starter's (starter.go) or a
// built-in one's (copy.go). Only what surrounds that comes from templates.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/internal/setting"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

// Module is a new module's files, by their paths in it.
type Module map[string][]byte

// plan is what the templates are told.
type plan struct {
	Name, Path string // the module's folder and its path
	Broadside  string // the library's module path
	From       string // the built-in game
	Entry      string // the function of package catalog that returns it
	Agent      string // the built-in agent that a new one starts from
	Players    int
}

func newPlan(name string) plan {
	return plan{Name: name, Path: "example.com/" + name, Broadside: broadside.Module}
}

// from returns the plan for a module that draws on a built-in game.
func (p plan) from(game catalog.Game) (_ plan, err error) {
	p.From, p.Players = game.Spec.Name, game.Spec.Players
	p.Entry, err = entryFunction(p.From)
	return p, err
}

func builtinNames() (names []string) {
	for _, game := range catalog.Builtin() {
		names = append(names, game.Spec.Name)
	}
	return names
}

// NameError is a name that a new module cannot have.
type NameError struct{ Name, Reason string }

func (e *NameError) Error() string { return fmt.Sprintf("the name %.50q %s", e.Name, e.Reason) }

var plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,39}$`)

func (p plan) checkName(taken []string) error {
	_, major, _ := module.SplitPathVersion(p.Path)
	switch {
	case !plainName.MatchString(p.Name):
		return &NameError{p.Name, "must start with a letter, and have only up to 40 letters, digits, - and _"}
	case slices.Contains(taken, setting.Spelled(p.Name, taken)):
		return &NameError{p.Name, "is taken: choose one other than " + strings.Join(taken, ", ")}
	case major != "" || module.CheckPath(p.Path) != nil:
		return &NameError{p.Name, "cannot end a Go module's path: choose another"}
	}
	return nil
}

// Game returns a module whose game is a copy of a built-in one. It requires that version of Broadside.
func Game(name string, from catalog.Game, version string) (Module, error) {
	p, err := newPlan(name).from(from)
	if err != nil {
		return nil, err
	}
	if err := p.checkName(builtinNames()); err != nil {
		return nil, err
	}
	c := newCopier(p, broadside.Module+"/env/"+p.From, rulesFolder)
	if err := c.copyEntry("game.go"); err != nil {
		return nil, err
	}
	return c.module, p.surround(c.module, version, map[string]string{
		"main.go": "game-main", "main_test.go": "game-test", rulesFolder + "/rules_test.go": "rules-test",
		"README.md": "game-readme",
	})
}

// Agent returns a module whose agent is a copy of the first of a built-in game's, which is its simplest.
func Agent(name string, game catalog.Game, version string) (Module, error) {
	p, err := newPlan(name).from(game)
	if err != nil {
		return nil, err
	}
	taken := []string{"builtin", "none"}
	for _, agent := range game.Agents {
		taken = append(taken, agent.Name)
	}
	if err := p.checkName(taken); err != nil {
		return nil, err
	}
	p.Agent = game.Agents[0].Name
	constructor := runtime.FuncForPC(reflect.ValueOf(game.Agents[0].New).Pointer()).Name()
	c := newCopier(p, strings.TrimSuffix(constructor, ".New"), agentFolder)
	if _, err := c.copyPackage(c.root); err != nil {
		return nil, err
	}
	return c.module, p.surround(c.module, version, map[string]string{
		"main.go": "agent-main", "main_test.go": "agent-test", "README.md": "agent-readme",
	})
}

// surround adds go.mod, .gitignore and the files that the given templates make.
func (p plan) surround(m Module, version string, made map[string]string) (err error) {
	for _, name := range append(slices.Collect(maps.Keys(m)), "runs/", "vendor/") {
		if folder, _, ok := strings.Cut(name, "/"); ok && strings.EqualFold(folder, p.Name) {
			return &NameError{p.Name, "is that of a folder in the module, so go build could not write the program"}
		}
	}
	made[".gitignore"] = "gitignore"
	for name, source := range made {
		var text strings.Builder
		if err := templates.ExecuteTemplate(&text, source+".tmpl", p); err != nil {
			return err
		}
		m[name] = []byte(text.String())
		if path.Ext(name) == ".go" {
			if m[name], err = format.Source(m[name]); err != nil {
				return err
			}
		}
	}
	m["go.mod"], err = p.goMod(version)
	return err
}

// movingGC must be as new as in Broadside's own go.mod, or gorgonia panics at start-up.
const movingGC = "go4.org/unsafe/assume-no-moving-gc"

func (p plan) goMod(version string) ([]byte, error) {
	text, _ := fs.ReadFile(broadside.Sources(), "go.mod")
	own, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		return nil, err
	}
	file := new(modfile.File)
	err = errors.Join(file.AddModuleStmt(p.Path), file.AddGoStmt(own.Go.Version))
	file.AddNewRequire(broadside.Module, version, false)
	for _, required := range own.Require {
		if required.Mod.Path == movingGC {
			file.AddNewRequire(movingGC, required.Mod.Version, true)
		}
	}
	return modfile.Format(file.Syntax), err
}
