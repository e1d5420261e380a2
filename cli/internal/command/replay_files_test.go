package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/cli/internal/replay/replaytest"
	"github.com/broadside/broadside/env"
)

func savedReplay(t *testing.T, dir, name string, r *replay.Replay) string {
	t.Helper()
	data, err := r.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return savedText(t, dir, name, string(data))
}

func savedText(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantReplay(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	stdout, stderr := replayOutput(t, status, args...)
	if !strings.Contains(stdout+stderr, want) || strings.Contains(stdout+stderr, "\x1b") {
		t.Errorf("replay %q printed %q and %q, want %q and no escape code", args, stdout, stderr, want)
	}
}

func TestReplayReplacesOnlyItsOwnPage(t *testing.T) {
	dir := t.TempDir()
	own, page := savedText(t, dir, "index.html", "<!doctype html><title>mine</title>"), filepath.Join(dir, "page.html")
	wantReplay(t, 1, "index.html", "-o", own, replayFixture)
	if data, _ := os.ReadFile(own); string(data) != "<!doctype html><title>mine</title>" {
		t.Errorf("the user's file now holds %.40q", data)
	}
	wantReplay(t, 0, "wrote", "-o", page, replayFixture)
	wantReplay(t, 0, "wrote", "-o", page, "-ask", "search,model=builtin,iters=4", "-player", "1", replayFixture)
	data, _ := os.ReadFile(page)
	for _, want := range []string{`"kind":"disagreement"`, `"kind":"fall"`, `"player":1`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestReplayOfATurnBasedGame(t *testing.T) {
	const agent = "tree,model=none,iters=50"
	r := replaytest.Play(t, "uttt", env.Setup{League: 2}, "random", agent)
	r.Turns[3].Stderr = []string{"", "\x1b[1mdepth 4\n"}
	path := savedReplay(t, t.TempDir(), "game.json", r)
	wantReplay(t, 0, "random, waits", "-turn", "4", path)
	wantReplay(t, 0, "depth 4", "-turn", "4", path)
	wantReplay(t, 2, "player 0 waits on turn 4", "-turn", "4", "-player", "0", "-ask", agent, path)
	wantReplay(t, 2, "cannot explain", "-turn", "4", "-ask", "random", "-explain", path)
	wantReplay(t, 2, "-explain needs -ask", "-turn", "4", "-explain", path)
	wantReplay(t, 1, "a game of uttt, not of shadows", "-game", "shadows", path)
	wantReplay(t, 1, "league 2, not of league 1", "-league", "1", path)
	got, _ := replayOutput(t, 0, "-turn", "4", "-ask", agent, "-explain", path) // of the mover
	move := r.Turns[3].Answers[1][0]
	for _, want := range []string{"prior", "tries", "merit", "\n* " + move, "expected line: " + move} {
		if !strings.HasPrefix(got, move+"\n") || !strings.Contains(got, want) {
			t.Errorf("the explanation lacks the answer or %q:\n%s", want, got)
		}
	}
}

func TestReplayAnswersADumpAsTheBotDid(t *testing.T) {
	for game, names := range map[string][]string{
		"caribbean": {"flee", "rule"}, "shadows": {"bisect"}, "uttt": {"random", "tree,model=none,iters=20"},
	} {
		r, player := replaytest.Play(t, game, env.Setup{Seed: 4, League: 3}, names...), len(names)-1
		dir, input, turns := t.TempDir(), "", 0
		for _, turn := range r.Turns[:min(len(r.Turns), 12)] {
			if !turn.Moves(player) {
				continue
			}
			input, turns = input+turn.Inputs[player], turns+1
			path := savedText(t, dir, "input.txt", input)
			got, _ := replayOutput(t, 0, "-game", game, "-ask", names[player], path)
			if want := strings.Join(turn.Answers[player], "\n") + "\n"; got != want {
				t.Fatalf("%s, turn %d: the answer is %q, want %q", game, turns, got, want)
			}
		}
		path := filepath.Join(dir, "input.txt")
		wantReplay(t, 0, fmt.Sprintf("Turn %d of %[1]d", turns), "-game", game, path)
		wantReplay(t, 0, "Turn 2 of", "-game", game, "-turn", "2", path)
		wantReplay(t, 0, "wrote", "-game", game, "-o", filepath.Join(dir, "page.html"), path)
		wantReplay(t, 1, "not a whole game", "-game", game, "-verify", path)
	}
}

func TestReplayWarnsOfAPartialDumpWhateverItShows(t *testing.T) {
	const warning = "the input starts in mid-game"
	dir := t.TempDir()
	path := savedText(t, dir, "input.txt", "1\n2\n0 SHIP 5 5 0 1 80 1\n1 SHIP 5 15 0 0 70 0\n")
	for _, flags := range [][]string{{}, {"-turn", "1"}, {"-ask", "rule"}, {"-o", "-"}} {
		stdout, stderr := replayOutput(t, 0, append(flags, path)...)
		if strings.Count(stderr, warning) != 1 || strings.Contains(stdout, "<html") != strings.Contains(stdout, warning) {
			t.Errorf("%v: want one warning, and another in a page; stderr has %q", flags, stderr)
		}
	}
	wantReplay(t, 1, warning, "-game", "uttt", savedText(t, dir, "uttt.txt", "4 4\n2\n3 3\n5 5\n"))
}

func TestReplayTakesALogsGameAndLeague(t *testing.T) {
	text := "game 1\noptions: seed=1\n"
	for i, move := range []string{"0 0", "1 0", "0 1", "1 1", "0 2"} {
		text += fmt.Sprintf("frame %d agent %d\n  stdout: %s\n", i+1, i%2, move)
	}
	path := savedText(t, t.TempDir(), "log.txt", text+"result\n  scores: 0=10 1=0\n")
	wantReplay(t, 0, "verified", "-game", "uttt", "-league", "1", "-verify", path)
	wantReplay(t, 0, "uttt, league 1", "-verify", path)
	wantReplay(t, 1, "read as uttt, league 3: see -game and -league", "-league", "3", "-verify", path)
	wantReplay(t, 0, "does not verify in league 3: turn 3 differs", "-league", "3", path)
	wantReplay(t, 1, "would forfeit", "-game", "caribbean", path)
}

func TestReplaySummarisesAFolder(t *testing.T) {
	dir := t.TempDir()
	savedText(t, dir, "notes.txt", "\x1bnot a game")
	wantReplay(t, 1, "holds no saved game", dir)
	r := loadReplay(t, replayFixture)
	for i := range 2 {
		savedReplay(t, dir, strconv.Itoa(i)+".json", r)
	}
	stdout, stderr := replayOutput(t, 0, "-model", "builtin", "-verify", "-player", "1", dir)
	table := strings.Join(strings.Fields(stdout), " ")
	for _, want := range []string{"Results of Albatross", "Pélican 2 ships 2 0 0 2 0.000",
		"1.json 1 Pélican 2 ships 10 turn "} {
		if !strings.Contains(table, want) || !strings.Contains(stderr, "notes.txt") {
			t.Errorf("the summary lacks %q, or the log notes.txt:\n%s%s", want, stdout, stderr)
		}
	}
	r.Scores[0]++
	savedReplay(t, dir, "changed.json", r)
	wantReplay(t, 1, "1 of the 3 games do not verify", "-model", "builtin", "-verify", dir)
	wantReplay(t, 2, "-turn needs one game", "-turn", "1", dir)
}

func TestReplayVerifiesEveryGameOfAFolder(t *testing.T) {
	data, err := os.ReadFile(replayFixture)
	if err != nil {
		t.Fatal(err)
	}
	dir, site := t.TempDir(), string(data)
	savedText(t, dir, "good.json", site)
	savedText(t, dir, "notes.txt", "not a game")
	if got, _ := replayOutput(t, 0, "-verify", dir); got != "verified: the rules give the same 1 games\n" {
		t.Errorf("a sound folder gives %q", got)
	}
	savedText(t, dir, "changed.json", strings.Replace(site, `"FASTER all sail`, `"PORT`, 1))
	savedText(t, dir, "cut.json", site[:len(site)/2])
	for _, flags := range [][]string{{"-verify", dir}, {"-verify", "-league", "2", dir}} {
		stdout, stderr := replayOutput(t, 1, flags...)
		got := strings.Split(strings.TrimSpace(stdout), "\n")
		if len(got) != 2 || !strings.Contains(got[0], "changed.json") || !strings.Contains(got[0], "turn 1 differs") ||
			!strings.Contains(got[1], "cut.json: the file is cut short") || !strings.Contains(stderr, "2 of the 3 games") {
			t.Errorf("%q printed %q and %q", flags, stdout, stderr)
		}
	}
}
