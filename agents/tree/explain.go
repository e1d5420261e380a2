package tree

import "github.com/broadside/broadside/agents"

// Explain gives each move's merit as its expected result, from -1 to 1. Moves
// that the game ruled out are not listed. The seat must not have moved on.
func (a *agent) Explain() (e agents.Explanation) {
	if a.position.seat == nil {
		return e
	}
	position := a.position.restart()
	for n := &a.nodes[a.root]; n.count > 0 && !position.Done(); {
		mover, unit := position.Mover(), a.position.unit()
		best := &a.nodes[a.choose(n, signOf(mover))]
		if len(e.Line) < a.units {
			children := a.nodes[n.first:][:n.count]
			a.moves = a.moves[:0]
			for _, child := range children {
				a.priors[len(a.moves)], a.moves = 1/float32(n.count), append(a.moves, child.action)
			}
			if a.net != nil {
				a.appraise(position, unit)
				a.net.ProbabilitiesOf(a.moves, a.priors[:])
			}
			for i, child := range children {
				e.Candidates = append(e.Candidates, agents.Candidate{
					Unit: unit, Action: int(child.action), Prior: float64(a.priors[i]),
					Tries: int(child.visits), Merit: float64(clamp(child.value)), Chosen: &children[i] == best,
				})
			}
		} else if best.visits == 0 {
			break
		}
		e.Line = append(e.Line, agents.Move{Player: mover, Unit: unit, Action: int(best.action)})
		position.Play(int(best.action))
		n = best
	}
	return e
}
