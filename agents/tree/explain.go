package tree

import (
	"math"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// Explain gives each move's merit as its expected result, from -1 to 1. Moves
// that the game ruled out are not listed. The seat must not have moved on.
func (a *agent) Explain() (e agents.Explanation) {
	if a.decisions == 0 {
		return e
	}
	position := a.position.restart()
	for n := &a.nodes[a.root]; n.count > 0 && !a.position.adapter.Done(); {
		mover, key := position.Mover(), a.position.adapter.key
		best := &a.nodes[a.choose(n, signOf(mover), a.whim)]
		if len(e.Line) < a.decisions {
			children := a.nodes[n.first:][:n.count]
			priors := a.priors(position, children)
			for i, child := range children {
				e.Candidates = append(e.Candidates, agents.Candidate{
					Key: key, Action: int(child.action), Prior: priors[i],
					Tries: int(child.visits), Merit: float64(clamp(signOf(mover) * child.value)), Chosen: &children[i] == best,
				})
			}
		} else if best.visits == 0 {
			break
		}
		e.Line = append(e.Line, agents.Move{Player: mover, Key: key, Action: int(best.action)})
		position.Play(int(best.action))
		n = best
	}
	return e
}

// priors asks the network again, since a proven node does not keep its own. A shallow network gives those none.
func (a *agent) priors(position env.Position, children []node) []float64 {
	if a.shallow != nil {
		priors := make([]float64, len(children))
		for i, child := range children {
			priors[i] = float64(child.urge) * float64(child.visits+1)
		}
		return priors
	}
	a.moves = a.moves[:0]
	for _, child := range children {
		a.moves = append(a.moves, child.action)
	}
	gaps := make([]float32, len(children)) // all 0 without a network
	if a.net != nil {
		_, gaps = a.appraise(position)
	}
	priors, total := make([]float64, len(gaps)), 0.0
	for i, gap := range gaps {
		priors[i] = math.Exp(float64(gap))
		total += priors[i]
	}
	for i := range priors {
		priors[i] /= total
	}
	return priors
}
