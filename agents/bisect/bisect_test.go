package bisect

import (
	"math"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

var spec = shadows.Spec()

// building sets width, height, start and bomb, in that order.
func building(values ...int) (setup env.Setup) {
	for i, name := range []string{shadows.OptionWidth, shadows.OptionHeight,
		shadows.OptionStartX, shadows.OptionStartY, shadows.OptionBombX, shadows.OptionBombY} {
		setup.Options = append(setup.Options, env.Option{Name: name, Value: values[i]})
	}
	return setup
}

// solve plays through the text protocol and returns the number of jumps made.
func solve(t *testing.T, setup env.Setup) int {
	t.Helper()
	game := spec.NewGame()
	if err := game.Reset(setup); err != nil {
		t.Fatal(err)
	}
	var input strings.Reader
	seat, scanner, agent := spec.NewSeat(setup.League), env.NewScanner(&input), New(Defaults())
	for !game.Done() {
		input.Reset(string(game.AppendInput(nil, 0)))
		if err := seat.Read(scanner); err != nil {
			t.Fatal(err)
		}
		agent.Decide(seat)
		if err := game.Answer(0, []string{string(seat.AppendAnswer(nil))}); err != nil {
			t.Fatal(err)
		}
		game.Step()
	}
	if game.Result(0) != 1 {
		t.Fatalf("%+v: lost after %d jumps", setup, game.Turn())
	}
	return game.Turn()
}

// The values of the puzzle's public tests come from github.com/kvirund/codingame.
func TestPublicTests(t *testing.T) {
	for _, test := range []struct {
		name  string
		jumps int
		setup env.Setup
	}{
		{"A lot of jumps", 40, building(4, 8, 2, 3, 3, 7)},
		{"Less jumps", 49, building(25, 33, 2, 29, 24, 2)},
		{"Lesser jumps", 32, building(40, 60, 6, 6, 38, 38)},
		{"Tower", 6, building(1, 80, 0, 1, 0, 36)},
		{"Correct cutting", 6, building(50, 50, 0, 0, 22, 22)},
		{"Evasive", 7, building(100, 100, 5, 98, 0, 1)},
		{"Not there?", 14, building(9999, 9999, 54, 77, 9754, 2531)},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.setup.Options = append(test.setup.Options, env.Option{Name: shadows.OptionJumps, Value: test.jumps})
			solve(t, test.setup)
		})
	}
}

// bound is the fewest jumps that can cover the windows left on an axis by the first direction.
func bound(side, start, bomb int) int {
	windows := 1
	if bomb < start {
		windows = start
	} else if bomb > start {
		windows = side - 1 - start
	}
	return int(math.Ceil(math.Log2(float64(windows + 1))))
}

func TestEveryStartAndBombWithinTheOptimalBound(t *testing.T) {
	sizes := [][2]int{{1, 64}, {65, 1}, {16, 3}, {2, 17}}
	for i := range 8 * 8 {
		sizes = append(sizes, [2]int{1 + i%8, 1 + i/8})
	}
	for _, size := range sizes {
		w, h := size[0], size[1]
		for start := range w * h {
			for bomb := range w * h {
				if start == bomb {
					continue
				}
				setup := building(w, h, start%w, start/w, bomb%w, bomb/w)
				if got, want := solve(t, setup), max(bound(w, start%w, bomb%w), bound(h, start/w, bomb/w)); got > want {
					t.Fatalf("%+v: took %d jumps, want at most %d", setup, got, want)
				}
			}
		}
	}
}

// From one end, the far end is the longest search, because halving rounds down.
func TestWorstCaseOfEverySideMeetsTheTightLimit(t *testing.T) {
	for side := 2; side <= shadows.MaxSide; side++ {
		solve(t, building(side, 1, 0, 0, side-1, 0))
	}
}

func TestGeneratedBuildings(t *testing.T) {
	for seed := range int64(5000) {
		solve(t, env.Setup{Seed: seed})
	}
}
