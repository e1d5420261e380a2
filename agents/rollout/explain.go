package rollout

import (
	"math"

	"github.com/broadside/broadside/agents"
)

// Explain gives each action's merit as its lead over the one that was chosen.
func (a *agent) Explain() (e agents.Explanation) {
	for _, d := range a.answers[a.own] {
		var odds float64
		for _, o := range d.options {
			odds += math.Exp(float64(o.gap))
		}
		for _, o := range d.options {
			e.Candidates = append(e.Candidates, agents.Candidate{
				Key: d.key, Action: o.action, Prior: math.Exp(float64(o.gap)) / odds,
				Tries: o.rollouts, Merit: float64(o.merit() - d.leader.merit()), Chosen: o.action == d.leader.action,
			})
		}
	}
	return e
}
