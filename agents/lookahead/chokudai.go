package lookahead

import "github.com/broadside/broadside/agents"

// Chokudai is chokudai search: beams one node wide, each from the best nodes that
// earlier ones left, so that the search widens for as long as it is allowed to run.
type Chokudai[N any] struct {
	shape  Shape
	layers []layer[N]
}

// NewChokudai makes all the room that the search will need.
func NewChokudai[N any](shape Shape) *Chokudai[N] {
	return &Chokudai[N]{shape, newLayers[N](shape.Depth, shape.Width)}
}

// Search runs one beam for each iteration of the budget, or until no node is left.
// It returns the best node at the full depth, or nil if no line got that far.
// The node is valid until the next search.
func (c *Chokudai[N]) Search(p Problem[N], root *N, budget agents.Budget) *N {
	if len(c.layers) == 0 {
		return root
	}
	clock := budget.Start()
	for i := range c.layers {
		c.layers[i].clear()
	}
	c.layers[0].expand(p, root, 0, c.shape.Moves)
	for more := true; more && clock.Tick(); {
		more = false
		for depth := 1; depth < len(c.layers); depth++ {
			if node := c.layers[depth-1].take(); node != nil {
				c.layers[depth].expand(p, node, depth, c.shape.Moves)
				more = true
			}
		}
	}
	return c.layers[len(c.layers)-1].take()
}
