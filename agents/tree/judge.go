package tree

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Evaluator is a network as the search needs it.
type Evaluator interface {
	// Evaluate writes the logit of each of the observation's actions, less the highest, and returns the mover's value.
	Evaluate(obs *env.Observation, gaps []float32) (value float32)
}

type quantised struct{ *nn.Evaluator }

func (q quantised) Evaluate(obs *env.Observation, gaps []float32) float32 {
	q.Run(obs)
	for i := range gaps {
		gaps[i] = q.Logit(i)
	}
	return q.Value()
}

// judge asks the network about positions.
type judge struct {
	// With neither of these, it is random playouts that judge.
	net     Evaluator
	shallow *nn.Accumulator

	reward []float32
	obs    env.Observation
	moves  []int32
	gaps   []float32
	terms  [env.MaxTerms]float32
}

func (j *judge) playsOut() bool { return j.net == nil && j.shallow == nil }

// appraise returns a position's value for player 0, and the logits of a.moves less the highest.
func (a *agent) appraise(position env.Position) (value float32, gaps []float32) {
	for len(a.gaps) < len(a.moves) {
		a.gaps = append(a.gaps, 0)
	}
	mover, gaps := position.Mover(), a.gaps[:len(a.moves)]
	a.position.observe(mover, &a.obs)
	if a.position.native { // it may have left some out
		a.obs.Actions = append(a.obs.Actions[:0], a.moves...)
	}
	value = a.net.Evaluate(&a.obs, gaps)
	return a.worth(mover, value), gaps
}

// worth is player 0's, given the mover's value. The network predicts the reward to come, so the reward so far is added.
func (a *agent) worth(mover int, value float32) float32 {
	a.position.adapter.Measure(0, a.terms[:])
	return clamp(env.Weigh(a.terms[:], a.reward) + signOf(mover)*value)
}

// odds is exp(gap) to within 6%, for a gap of at most 0. A float's bits, read
// as an integer, are nearly a linear function of its logarithm.
func odds(gap float32) float32 {
	if gap < -30 {
		gap = -30
	}
	return math.Float32frombits(uint32(int32(gap*(1<<23/math.Ln2)) + 127<<23))
}

func clamp(value float32) float32 {
	if value > 1 {
		return 1
	} else if value < -1 {
		return -1
	}
	return value
}
