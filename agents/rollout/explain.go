package rollout

import (
	"math"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// Explain gives each action's merit as its lead over the one that was chosen.
func (a *agent) Explain() (e agents.Explanation) {
	var odds [env.MaxUnits]float64
	own := a.options
	for len(own) > 0 && own[len(own)-1].unit >= env.MaxUnits {
		own = own[:len(own)-1]
	}
	for _, o := range own {
		odds[o.unit] += math.Exp(float64(o.gap))
	}
	for i := range own {
		o := &own[i]
		leader := a.leaders[o.unit]
		e.Candidates = append(e.Candidates, agents.Candidate{
			Unit: o.unit, Action: o.action, Prior: math.Exp(float64(o.gap)) / odds[o.unit],
			Tries: o.rollouts, Merit: float64(o.merit() - leader.merit()), Chosen: o == leader,
		})
	}
	return e
}
