package check_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/check"
	"github.com/broadside/broadside/cli/internal/match/program"
)

var self = must(os.Executable())

// inBothModes gives a test the command's first words.
func inBothModes(t *testing.T, name string, test func(t *testing.T, old bool, words ...string)) {
	for mode, old := range map[string]bool{"current": false, "old": true} {
		t.Run(name+"/"+mode, func(t *testing.T) {
			t.Parallel()
			test(t, old, "check", fmt.Sprint("-o=", old))
		})
	}
}

func reportOf(t *testing.T, wantStatus int, args ...string) (report check.Report) {
	t.Helper()
	status, stdout, stderr := broadside(t, self, t.TempDir(), append(args, "-json")...)
	if err := json.Unmarshal([]byte(stdout), &report); status != wantStatus || err != nil {
		t.Fatalf("exit %d, want %d; stdout %q, stderr %q", status, wantStatus, stdout, stderr)
	}
	return report
}

func TestEveryShapeOfGameAgreesWithItself(t *testing.T) {
	for _, game := range userGames() {
		name := game.Spec.Name
		inBothModes(t, name, func(t *testing.T, _ bool, words ...string) {
			r := reportOf(t, 0, append(words, "-game", name, "-games", "3", "-referee", referee(t, "sound", "-game ", name))...)
			if r.Games != 3 || r.Turns < 3 || r.Lines < r.Turns || r.Retried > 0 || r.Coverage == nil {
				t.Errorf("got %+v", r)
			}
			if goesOn := game.Spec.Players > 2; goesOn != (r.Forfeits > 0) {
				t.Errorf("%d forfeits in a game for %d", r.Forfeits, game.Spec.Players)
			}
		})
	}
}

func TestAFaultIsNamedByItsTurn(t *testing.T) {
	for name, c := range map[string]struct {
		port, referee int
		current, old  string // the kind, if the old mode's is another
		turn, line    int
	}{
		"deal":           {wrongDeal, sound, "input", "", 1, 2},
		"number":         {wrongNumber, sound, "input", "", 4, 2},
		"spare line":     {spareLine, sound, "input", "", 4, 3},
		"missing line":   {sound, spareLine, "input", "", 4, 3},
		"missing answer": {sound, spareAnswer, "answer", "", 5, 0},
		"early end":      {endsEarly, sound, "asked", "", raceTurns, 0},
		"late end":       {sound, endsEarly, "unasked", "", raceTurns, 0},
		"score":          {wrongScore, sound, "scores", "ranks", raceTurns, 0},
	} {
		inBothModes(t, name, func(t *testing.T, old bool, words ...string) {
			kind := c.current
			if old && c.old != "" {
				kind = c.old
			}
			if c.referee == spareAnswer || c.port == spareLine { // both sides wait for a line, since this referee is patient
				words = append(words, "-timeout", "4s")
			}
			d := reportOf(t, 1, append(words, "-league", fmt.Sprint(c.port),
				"-referee", referee(t, "sound", "-league ", c.referee), "random")...).Difference
			if d == nil || d.Kind != kind || d.Turn != c.turn || d.Line != c.line {
				t.Errorf("got %+v, want %s on turn %d, line %d", d, kind, c.turn, c.line)
			}
		})
	}
}

func TestTheDefaultAgentsFindWhatLegalPlayCannot(t *testing.T) {
	for name, fault := range map[string]int{"cooldown": slowRest, "forfeit": keepsGoing} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			words := []string{"check", "-o", "-games", "10", "-league", fmt.Sprint(fault), "-referee", referee(t, "sound")}
			reportOf(t, 0, append(words, "random")...)
			if d := reportOf(t, 1, words...).Difference; d == nil || d.Kind != "input" {
				t.Errorf("got %+v", d)
			}
		})
	}
}

func TestADifferenceIsSavedAndRepeats(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	status, first, _ := broadside(t, self, dir, "check", "-o", "-league", fmt.Sprint(slowRest), "-referee", referee(t, "sound"),
		"random", "random", "random", "random", "reckless")
	_, saved, _ := strings.Cut(first, "saved as ")
	saved, repeat, _ := strings.Cut(saved, ".\nTo repeat it: ")
	for _, want := range []string{"\n  referee: \"", "\n  port:    \"", "led there:\n  turn ", ", player 2: "} {
		if status != 1 || !strings.Contains(first, want) || strings.HasPrefix(first, "Seed 1,") {
			t.Fatalf("exit %d and %q, want %q in a game after the first", status, first, want)
		}
	}
	if status, _, stderr := broadside(t, self, dir, "replay", "-verify", saved); status != 0 {
		t.Errorf("%s does not open: %s", saved, stderr)
	}
	words := must(program.Split(repeat))
	_, second, _ := broadside(t, self, dir, words[slices.Index(words, "check"):]...)
	if want := strings.Replace(first, ".json", "-2.json", 1); second != want {
		t.Errorf("%s gave %q, want %q", repeat, second, want)
	}
}

func TestAnOptionReachesThePort(t *testing.T) {
	t.Parallel()
	status, stdout, stderr := broadside(t, self, t.TempDir(), "check", "-o", "-option", "Wind=123456", "-referee", referee(t, "sound"))
	if status != 1 || !strings.Contains(stdout, "port:    \"0 123456") || !strings.Contains(stdout, "-option wind=123456") {
		t.Errorf("exit %d, stdout %q, stderr %q", status, stdout, stderr)
	}
}

func TestABadRefereeIsBlamed(t *testing.T) {
	for kind, cause := range map[string]string{
		"absent":     "did not start",
		"crashing":   `stopped without a result (exit status 2); its stderr says "panic: no such map"`,
		"hanging":    "hung",
		"babbling":   `printed nonsense: "Usage: java Main"`,
		"flooding":   "printed ",
		"idle":       "played nothing",
		"resultless": "stopped without a result",
		"fixed":      "ignores the seed: it played the same game",
		"random":     "ignores the seed: the same seed and answers gave different games",
	} {
		inBothModes(t, kind, func(t *testing.T, _ bool, words ...string) {
			command, dir := referee(t, kind), t.TempDir()
			switch kind {
			case "absent":
				command = "no-such-referee"
			case "hanging":
				words = append(words, "-timeout", "1s")
			}
			status, stdout, stderr := broadside(t, self, dir, append(words, "-referee", command)...)
			if status != 1 || stdout != "" || !strings.Contains(stderr, "the referee is at fault") || !strings.Contains(stderr, cause) {
				t.Errorf("exit %d, stdout %q, stderr %q; want %q", status, stdout, stderr, cause)
			}
			if left := must(os.ReadDir(dir)); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
}

func TestARefereeThatTakesTheSeedForTheStartIsBlamed(t *testing.T) {
	t.Parallel()
	league := fmt.Sprint(windless)
	status, _, stderr := broadside(t, self, t.TempDir(),
		"check", "-o", "-league", league, "-referee", referee(t, "seedless", "-league ", league), "random")
	if status != 1 || !strings.Contains(stderr, "the referee is at fault, not the port: on seed 1 it misreads the seed") {
		t.Errorf("exit %d and %q", status, stderr)
	}
}

func TestABotThatIsLateOnceIsNoDifference(t *testing.T) {
	t.Parallel()
	if r := reportOf(t, 0, "check", "-games", "2", "-referee", referee(t, "stalled")); r.Games != 2 || r.Retried != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestPathsMayHaveSpaces(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my games")
	copied := filepath.Join(dir, "my race.exe")
	must(0, os.Mkdir(dir, 0o700))
	must(0, os.WriteFile(copied, must(os.ReadFile(self)), 0o700))
	status, stdout, stderr := broadside(t, copied, dir, "check", "-games", "1", "-referee", referee(t, "engine"))
	if status != 0 || !strings.Contains(stdout, "agrees with the referee in 1 game: 8 turns") {
		t.Errorf("exit %d, stdout %q, stderr %q", status, stdout, stderr)
	}
}

func TestWhatWasNeverPlayedIsListed(t *testing.T) {
	t.Parallel()
	words := []string{"check", "-o", "-games", "2", "-referee"}
	c := reportOf(t, 0, append(words, referee(t, "sound"), "random")...).Coverage
	if !slices.Equal(c.Unplayed, []string{"fly"}) || c.Words["WALK"]+c.Words["SPRINT"] != 2*3*raceTurns || len(c.UnplayedWords) > 0 {
		t.Errorf("random: got %+v", c)
	}
	c = reportOf(t, 0, append(words, referee(t, "sound"), "exec:"+referee(t, "repeating", "WALK"))...).Coverage
	if !slices.Equal(c.Unplayed, []string{"sprint", "fly"}) || !slices.Equal(c.UnplayedWords, []string{"SPRINT"}) {
		t.Errorf("a bot that walks: got %+v", c)
	}
	_, text, _ := broadside(t, self, t.TempDir(), append(words, referee(t, "sound", "-game market"), "-game", "market",
		"exec:"+referee(t, "repeating", "'0 2'"))...)
	if !strings.HasSuffix(text, "unproven:\n  amount-1, amount-3\n") {
		t.Errorf("a bot that buys two of a good: got %q", text)
	}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	t.Parallel()
	for line, cause := range map[string]string{
		"check":                          "missing -referee",
		"check -referee x -games 0":      "-games",
		"check -referee x -timeout 0s":   "-timeout",
		"check -referee x -option wind":  "want NAME=N",
		"check -referee x -option fog=1": "unknown option",
		"check -referee 'x":              "unfinished quote",
		"check -referee x random giant":  `unknown agent "giant"`,
	} {
		if status, _, stderr := broadside(t, self, t.TempDir(), strings.Fields(line)...); status != 2 || !strings.Contains(stderr, cause) {
			t.Errorf("%s: exit %d and %q, want %q", line, status, stderr, cause)
		}
	}
}
