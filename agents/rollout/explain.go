package rollout

import "github.com/broadside/broadside/agents"

// Explain gives each action's merit as its lead over the one that was chosen.
func (a *agent) Explain() (e agents.Explanation) {
	for _, d := range a.answers[a.own] {
		for _, o := range d.options {
			e.Candidates = append(e.Candidates, agents.Candidate{
				Key: d.key, Action: o.action, Prior: float64(o.odds / d.odds),
				Tries: o.rollouts, Merit: float64(o.merit() - d.leader.merit()), Chosen: o.action == d.leader.action,
			})
		}
	}
	return e
}
