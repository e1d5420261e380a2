package scaffold

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/catalog"
)

func TestEveryCopyCompiles(t *testing.T) {
	kinds := map[string]func(string, catalog.Game, string) (Module, error){"game": Game, "agent": Agent}
	for _, game := range catalog.Builtin() {
		for kind, generate := range kinds {
			t.Run(kind+"/"+game.Spec.Name, func(t *testing.T) {
				module, err := generate("My-bot_2", game, "v1.2.3")
				if err != nil {
					t.Fatal(err)
				}
				checkContents(t, module, kind, game.Spec.Name)
				compile(t, module)
			})
		}
	}
}

func TestTheStarterIsShortAndItsOwn(t *testing.T) {
	module, err := Starter("My-bot_2", "v1.2.3")
	if err != nil {
		t.Fatal(err)
	}
	lines := 0
	for name, text := range module {
		if bytes.Contains(text, []byte(starterName)) {
			t.Errorf("%s still speaks of the starter", name)
		}
		if ext := filepath.Ext(name); ext == ".js" || ext == ".go" && !strings.HasSuffix(name, "_test.go") {
			lines += bytes.Count(text, []byte("\n"))
		}
	}
	if lines > 450 {
		t.Errorf("it has %d lines of code", lines)
	}
	compile(t, module)
}

// compile only compiles. .ci/modules goes on to test, train and export.
func compile(t *testing.T, module Module) {
	if text := string(module["go.mod"]); !strings.Contains(text, broadside.Module+" v1.2.3\n") ||
		!strings.Contains(text, movingGC) {
		t.Errorf("go.mod is\n%s", text)
	}
	// Broadside's own requirements stand in for "go mod tidy", which needs the network.
	checkout, _ := filepath.Abs("../../..")
	own, err := os.ReadFile(filepath.Join(checkout, "go.mod"))
	if err != nil {
		t.Fatal(err)
	}
	module["go.sum"], _ = os.ReadFile(filepath.Join(checkout, "go.sum"))
	renamed := bytes.Replace(own, []byte(broadside.Module), []byte("example.com/My-bot_2"), 1)
	module["go.mod"] = fmt.Appendf(renamed, "require %[1]s v1.2.3\nreplace %[1]s => %q\n", broadside.Module, checkout)
	list := exec.Command("go", "list", "-export", "-test", "./...") // without the cost of linking
	list.Dir, list.Env = t.TempDir(), append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=")
	if err := module.Write(list.Dir); err != nil {
		t.Fatal(err)
	}
	if output, err := list.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func checkContents(t *testing.T, module Module, kind, from string) {
	var code string
	for name, text := range module {
		if strings.HasSuffix(name, ".go") {
			code += string(text)
		}
	}
	original := broadside.Module + "/env/" + from + `"`
	if kind == "agent" && (!strings.Contains(code, original) || strings.Contains(code, "agents.Budget")) {
		t.Error("the agent should read the game's own state, and watch no clock")
	}
	if kind == "game" && (strings.Contains(code, original) || strings.Contains(code, `"`+from) ||
		!strings.Contains(code, `"My-bot_2/`)) {
		t.Errorf("the copy is still tied to %s", from)
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	clash := Module{"a/b/c": nil, "d": nil, "d/e": nil}
	if clash.Write(filepath.Join(dir, "new")) == nil {
		t.Fatal("a file and a folder of one name were written")
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestVersion(t *testing.T) {
	const pseudo = "v0.0.0-20260102030405-0123456789ab"
	for version, want := range map[string]string{"v1.2.0": "v1.2.0", pseudo + "+dirty": pseudo, "(devel)": NoVersion} {
		library := debug.Module{Path: broadside.Module, Version: version}
		user := debug.Module{Path: "example.com/mine", Version: "v9.0.0"}
		for _, build := range []*debug.BuildInfo{{Main: library}, {Main: user, Deps: []*debug.Module{&library}}} {
			if got := Version(build, true); got != want {
				t.Errorf("%s gives %s, want %s", version, got, want)
			}
		}
	}
}
