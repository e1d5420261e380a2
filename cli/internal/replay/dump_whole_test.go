package replay

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
)

// verdictOn is a dump's refusal or its warnings.
func verdictOn(row *games.Game, turns ...string) string {
	r, err := dumpOf(row, strings.Join(turns, ""))
	if err != nil {
		return "refused: " + err.Error()
	}
	return strings.Join(r.Doubts(), "; ")
}

func TestMissingTurnsAreNeverSilent(t *testing.T) {
	for _, row := range gamestest.Table {
		for _, seed := range []int64{0, 3} {
			turns := inputsOf(randomGame(t, row, seed), int(seed)%row.Spec.Players)
			turns = turns[:min(len(turns), 6)]
			for at := 1; at < len(turns); at++ {
				name := fmt.Sprintf("%s, seed %d, turn %d", row.Spec.Name, seed, at+1)
				for _, rest := range [][]string{turns[at:], turns[at : at+1]} {
					if got := verdictOn(row, rest...); !strings.Contains(got, "starts in mid-game") {
						t.Errorf("%s: starting there gives %q", name, got)
					}
				}
				got := verdictOn(row, slices.Concat(turns[:at], turns[at+1:])...)
				if at < len(turns)-1 && !strings.Contains(got, "skips a turn") && !strings.Contains(got, "are missing") {
					t.Errorf("%s: leaving it out gives %q", name, got)
				}
			}
		}
	}
}

func TestAWholeDumpOfTheCaribbeanHasNoWarning(t *testing.T) {
	row := gamestest.Game("caribbean")
	for seed := range int64(200) {
		if got := verdictOn(row, inputsOf(randomGame(t, row, seed), int(seed%2))...); got != "" {
			t.Errorf("seed %d: %s", seed, got)
		}
	}
}

func TestWhatAPartialDumpIsTold(t *testing.T) {
	const ships = "1\n2\n0 SHIP 5 5 0 0 %d 1\n1 SHIP 5 15 0 0 %[1]d 0\n"
	for _, c := range []struct{ game, text, want string }{
		{"uttt", "4 4\n2\n3 3\n5 5\n", "refused: the input starts in mid-game"},
		{"uttt", "4 4\n1\n3 3\n", "a turn's input does not tell everything"}, // perhaps held to an opening
		{"uttt", "-1 -1\n1\n4 4\n", ""},
		{"uttt", "-1 -1\n1\n4 4\n3 3\n2\n0 0\n1 1\n", "refused: line 7, in turn 2 of the input: it lists 2 valid moves"},
		{"shadows", "DR\nUL\n", "refused: the input starts in mid-game"},
		{"shadows", "5\n3 4\nDR\n", "refused: not a replay, an API log or a bot's input in shadows, unless its first lines"},
		{"shadows", "10 20\n5\n0 0\nDR\n", ""},
		{"caribbean", fmt.Sprintf(ships, 90), "the input starts in mid-game: what is in sight is right"},
		{"caribbean", fmt.Sprintf(ships, 100) + fmt.Sprintf(ships, 94), "turns are missing or repeated before turn 2"},
		{"caribbean", strings.Repeat(fmt.Sprintf(ships, 100), 2), "turns are missing or repeated before turn 2"},
	} {
		if got := verdictOn(gamestest.Game(c.game), c.text); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s, %q: got %q, want %q", c.game, c.text, got, c.want)
		}
	}
}
