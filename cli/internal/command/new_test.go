package command

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
)

func callNew(t *testing.T, args ...string) (status int, output string) {
	var out strings.Builder
	return run(t.Context(), catalog.Builtin(), append([]string{"new"}, args...), nil, &out, &out), out.String()
}

func TestNewRefusesAndWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("full", 0o777), os.WriteFile("full/.notes", nil, 0o666),
		os.WriteFile("file", nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"game", exitUsage, "missing argument"},
		{"bot mine", exitUsage, "want game or agent"},
		{"game mine -from chess", exitUsage, `unknown game "chess"`},
		{"agent mine -game chess", exitUsage, `unknown game "chess"`},
		{"game mine -game uttt", exitUsage, "-game is for a new agent"},
		{"agent mine -from uttt", exitUsage, "-from is for a new game"},
		{"game ../up", exitUsage, "must start with a letter"},
		{"game 2048", exitUsage, "must start with a letter"},
		{"agent a,b", exitUsage, "must start with a letter"},
		{"game Shadows", exitUsage, "is taken"},
		{"agent rule", exitUsage, "is taken"},
		{"agent builtin", exitUsage, "is taken"},
		{"game rules", exitUsage, "a folder in the module"},
		{"game greedy", exitUsage, "a folder in the module"},
		{"game v2", exitUsage, "Go module's path"},
		{"game nul", exitUsage, "Go module's path"},
		{"game full", exitFailure, "not an empty folder"},
		{"agent file", exitFailure, "not an empty folder"},
	} {
		if status, output := callNew(t, strings.Fields(c.args)...); status != c.status ||
			!strings.Contains(output, c.want) {
			t.Errorf("%s: exit %d, %q", c.args, status, output)
		}
	}
	top, _ := filepath.Glob("*")
	if below, _ := filepath.Glob("*/*"); len(top) != 2 || len(below) != 1 {
		t.Errorf("the folder now holds %v and %v", top, below)
	}
}

func TestNewHasItsDefaultsAndTakesAnEmptyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("game-1", 0o777); err != nil {
		t.Fatal(err)
	}
	for kind, want := range map[string]string{"game": "Two teams of miners", "agent": "An agent for `caribbean`"} {
		status, output := callNew(t, kind, kind+"-1")
		if readme, _ := os.ReadFile(kind + "-1/README.md"); status != 0 || !strings.Contains(string(readme), want) {
			t.Errorf("%s: exit %d, %q, and the README\n%s", kind, status, output, readme)
		}
	}
	t.Chdir("game-1")
	if status, output := callNew(t, "agent", "inner"); status != exitFailure || !strings.Contains(output, "go:embed") {
		t.Errorf("inside a new module: exit %d, %q", status, output)
	}
}
