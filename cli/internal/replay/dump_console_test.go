package replay

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

func TestAPasteFromTheConsoleOpens(t *testing.T) {
	r, err := dumpOf(nil, fileText(t, "testdata/console-paste.txt"))
	if err != nil || len(r.Turns) != 3 || len(r.Doubts()) > 0 || len(lines(r.Turns[2].Inputs[0])) != 21 {
		t.Errorf("read %+v, %v", r, err)
	}
	const unechoed = "Standard Error Stream:\ndepth 4\nStandard Output Stream:\nWAIT\n01\n200\n"
	if _, err := dumpOf(nil, unechoed); err == nil || !strings.Contains(err.Error(), "write every line that it reads") {
		t.Errorf("a paste without input: %v", err)
	}
}

// pasteOf is the console of a bot that has debug lines before, within and after its input.
func pasteOf(r *Replay, player int, rng *rand.Rand) (text string) {
	for i, turn := range r.Turns {
		for p, answer := range turn.Answers {
			if p == player && turn.Moves(p) {
				text += "Standard Error Stream:\n" + []string{"", "turn 7\n", "123456\n", "{ready}\n\n"}[rng.IntN(4)]
				for _, line := range lines(turn.Inputs[p]) {
					text += strings.Replace(line, " ", "\u00a0", 1) + "\n" + []string{"read a line\n", "", "", ""}[rng.IntN(4)]
				}
				text += []string{"", "depth 4, 1234 rollouts\n", "4 4\n"}[rng.IntN(3)]
			}
			if turn.Moves(p) {
				text += fmt.Sprintf("Standard Output Stream:\n%s\n%s%02d\n200\n", strings.Join(answer, " hello\n"),
					[]string{"", "Game Summary:\nsomebody moved\n"}[rng.IntN(2)], i)
			}
		}
	}
	return text
}

func TestAPasteGivesTheInputsAndTheAnswers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, row := range gamestest.Table {
		for seed := range int64(2) {
			game, player := randomGame(t, row, seed), int(seed)%row.Spec.Players
			r, err := dumpOf(row, strings.ReplaceAll(pasteOf(game, player, rng), "\n", "\r\n"))
			if err != nil {
				t.Fatalf("%s, seed %d: %v", game.Game, seed, err)
			}
			if got, want := inputsOf(r, 0), inputsOf(game, player); !reflect.DeepEqual(got, want) || r.Guessed() {
				t.Errorf("%s, seed %d: read %q, want %q", game.Game, seed, got, want)
			}
		}
	}
}

func TestAPasteKeepsAnAnswerThatIsNoAction(t *testing.T) {
	r, err := dumpOf(gamestest.Game("shadows"), "Standard Error Stream:\n1000 1000\n20\n0 0\nDR\n"+
		"Standard Output Stream:\n997 3\n1\n20\nStandard Error Stream:\nDL\n")
	if err != nil {
		t.Fatal(err)
	}
	var at shadows.Point
	err = r.Follow(0, func(_ int, seat env.Seat) error {
		at = seat.(*shadows.Seat).State.Position
		return nil
	})
	if err != nil || r.Guessed() || at != (shadows.Point{X: 997, Y: 3}) {
		t.Errorf("the knight is at %v (error %v)", at, err)
	}
}

func TestADumpIsReadInALeagueThatFits(t *testing.T) {
	r, err := dumpOf(gamestest.Game("uttt"), "1 1\n8\n0 0\n0 1\n0 2\n1 0\n1 2\n2 0\n2 1\n2 2\n")
	if err != nil || r.Setup.League != 1 {
		t.Errorf("read %+v, %v", r, err)
	}
}

const stillTurn = "1\n2\n0 SHIP 5 5 0 0 100 1\n1 SHIP 5 15 0 0 100 0\n"

func TestTheLongestDumpOfAUsersGameTakesBoundedWork(t *testing.T) {
	row, reads := *gamestest.Game("caribbean"), 0
	row.Records.Recall = nil
	row.Records.NewCheck = func() func(env.Seat) error {
		return func(env.Seat) error {
			reads++
			return nil
		}
	}
	for _, turn := range []string{stillTurn, "Standard Error Stream:\n7\n" + stillTurn + "Standard Output Stream:\nWAIT\n"} {
		reads = 0
		r, err := dumpOf(&row, strings.Repeat(turn, maxEntries))
		if err != nil || len(r.Turns) != maxEntries || reads > 4*maxEntries+confirmBudget {
			t.Errorf("%d turns were read, and the error is %v", reads, err)
		}
	}
}

func TestMemoryGrowsWithTheFile(t *testing.T) {
	const size = MaxSize - 1000
	for name, c := range map[string]struct{ text, want string }{
		"blank lines":     {stillTurn + strings.Repeat("\n", size) + stillTurn, ""},
		"spaces":          {stillTurn + strings.Repeat(" ", size) + stillTurn, ""},
		"short lines":     {strings.Repeat("1\n", size/2), "at most 500000 lines"},
		"a log's field":   {"game 1\nframe 1 agent 0\n  stdout: a\n" + strings.Repeat("      \n", size/7), "no scores"},
		"a frame's lines": {siteText(t, 1, []int{0, 0}, []siteFrame{{Stdout: strings.Repeat("\n", size/2)}}), ""},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := dumpOf(nil, c.text)
		runtime.ReadMemStats(&after)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 20*MaxSize {
			t.Errorf("%s: allocated %d MiB", name, used>>20)
		}
	}
}

func FuzzConsole(f *testing.F) {
	for i, row := range gamestest.Table {
		game := randomGame(f, row, 1)
		game.Turns = game.Turns[:min(3, len(game.Turns))]
		f.Add(uint(i), pasteOf(game, 0, rand.New(rand.NewPCG(1, 2))))
	}
	f.Fuzz(func(t *testing.T, game uint, text string) {
		r, err := dumpOf(gamestest.Table[game%uint(len(gamestest.Table))], text)
		if err == nil && r.IsDump() && len(inputsOf(r, 0)) != len(r.Turns) {
			t.Error("a turn has no input")
		}
	})
}
