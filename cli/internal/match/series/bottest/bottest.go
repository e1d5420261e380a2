// Package bottest gives tests outside bots, good and bad, for Coders of the
// Caribbean. Importing it lets the test's own executable act as them.
package bottest

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

const marker = "-as-bot"

// Command returns the command of a bot of the given kind, which mostly misbehaves
// on its second turn; see act. The test fails if any process of it outlives the test.
func Command(t testing.TB, kind string) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// Every process of the bot holds a shared lock for as long as it lives.
	lock := flock.New(filepath.Join(t.TempDir(), "alive"))
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
			t.Errorf("the %s bot left a process behind: %v", kind, err)
		}
		_ = lock.Close()
	})
	return fmt.Sprintf(`"%s" %s %s "%s"`, self, marker, kind, lock.Path())
}

var alive *flock.Flock // global, so that no finaliser releases it

func init() {
	if len(os.Args) != 4 || os.Args[1] != marker {
		return
	}
	alive = flock.New(os.Args[3])
	must(alive.RLock())
	if os.Args[2] == "child" {
		fmt.Println("ready")
		hang()
	}
	in := bufio.NewScanner(os.Stdin)
	number := func() (n int) {
		if !in.Scan() {
			os.Exit(0)
		}
		_, err := fmt.Sscan(in.Text(), &n)
		must(err)
		return n
	}
	for turn := 1; ; turn++ {
		ships := number()
		for range number() {
			number()
		}
		fmt.Print(act(os.Args[2], turn, ships))
	}
}

// act returns a turn's answer, if it returns.
func act(kind string, turn, ships int) string {
	waits := strings.Repeat("WAIT\n", ships)
	switch kind { // these act on every turn
	case "chatty":
		fmt.Fprintln(os.Stderr, "answer", turn)
		return waits
	case "dead":
		fmt.Fprintln(os.Stderr, "no such harbour")
		os.Exit(1)
	case "usage":
		return strings.Repeat("usage: \x1b[2Jbot FILE\n", ships)
	case "mute":
		hang()
	}
	if turn != 2 {
		return waits
	}
	switch kind {
	case "wait":
	case "crlf":
		return strings.ReplaceAll(waits, "\n", "\r\n")
	case "spare":
		return waits + "WAIT\n"
	case "slow":
		Dawdle()
	case "noisy":
		fmt.Fprintln(os.Stderr, strings.Repeat("noise ", 1<<20))
	case "notes":
		fmt.Fprint(os.Stderr, "[TDATA] sea = calm\n[PDATA] mood = \"<b>\"\r\n"+
			"[PDATA+] shots = 2\n[PDATA+] shots = 1.5\n[PDATA+] shots = NaN\n")
	case "parent", "daemon":
		spawn(kind == "daemon")
	case "crash":
		spawn(false)
		fmt.Fprintln(os.Stderr, "out of rum")
		os.Exit(3)
	case "quit":
		os.Exit(0)
	case "nonsense":
		return strings.Repeat("DANCE\n", ships)
	case "silent":
		hang()
	case "midline":
		fmt.Print("WAI")
		hang()
	case "cut":
		fmt.Print("WAI")
		os.Exit(0)
	case "longline":
		repeat(strings.Repeat("x", 4096))
	case "flood":
		repeat(strings.Repeat("WAIT\n", 4096))
	case "trickle": // a flood of which the first read sees only a little
		fmt.Print(strings.Repeat("WAIT\n", 700))
		time.Sleep(20 * time.Millisecond)
		repeat(strings.Repeat("WAIT\n", 4096))
	default:
		panic("no such kind of bot: " + kind)
	}
	return waits
}

// spawn starts a child that never ends, and waits until it holds the lock.
func spawn(detached bool) {
	cmd := exec.Command(os.Args[0], marker, "child", os.Args[3])
	if detached {
		detach(cmd)
	}
	out, err := cmd.StdoutPipe()
	must(err)
	must(cmd.Start())
	_, err = bufio.NewReader(out).ReadString('\n')
	must(err)
}

// Dawdle takes far longer than a turn. It sleeps in steps, so that a stall of
// the machine, which the arena's clock leaves out, takes the place of only one.
func Dawdle() {
	for range 20 {
		time.Sleep(20 * time.Millisecond)
	}
}

// hang outlasts any test, but not for ever, in case the test fails.
func hang() {
	time.Sleep(5 * time.Minute)
	os.Exit(1)
}

func repeat(text string) {
	for {
		_, err := fmt.Print(text)
		must(err)
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
