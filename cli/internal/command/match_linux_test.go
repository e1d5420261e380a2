package command

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
)

const matchArgs = "BROADSIDE_TEST_MATCH"

// TestMatchHelper is the process that the tests below stop and starve.
func TestMatchHelper(t *testing.T) {
	if os.Getenv(matchArgs) == "" {
		t.Skip("not started by another test")
	}
	os.Exit(Main(catalog.Builtin(), strings.Split(os.Getenv(matchArgs), "\n")))
}

func matchProcess(t *testing.T, prelude string, args ...string) (cmd *exec.Cmd, stdout, stderr *strings.Builder) {
	cmd = exec.CommandContext(t.Context(), "sh", "-c", prelude+`exec "$0" -test.run '^TestMatchHelper$'`, os.Args[0])
	stdout, stderr = new(strings.Builder), new(strings.Builder)
	cmd.Env, cmd.Dir = append(os.Environ(), matchArgs+"="+strings.Join(args, "\n")), t.TempDir()
	cmd.Stdout, cmd.Stderr = stdout, stderr
	return cmd, stdout, stderr
}

func TestASuspendedGameGoesOn(t *testing.T) {
	t.Parallel()
	// The bot holds back its first answer, and says so on descriptor 3, until descriptor 4 lets it go.
	asked, askedEnd, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	releaseEnd, release, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	bot := "exec:sh -c 'echo >&3; read go <&4; exec " + bottest.Command(t, "wait") + "'"
	cmd, stdout, stderr := matchProcess(t, "", "eval", "-games", "1", "-timeout", "2s", "-json", bot, "random")
	cmd.ExtraFiles = []*os.File{askedEnd, releaseEnd}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = askedEnd.Close(), releaseEnd.Close()
	_, _ = bufio.NewReader(asked).ReadString('\n')
	_ = cmd.Process.Signal(syscall.SIGSTOP)
	time.Sleep(3500 * time.Millisecond) // longer than the first turn
	_ = cmd.Process.Signal(syscall.SIGCONT)
	_, _ = release.Close(), asked.Close()
	if err := cmd.Wait(); err != nil || decodeEval(t, stdout.String()).Faults[0] != 0 {
		t.Errorf("got %v:\n%s%s", err, stdout, stderr)
	}
}

func TestALackOfFilesIsNoForfeit(t *testing.T) {
	t.Parallel()
	bot := bottest.Command(t, "wait")
	for _, args := range [][]string{
		{"eval", "exec:" + bot, "exec:" + bot},
		{"league", "exec:" + bot, "exec:" + bottest.Command(t, "crlf")},
		{"referee", "-p1", bot, "-p2", bot},
	} {
		cmd, stdout, stderr := matchProcess(t, "ulimit -n 15; ", append(args, "-timeout", "1m")...)
		if err := cmd.Run(); err == nil || strings.Contains(stderr.String(), "forfeits") ||
			!strings.Contains(stderr.String(), "too many open files") {
			t.Errorf("%s: got %v:\n%s%s", args[0], err, stdout, stderr)
		}
	}
}
