package lookahead

// Beam is beam search: at each depth it keeps the best nodes and expands them all.
type Beam[N any] struct {
	shape  Shape
	layers []layer[N]
}

// NewBeam makes all the room that the search will need.
func NewBeam[N any](shape Shape) *Beam[N] {
	return &Beam[N]{shape, newLayers[N](2, shape.Width)}
}

// Search returns the best node at the greatest depth that it reaches, which is
// the root if no move is allowed. The node is valid until the next search.
// Before each depth after the first it asks deeper, unless that is nil, whether to go on.
func (b *Beam[N]) Search(p Problem[N], root *N, deeper func(depth int) bool) *N {
	best, parents, children := root, &b.layers[0], &b.layers[1]
	parents.clear()
	for depth := 0; depth < b.shape.Depth && (depth == 0 || deeper == nil || deeper(depth)); depth++ {
		children.clear()
		for node := best; node != nil; node = parents.take() {
			children.expand(p, node, depth, b.shape.Moves)
		}
		next := children.take()
		if next == nil {
			break
		}
		best, parents, children = next, children, parents
	}
	return best
}
