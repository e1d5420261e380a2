package agents

import "github.com/broadside/broadside/env"

// Weights has one for each of a game's Terms, by which an agent without a network values a position.
// A Config's field of this type starts with the game's defaults.
type Weights [env.MaxTerms]float32

// Used returns the weights up to the last that is not 0.
func (w Weights) Used() []float32 {
	n := len(w)
	for n > 0 && w[n-1] == 0 {
		n--
	}
	return w[:n]
}
