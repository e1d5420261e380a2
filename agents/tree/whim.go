package tree

import (
	"math"
	"time"

	"github.com/broadside/broadside/env"
)

// In its first turns on the clock, the agent may stray from the best move a few times. In a game that always starts
// alike, it would otherwise repeat one lost line against a deterministic rival. The value that it may give up grows
// while it keeps to the best moves, since a main line can have no close second for many turns.
const (
	openingTurns = 15
	mostStrays   = 3
	leastVariety = 0.04
	varietyStep  = 0.01
	mostVariety  = 0.08
)

// whim decides among moves that are nearly as good as the best. Its zero value does nothing.
type whim struct {
	variety float64 // the most value that it may give up on this turn
	seed    env.Rand
	strays  int
	steady  int // the decisions since the last stray
}

// begin starts a turn.
func (w *whim) begin(allowed bool) {
	w.variety = 0
	if allowed && w.strays < mostStrays {
		w.variety = math.Min(leastVariety+varietyStep*float64(w.steady), mostVariety)
		w.seed = env.Rand(time.Now().UnixNano())
	}
}

// bonus is what it adds to a node's merit on this turn.
func (w whim) bonus(node uint32) float64 {
	dice := w.seed + env.Rand(node)
	return w.variety * float64(dice.Float32())
}

// note takes in whether it changed a decision.
func (w *whim) note(strayed bool) {
	w.steady++
	if strayed {
		w.strays, w.steady = w.strays+1, 0
	}
}
