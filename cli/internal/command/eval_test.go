package command

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/cli/internal/replay"
)

// succeed runs a command line, with more arguments that may have spaces in them.
func succeed(t *testing.T, line string, more ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	args := append(strings.Fields(line), more...)
	if status := run(t.Context(), catalog.Builtin(), args, strings.NewReader(""), &out, &errs); status != exitSuccess {
		t.Fatalf("%s %q: exit %d: %s", line, more, status, &errs)
	}
	return out.String(), errs.String()
}

// evalJSON names the keys itself, because scripts rely on them.
type evalJSON struct {
	Games, Wins, Losses, Draws int
	Score                      float64
	Interval                   [2]float64
	Faults                     []int
	MeanTurnMs                 []float64 `json:"mean_turn_ms"`
	Groups                     []struct{ Games int }
	Openings                   int
	Distinct                   int `json:"distinct_games"`
	SPRT                       struct {
		Verdict    string
		ByForfeits bool `json:"decided_by_forfeits"`
	}
}

func decodeEval(t *testing.T, stdout string) (r evalJSON) {
	t.Helper()
	if err := json.Unmarshal([]byte(stdout), &r); err != nil {
		t.Fatalf("%v in %q", err, stdout)
	}
	return r
}

func TestEvalReportsTheFirstAgent(t *testing.T) {
	stdout, _ := succeed(t, "eval rule random -games 12 -timeout 1m -json")
	r := decodeEval(t, stdout)
	if r.Games != 12 || r.Wins+r.Losses+r.Draws != 12 || r.Score != (float64(r.Wins)+float64(r.Draws)/2)/12 ||
		r.Interval[0] < 0.4 || len(r.Faults) != 2 || len(r.MeanTurnMs) != 2 || len(r.Groups) != 3 || r.Groups[2].Games != 4 {
		t.Errorf("got %s", stdout)
	}
	stdout, _ = succeed(t, "eval -game shadows bisect -games 7 -timeout 1m -json")
	if r := decodeEval(t, stdout); r.Wins != 7 || len(r.Faults) != 1 {
		t.Errorf("got %s", stdout)
	}
}

func TestEvalExplainsAndSavesForfeits(t *testing.T) {
	dir := t.TempDir()
	stdout, stderr := succeed(t, "eval -games 6 -timeout 1m -json -losses -save", dir,
		"exec:"+bottest.Command(t, "crash"), "random")
	saved, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	if r := decodeEval(t, stdout); r.Losses != 6 || r.Faults[0] != 6 || r.Faults[1] != 0 || len(saved) != 6 ||
		strings.Count(stderr, "out of rum") != 3 {
		t.Fatalf("saved %d games, and printed\n%s%s", len(saved), stdout, stderr)
	}
	succeed(t, "replay -verify", saved[1])
}

func TestSPRTStopsAtTheSameGameForAnyWorkers(t *testing.T) {
	for line, want := range map[string]string{"rule random": "H1", "random rule": "H0", "random random": "H0",
		"rule random -games 4": "undecided"} {
		one, _ := succeed(t, "eval -sprt -elo1 80 -timeout 1m -json -workers 1 "+line)
		many, _ := succeed(t, "eval -sprt -elo1 80 -timeout 1m -json -workers 4 "+line)
		if a, b := decodeEval(t, one), decodeEval(t, many); a.SPRT.Verdict != want || a.Games > 100 ||
			a.Games != b.Games {
			t.Errorf("%s: want %s, got\n%s%s", line, want, one, many)
		}
	}
}

func TestEvalPlaysOneGroupAndSeveralOpponents(t *testing.T) {
	dir := t.TempDir()
	stdout, _ := succeed(t, "eval rule random flee -games 4 -timeout 1m -json -save", dir, "-group", "2 Ships")
	if r := decodeEval(t, stdout); len(r.Groups) != 1 || r.Groups[0].Games != 4 || len(r.Faults) != 3 {
		t.Errorf("got %s", stdout)
	}
	for i, opponent := range []string{"random", "random", "flee", "flee"} {
		game, err := replay.Load(filepath.Join(dir, fmt.Sprintf("game-%05d.json", i+1)), gamestest.Table)
		if err != nil || game.Names[1-i%2] != opponent || !strings.HasPrefix(game.Turns[0].Inputs[0], "2\n") {
			t.Errorf("game %d is not one of two ships against %s (error %v)", i+1, opponent, err)
		}
	}
}

func TestAVerdictThatForfeitsDecidedSaysSo(t *testing.T) {
	const line = "eval -sprt -elo1 300 -timeout 1m rule"
	crash := "exec:" + bottest.Command(t, "crash")
	text, _ := succeed(t, line, crash)
	stdout, _ := succeed(t, line+" -json", crash)
	if r := decodeEval(t, stdout); r.SPRT.Verdict != "H1" || !r.SPRT.ByForfeits ||
		!strings.Contains(text, "Forfeits decided") {
		t.Errorf("got\n%s%s", text, stdout)
	}
	if text, _ := succeed(t, line, "random"); strings.Contains(text, "Forfeits") {
		t.Errorf("got\n%s", text)
	}
}

func TestMatchesWithAFixedStartAreHonest(t *testing.T) {
	const line = "eval -game uttt -timeout 1m -json random random,seed=1 "
	eval := func(flags string) evalJSON {
		stdout, _ := succeed(t, line+flags)
		return decodeEval(t, stdout)
	}
	if r := eval("-games 20"); r.Openings == 0 || r.Distinct != 20 {
		t.Errorf("by default: %+v", r)
	}
	if r, one := eval("-games 200 -openings 0"), eval("-games 2 -openings 0"); r.Distinct != 2 ||
		r.Interval != one.Interval {
		t.Errorf("without openings: %+v, and for one pair %+v", r, one)
	}
	if r := eval("-sprt -openings 0"); r.SPRT.Verdict != "undecided" || r.Games != 2+2*mostRepeatsRunning {
		t.Errorf("with -sprt: %+v", r)
	}
	stdout, stderr := succeed(t, "eval -openings 3 -games 1 -timeout 1m -json random", "exec:"+bottest.Command(t, "wait"))
	if decodeEval(t, stdout).Openings != 0 || !strings.Contains(stderr, "cannot be handed an opening") {
		t.Errorf("with an outside program: %s%s", stdout, stderr)
	}
}

func TestWorkersDoNotOutnumberTheCores(t *testing.T) {
	t.Setenv("GOMAXPROCS", "1")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if _, stderr := succeed(t, "eval rule random -games 2 -workers 1024"); !strings.Contains(stderr, "from 1024 to 1:") {
		t.Errorf("said %q", stderr)
	}
}

func TestABotsNameCannotCommandTheTerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, kind := range []string{"nonsense", "usage"} { // the second never answers, and so is named in an error
		bot := "exec:" + bottest.Command(t, kind) + " #\x1b[2J"
		for _, line := range []string{"eval", "league random", "league random rule"} {
			_, stdout, stderr := runIn(t, catalog.Caribbean(), line+" -games 2 -timeout 1m", bot, bot+"again")
			if all := stdout + stderr; strings.Contains(all, "\x1b") || !strings.Contains(stderr, "[2J forfeits") {
				t.Errorf("%s printed %q", line, all)
			}
		}
	}
}

// interrupter cancels a command as soon as it logs anything.
type interrupter struct {
	strings.Builder
	cancel func()
}

func (i *interrupter) Write(p []byte) (int, error) {
	i.cancel()
	return i.Builder.Write(p)
}

func TestAnInterruptedEvalReportsWhatItFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var stdout strings.Builder
	stderr := &interrupter{cancel: cancel}
	args := []string{"eval", "-games", "9000", "-timeout", "1m", "-json", "random", "exec:" + bottest.Command(t, "crash")}
	status := run(ctx, catalog.Builtin(), args, nil, &stdout, stderr)
	if r := decodeEval(t, stdout.String()); status != exitFailure || r.Wins != r.Games ||
		!strings.Contains(stderr.String(), "of 9000 games: interrupted") {
		t.Errorf("exit %d:\n%s%s", status, &stdout, stderr)
	}
}

func TestEvalRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, cause := range map[string]string{
		"-games 0":                         "-games",
		"-workers 0":                       "-workers",
		"-openings -1":                     "from 0 to",
		"-game uttt -league 1 -openings 9": "too long",
		"-group big":                       `"1 ship" "2 ships"`,
		"-timeout 0":                       "-timeout",
		"-elo1 5":                          "needs -sprt",
		"-sprt -elo0 30":                   "less than elo1",
		"rule rule -losses":                "needs -save",
		"exec:":                            "empty",
		"-game shadows bisect bisect":      "no opponent",
		"-game shadows bisect -sprt":       "two players",
	} {
		wantRefusal(t, "eval "+line, exitUsage, cause)
	}
	wantRefusal(t, "eval rule missing.go", exitFailure, "missing.go")
	wantRefusal(t, "eval rule exec:./missing", exitFailure, "missing")
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("the refusals left %v behind", left)
	}
}
