package series

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/internal/arena"
)

func needTool(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skipf("needs %s", name)
	}
}

func fileOf(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// firstAnswer asks a player for one line.
func firstAnswer(t *testing.T, text string) ([]string, error) {
	t.Helper()
	bot := matchOf(t, caribbean, 1, text).Players[0].NewProcess()
	defer bot.Close()
	return bot.Ask(t.Context(), oneShip, 1, time.Minute)
}

func TestOnLinuxABotNeedNotFlush(t *testing.T) {
	needTool(t, "gcc")
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux")
	}
	source := fileOf(t, "bot.c", `#include <stdio.h>
int main(void) { char line[99]; while (fgets(line, 99, stdin)) printf("got\t%s", line); }`)
	if output, err := exec.Command("gcc", "-o", source+".exe", source).CombinedOutput(); err != nil {
		t.Skipf("gcc does not work: %s", output)
	}
	if lines, err := firstAnswer(t, "exec:"+source+".exe"); err != nil || lines[0] != "got\t1" {
		t.Errorf("got %q and %v", lines, err)
	}
}

func TestABotThatWritesNothingIsToldToFlush(t *testing.T) {
	words, err := program.Split(bottest.Command(t, "mute"))
	if err != nil {
		t.Fatal(err)
	}
	bot := &Process{Command: words}
	defer bot.Close()
	_, err = bot.Ask(t.Context(), oneShip, 1, 50*time.Millisecond)
	wantError(t, err, "flush stdout")
}

func TestJavaScriptHasCodinGamesGlobals(t *testing.T) {
	needTool(t, "node")
	path := fileOf(t, "my bot.JS", "\ufefffor (;;) {\r\nconst [a, b] = [readline(), readline()];\r\n"+
		"printErr('x'.repeat(200000)); print(a, [1, 2], '%d'); console.log(+b, 'é');\r\n}\r\n")
	beside := filepath.Join(filepath.Dir(path), "package.json")
	if err := os.WriteFile(beside, []byte(`{"type":"module"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	bot := matchOf(t, caribbean, 1, path).Players[0].NewProcess()
	defer bot.Close()
	if err := os.Remove(path); err != nil { // it plays from a copy
		t.Fatal(err)
	}
	for range 3 {
		lines, err := bot.Ask(t.Context(), oneShip, 2, time.Minute)
		if !slices.Equal(lines, []string{"1 1,2 %d", "0 é"}) {
			t.Fatalf("got %q and %v", lines, err)
		}
	}
}

func TestNodesErrorsAreExplained(t *testing.T) {
	needTool(t, "node")
	_, err := NewPlayer(t.Context(), caribbean, fileOf(t, "a.js", "\nlet let;\n"), nil)
	wantError(t, err, "a.js does not build: line 2: SyntaxError")
	_, err = firstAnswer(t, fileOf(t, "b.js", "readline().sail();\n"))
	wantError(t, err, `its stderr says "TypeError: readline(...).sail is not a function"`)
	_, err = firstAnswer(t, `exec:node "`+fileOf(t, "c.js", "readline();\n")+`"`)
	wantError(t, err, "name the .js file alone")
}

func TestATerminalDoesNotColourAnswers(t *testing.T) {
	needTool(t, "node")
	t.Setenv("TERM", "xterm-256color")
	if lines, err := firstAnswer(t, `exec:node -e "console.log(4, 4)"`); !slices.Equal(lines, []string{"4 4"}) {
		t.Errorf("got %q and %v", lines, err)
	}
}

func TestACrashIsExplainedByTheTurnBeforeAndFromBehindALongTrace(t *testing.T) {
	needTool(t, "sh")
	script := `read n; read n; echo "Exception in thread main: no rum" >&2
i=0; while [ $i -lt 1024 ]; do echo "	at Player.aMethodWithQuiteALongName(Player.java:123)" >&2; i=$((i+1)); done
echo WAIT; read n; exit 1`
	bot := &Process{Command: []string{"sh", "-c", script}, KeepStderr: true}
	defer bot.Close()
	if _, err := bot.Ask(t.Context(), oneShip, 1, time.Minute); err != nil {
		t.Fatal(err)
	}
	_, err := bot.Ask(t.Context(), oneShip, 1, time.Minute)
	wantError(t, err, "no rum")
}

func TestWhatIsNotTheBotsDoingIsNoForfeit(t *testing.T) {
	needTool(t, "sh")
	for script, want := range map[string]string{
		`echo "# rebuilt" >> "$0"; exit 1`:           "bot.sh has changed since play began",
		`echo "# rebuilt" >> "$0"; echo DANCE; exit`: "bot.sh has changed since play began",
		`rm "$0"`:                    "bot.sh has been deleted",
		`touch -t 203001010000 "$0"`: "being written again",
		`echo "OSError: [Errno 24] Too many open files" >&2`: "short of resources",
	} {
		m := matchOf(t, bottest.Turns(), 2, `exec:sh "`+fileOf(t, "bot.sh", script+"\n")+`"`, "random")
		if pair, err := m.PlayPair(t.Context(), 0); !errors.Is(err, arena.ErrNotPlayed) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %+v and %v, want %q", script, pair.Games, err, want)
		}
	}
}
