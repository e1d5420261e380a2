package envtest

import (
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
)

// checkTerms checks that measure writes a finite number for each term, and no more.
func (t *trial) checkTerms(measure func([]float32)) error {
	terms := slices.Repeat([]float32{float32(math.NaN())}, env.MaxTerms)
	measure(terms)
	for i, term := range terms {
		if finite := math.Abs(float64(term)) <= math.MaxFloat32; finite != (i < len(t.spec.Terms)) {
			return fmt.Errorf("measured %v, want a finite number for each of the %d Terms, and no more",
				terms, len(t.spec.Terms))
		}
	}
	return nil
}

// evidence counts what speaks for and against a player's terms being its own.
// Chance and hidden things can make any one game look wrong, so only many count.
type evidence struct{ right, wrong int }

func (e *evidence) add(right, wrong bool) {
	if right {
		e.right++
	} else if wrong {
		e.wrong++
	}
}

func (e evidence) damning() bool { return e.right == 0 && e.wrong >= 12 }

// checkRewards looks for terms that are measured from the wrong side. Nothing
// would panic: the trainer or the search would just learn to lose.
func checkRewards(t *trial) error {
	if t.spec.Players < 2 {
		return nil
	}
	var won, imagined [2]evidence
	for games := 0; games < 64 && min(won[0].right, won[1].right, imagined[0].right, imagined[1].right) == 0; games++ {
		var start [2]float32
		err := t.play(func() error {
			if t.turn == 0 {
				start = [2]float32{t.worth(0), t.worth(1)}
			}
			foreseen := [2][]float32{t.foresee(0), t.foresee(1)}
			t.step(t.game)
			for player, terms := range foreseen {
				own, other := slices.Equal(terms, t.terms(player)), slices.Equal(terms, t.terms(1-player))
				imagined[player].add(own && !other, other && !own)
			}
			return nil
		})
		if err != nil {
			return err
		}
		for player := range won {
			if t.game.Result(player) == 1 {
				won[player].add(t.worth(player)-start[player] > t.worth(1-player)-start[1-player], true)
			}
		}
		t.setup.Seed++
	}
	weighted := slices.ContainsFunc(t.spec.Terms, func(term env.Term) bool { return term.Weight != 0 })
	for player := range won {
		if weighted && won[player].damning() {
			return fmt.Errorf("player %d won %d games, and never had more reward than the loser: "+
				"Measure must give each player its own terms", player, won[player].wrong)
		}
		if imagined[player].damning() {
			return fmt.Errorf("player %d's simulation measures the other player's terms: "+
				"in a Simulation, the seat that imagined it is player 0", player)
		}
	}
	return nil
}

func (t *trial) terms(player int) []float32 {
	terms := make([]float32, len(t.spec.Terms))
	t.game.Measure(player, terms)
	return terms
}

// worth weighs a player's terms by their default weights.
func (t *trial) worth(player int) float32 {
	var weights []float32
	for _, term := range t.spec.Terms {
		weights = append(weights, term.Weight)
	}
	return env.Weigh(t.terms(player), weights)
}

// foresee returns the terms that a player imagines after the turn that step is about to play, or nil if it waits.
func (t *trial) foresee(player int) []float32 {
	if waits(t.game, player) {
		return nil
	}
	start, guesses := t.rng, ^t.rng
	sim := t.seat(t.game, player).Imagine(&guesses)
	t.choose(sim.Side(player))
	t.choose(sim.Side(1 - player))
	sim.Step()
	t.rng = start
	terms := make([]float32, len(t.spec.Terms))
	sim.Measure(terms)
	return terms
}
