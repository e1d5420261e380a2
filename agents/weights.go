package agents

import "github.com/broadside/broadside/env"

// Weights has a game's Terms, by which an agent without a network values a position.
// A Config's field of this type starts as the game's own, and each term's name is a key of the agent.
type Weights [env.MaxTerms]env.Term

// List returns the weight of each term.
func (w *Weights) List() (weights []float32) {
	for _, term := range w {
		if term.Name != "" {
			weights = append(weights, term.Weight)
		}
	}
	return weights
}
