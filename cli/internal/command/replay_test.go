package command

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/replay"
)

const replayFixture = "../replay/testdata/codingame.json"

// replayOutput returns what broadside replay prints, having checked its exit status.
func replayOutput(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, log bytes.Buffer
	if got := run(t.Context(), catalog.Builtin(), append([]string{"replay"}, args...), strings.NewReader(""), &out,
		&log); got != status {
		t.Fatalf("replay %q exits with %d, want %d: %s", args, got, status, &log)
	}
	return out.String(), log.String()
}

func loadReplay(t *testing.T, path string) *replay.Replay {
	t.Helper()
	r, err := replay.Load(path, gamestest.Table)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestReplayMessages(t *testing.T) {
	dir := t.TempDir()
	page, changed := filepath.Join(dir, "page.html"), filepath.Join(dir, "changed.json")
	r := loadReplay(t, replayFixture)
	r.Turns[3].Answers[1][0] = "PORT"
	if err := r.Save(changed); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		status int
		want   string
		args   []string
	}{
		{0, "Pélican wins after 10 turns", []string{replayFixture}},
		{0, "verified", []string{replayFixture, "-verify"}},
		{0, "as known to player 1, Albatross", []string{"-turn", "4", "-player", "1", replayFixture}},
		{0, "model: builtin", []string{"-o", page, "-model", "builtin", replayFixture}},
		{0, "stops early", []string{"-o", page, changed}},
		{1, "turn 4 differs", []string{"-verify", changed}},
		{1, "cannot reach turn 5: turn 4 differs", []string{"-turn", "5", changed}},
		{1, "not a replay", []string{page}},
		{1, "empty", []string{"-"}},
		{2, "would overwrite", []string{"-o", changed, changed}},
		{2, "turns 1 to 10", []string{"-turn", "11", replayFixture}},
		{2, "turns 1 to 10", []string{"-turn", "0", replayFixture}},
		{2, "all of standard output", []string{"-o", "-", "-turn", "1", replayFixture}},
		{2, "no player 2", []string{"-stdin", "-player", "2", replayFixture}},
		{2, "-ask needs -turn", []string{"-ask", "rule", replayFixture}},
		{0, "player 1, Albatross, unit 0: SLOWER", []string{"-features", "-turn", "4", replayFixture}},
		{0, "set caribbean/1", []string{"-features", "-turn", "4", "-model", "builtin:caribbean/1", replayFixture}},
		{2, "-features needs -turn", []string{"-features", replayFixture}},
		{2, "cannot go with", []string{"-features", "-stdin", "-turn", "4", replayFixture}},
		{2, "needs one game", []string{"-features", dir}},
		{2, "unknown agent", []string{"-ask", "nobody", "-turn", "1", replayFixture}},
	} {
		if stdout, stderr := replayOutput(t, c.status, c.args...); !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("replay %q printed %q and %q, want %q", c.args, stdout, stderr, c.want)
		}
	}
}

func TestReplayPrintsOnlyThePage(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page.html")
	replayOutput(t, 0, "-o", page, replayFixture)
	printed, _ := replayOutput(t, 0, "-o", "-", "-verify", replayFixture)
	if written, err := os.ReadFile(page); err != nil || string(written) != printed {
		t.Errorf("the file differs from what -o - prints (error %v)", err)
	}
}

func TestReplayPrintsTheExactInput(t *testing.T) {
	turns := loadReplay(t, "../replay/testdata/version1.json").Turns
	if got, _ := replayOutput(t, 0, "-stdin", "-turn", "4", "-player", "1", "-verify",
		replayFixture); got != turns[3].Inputs[1] {
		t.Errorf("turn 4 is %q", got)
	}
	if got, _ := replayOutput(t, 0, "-stdin", "-turn", "2", "-history",
		replayFixture); got != turns[0].Inputs[0]+turns[1].Inputs[0] {
		t.Errorf("the turns up to 2 are %q", got)
	}
}

// An agent that draws random numbers repeats its own game only if it has been through every earlier turn.
func TestReplayAsksAnAgentWithItsMemory(t *testing.T) {
	for _, match := range [][]string{{"-game", "caribbean", "random", "random,seed=5"}, {"-game", "shadows", "random"}} {
		dir, log := t.TempDir(), new(bytes.Buffer)
		if run(t.Context(), catalog.Builtin(), append([]string{"eval", "-games", "1", "-save", dir}, match...), nil,
			log, log) != 0 {
			t.Fatal(log)
		}
		saved, err := os.ReadDir(dir)
		if err != nil || len(saved) != 1 {
			t.Fatalf("eval saved %v: %v", saved, err)
		}
		path := filepath.Join(dir, saved[0].Name())
		r := loadReplay(t, path)
		for i := 0; i < len(r.Turns); i += 3 {
			for player, agent := range r.Names {
				got, _ := replayOutput(t, 0, "-verify", "-ask", agent, "-turn", strconv.Itoa(i+1), "-player",
					strconv.Itoa(player), path)
				if want := strings.Join(r.Turns[i].Answers[player], "\n") + "\n"; got != want {
					t.Fatalf("%s, turn %d: %s would answer %q, but answered %q", r.Game, i+1, agent, got, want)
				}
			}
		}
	}
}

func TestReplayAsksAnOutsideBot(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the bot needs sh")
	}
	const bot = `exec:sh -c 't=0; while read ships && read n; do t=$((t+1))
		while [ $n -gt 0 ]; do read line; n=$((n-1)); done
		echo "thought $t" >&2; echo "FIRE $t $ships"; echo WAIT; done'`
	if got, log := replayOutput(t, 0, "-ask", bot, "-turn", "4", replayFixture); got != "FIRE 4 2\nWAIT\n" ||
		!strings.Contains(log, "thought 4") {
		t.Errorf("the bot's answer is %q, and its log %q", got, log)
	}
	if _, log := replayOutput(t, 1, "-ask", "exec:sh -c exit", "-turn", "4", replayFixture); !strings.Contains(log,
		"on turn 1: stopped") {
		t.Errorf("a bot that exits: %q", log)
	}
}
