package tree

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Evaluator is a network as the search needs it.
type Evaluator interface {
	// Evaluate writes the logit of each listed action, in the list's order, and returns the mover's value.
	Evaluate(features, actions []uint16, logits []float32) (value float32)
}

type quantised struct{ *nn.Evaluator }

func (q quantised) Evaluate(features, actions []uint16, logits []float32) float32 {
	q.RunFor(features, actions)
	for i, action := range actions {
		logits[i] = q.Logit(int(action))
	}
	return q.Value()
}

// judge asks the network about positions.
type judge struct {
	net    Evaluator // nil for random playouts
	reward []float32
	obs    env.Observation
	moves  []uint16
	logits [env.MaxWideActions]float32
	terms  [env.MaxTerms]float32
}

// appraise returns a position's value for player 0, and the logits of j.moves less
// the highest. The network predicts the reward to come, so the reward so far is added.
func (j *judge) appraise(position env.Position, unit int) (value float32, gaps []float32) {
	mover, gaps := position.Mover(), j.logits[:len(j.moves)]
	position.Side(mover).Observe(unit, &j.obs)
	value = j.net.Evaluate(j.obs.Features, j.moves, gaps)
	top := gaps[0]
	for _, logit := range gaps {
		if logit > top {
			top = logit
		}
	}
	for i := range gaps {
		gaps[i] -= top
	}
	position.Measure(j.terms[:])
	return clamp(env.Weigh(j.terms[:], j.reward) + signOf(mover)*value), gaps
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
