package rollout

import (
	"math"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// Explain gives each action's merit as its lead over the one that was chosen.
func (a *agent) Explain() (e agents.Explanation) {
	var odds [env.MaxUnits]float64
	for _, o := range a.options {
		odds[o.unit] += math.Exp(float64(o.gap))
	}
	for i := range a.options {
		o := &a.options[i]
		leader := a.leaders[o.unit]
		e.Candidates = append(e.Candidates, agents.Candidate{
			Unit: o.unit, Action: o.action, Prior: math.Exp(float64(o.gap)) / odds[o.unit],
			Tries: o.rollouts, Merit: float64(o.merit() - leader.merit()), Chosen: o == leader,
		})
	}
	return e
}
