package check_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/command"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// TestMain lets the test's executable be a user's program, and each kind of referee.
func TestMain(m *testing.M) {
	switch args := os.Args[1:]; {
	case len(args) == 0 || strings.HasPrefix(args[0], "-test."):
		os.Exit(m.Run())
	case args[0] == "pose":
		os.Exit(pose(args[1], args[2], args[3:]))
	default:
		os.Exit(command.Main(userGames(), args))
	}
}

func userGames() catalog.Catalog {
	games := catalog.Catalog{catalog.New(race()), catalog.Shadows()}
	for _, spec := range toys.All() {
		games = append(games, catalog.New(spec))
	}
	return games
}

// referee returns the command of a referee of some kind. The test fails if any process of it outlives the test.
func referee(t *testing.T, kind string, flags ...any) string {
	lock := flock.New(filepath.Join(t.TempDir(), "alive"))
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
			t.Errorf("the %s referee left a process behind: %v", kind, err)
		}
		_ = lock.Close()
	})
	return fmt.Sprintf(`"%s" pose %s "%s" %s`, must(os.Executable()), kind, lock.Path(), fmt.Sprint(flags...))
}

var alive *flock.Flock // global, so that no finaliser releases it

func pose(kind, lock string, args []string) int {
	alive = flock.New(lock)
	must(0, alive.RLock())
	old := !slices.Contains(args, "-p1")
	// Each run leaves a byte, so that a referee can differ from its last run.
	runs, _ := os.ReadFile(lock + ".runs")
	must(0, os.WriteFile(lock+".runs", append(runs, 0), 0o600))
	switch kind {
	case "crashing":
		panic("no such map")
	case "hanging":
		must(0, exec.Command(must(os.Executable()), "pose", "child", lock).Start())
		time.Sleep(time.Hour)
	case "child":
		time.Sleep(time.Hour)
	case "repeating": // a bot
		fmt.Print(strings.Repeat(args[0]+"\n", 100))
		must(io.Copy(io.Discard, os.Stdin))
		return 0
	case "babbling":
		fmt.Println("Usage: java Main")
		return 0
	case "flooding":
		for fmt.Println("###Input 0"); ; {
			fmt.Println(strings.Repeat("la ", 100))
		}
	case "idle":
		fmt.Println(map[bool]string{true: "###End 012", false: "0\n0\n0"}[old])
		return 0
	case "fixed":
		args = reseed(args, old, "7")
	case "random":
		args = reseed(args, old, fmt.Sprint(7+len(runs)))
	case "seedless":
		replaceFirstLine("###Start 3\n")
	case "stalled":
		if len(runs) == 0 { // it plays on without player 0, as if that were late
			args[slices.Index(args, "-p1")+1] = "no-such-bot"
		}
	case "resultless":
		if old {
			fmt.Print("###Input 0\n####\n")
			return 0
		}
		os.Stdout = must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	case "engine": // CodinGame's splits a bot's command at spaces, and knows no quotes
		for i, arg := range args {
			if i > 0 && strings.HasPrefix(args[i-1], "-p") {
				must(exec.LookPath(strings.Split(arg, " ")[0]))
			}
		}
	}
	return command.Main(userGames(), append([]string{"referee", "-timeout", "1m"}, args...))
}

// reseed replaces the seed that a referee is given.
func reseed(args []string, old bool, seed string) []string {
	if old {
		replaceFirstLine("")
	}
	return append(args, "-seed", seed)
}

func replaceFirstLine(text string) {
	tester := bufio.NewReader(os.Stdin)
	must(tester.ReadString('\n'))
	r, w, err := os.Pipe()
	os.Stdin = must(r, err)
	go func() { _, _ = io.Copy(w, io.MultiReader(strings.NewReader(text), tester)) }()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// broadside runs a program in a folder, and returns its exit status and what it printed.
func broadside(t *testing.T, program, dir string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errs
	cmd.Env = append(cmd.Environ(), "TMPDIR="+dir, "TMP="+dir)
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	if left := must(filepath.Glob(filepath.Join(dir, "broadside-*"))); len(left) > 0 {
		t.Errorf("%q left %q behind", args, left)
	}
	return cmd.ProcessState.ExitCode(), out.String(), errs.String()
}
