package tree

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// judge values positions, by a network if it has one.
type judge struct {
	net    *nn.Evaluator
	reward []float32
	rng    *env.Rand
	obs    env.Observation
	moves  []uint16
	priors [env.MaxWideActions]float32
	terms  [env.MaxTerms]float32
}

func newJudge(net *nn.Network) judge {
	j := judge{moves: make([]uint16, 0, env.MaxWideActions), reward: []float32{1, 1, 1, 1, 1, 1, 1, 1}}
	if net != nil {
		j.net, j.reward = net.NewEvaluator(), net.Reward
	}
	return j
}

// appraise returns a position's value for player 0, and leaves the logits of
// j.moves in the network. That predicts the reward to come, so the reward so far is added.
func (j *judge) appraise(position env.Position, unit int) float32 {
	position.Side(position.Mover()).Observe(unit, &j.obs)
	j.net.RunFor(j.obs.Features, j.moves)
	position.Measure(j.terms[:])
	return clamp(env.Weigh(j.terms[:], j.reward) + signOf(position.Mover())*j.net.Value())
}

func clamp(value float32) float32 {
	if value > 1 {
		return 1
	} else if value < -1 {
		return -1
	}
	return value
}
