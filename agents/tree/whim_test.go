package tree

import (
	"math"
	"testing"

	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
)

func TestAWhimChoosesOnlyAmongTheNearlyBest(t *testing.T) {
	const variety = 0.04
	a := New(controls(), nil, fixed(1)).(*agent)
	a.nodes = append(a.nodes[:0], node{first: 1, count: 4})
	for _, value := range []float32{0.3, 0.3 - variety/2, 0.3 - 1.1*variety, -0.5} {
		a.nodes = append(a.nodes, node{value: value, visits: 1000})
	}
	var chosen [5]int
	for seed := range env.Rand(1000) {
		chosen[a.choose(&a.nodes[0], 1, whim{variety: variety, seed: seed})]++
	}
	if chosen[1] < 800 || chosen[2] < 80 || chosen[3]+chosen[4] > 0 {
		t.Errorf("the four moves were chosen %v times", chosen[1:])
	}
}

func TestVarietyGrowsUntilAStrayAndEndsWithTheThird(t *testing.T) {
	var w whim
	for turn, step := range []struct {
		variety float64
		strays  bool
	}{
		{0.04, false}, {0.05, false}, {0.06, false}, {0.07, false}, {0.08, false}, {0.08, true},
		{0.04, true}, {0.04, false}, {0.05, true}, {0, false}, {0, false},
	} {
		if w.begin(true); math.Abs(w.variety-step.variety) > 1e-9 {
			t.Errorf("turn %d has the variety %v, want %v", turn, w.variety, step.variety)
		}
		w.note(step.strays)
	}
}

func TestOnlyAClockedOpeningVaries(t *testing.T) {
	clocked := Defaults()
	clocked.Ms = 0.01
	for _, config := range []Config{clocked, fixed(10)} {
		strays := 0
		for seed := range uint64(10) {
			a, game := New(controls(), nil, config).(*agent), newGame(spec, 2)
			for other := random.New(controls(), random.Config{Seed: seed}); !game.Done(); game.Step() {
				if !game.Seat(0).Moves() {
					other.Decide(game.Seat(1))
					continue
				}
				want := config.Iters == 0 && game.Turn()/2 < openingTurns && a.whim.strays < mostStrays
				if a.Decide(game.Seat(0)); a.whim.variety > 0 != want {
					t.Errorf("with iters=%d, turn %d has the variety %v", config.Iters, game.Turn(), a.whim.variety)
				}
			}
			strays += a.whim.strays
		}
		if strays > 0 != (config.Iters == 0) {
			t.Errorf("with iters=%d, it strayed %d times in ten games", config.Iters, strays)
		}
	}
}
