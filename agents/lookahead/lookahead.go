// Package lookahead has beam search and chokudai search for any problem in which
// one player makes a fixed number of moves. Neither allocates once it is made.
package lookahead

// Problem is a tree whose nodes are values of type N.
type Problem[N any] interface {
	// Try plays a move from a node that is depth moves from the root, and writes
	// the whole of the new node to child. It reports false if the move is not allowed.
	Try(from *N, depth, move int, child *N) (Rating, bool)
}

// Rating says how good a node is.
type Rating struct {
	Score float64 // higher is better
	// Key is the same for nodes of one depth that have the same future, so that
	// only the better is kept. With 0 a node is like no other.
	Key uint64
}

// Shape sizes a search.
type Shape struct {
	Moves int // moves are numbered from 0
	Depth int // the most moves in a line
	Width int // the most nodes kept at one depth
}

// layer keeps the best nodes of one depth.
type layer[N any] struct {
	nodes  []N
	ranked []entry // from worst to best
	free   []int32 // never empty: the last is where the next child is written
	seen   []Rating
}

type entry struct {
	Rating
	node int32
}

func newLayers[N any](count, width int) []layer[N] {
	if width < 1 {
		width = 1
	}
	layers := make([]layer[N], count)
	for i := range layers {
		layers[i] = layer[N]{
			nodes:  make([]N, width+1),
			ranked: make([]entry, 0, width),
			free:   make([]int32, 0, width+1),
			seen:   make([]Rating, 8*width),
		}
	}
	return layers
}

func (l *layer[N]) clear() {
	l.ranked, l.free = l.ranked[:0], l.free[:len(l.nodes)]
	for i := range l.free {
		l.free[i] = int32(i)
	}
	for i := range l.seen {
		l.seen[i] = Rating{}
	}
}

// record is where the best rating with a key is remembered, until another key takes its place.
func (l *layer[N]) record(key uint64) *Rating {
	return &l.seen[(key*0x9e3779b97f4a7c15>>32)*uint64(len(l.seen))>>32]
}

// expand adds the children of a node that is one move nearer the root.
func (l *layer[N]) expand(p Problem[N], from *N, depth, moves int) {
	for move := 0; move < moves; move++ {
		if rating, ok := p.Try(from, depth, move, &l.nodes[l.free[len(l.free)-1]]); ok {
			l.keep(rating)
		}
	}
}

// keep ranks the child that has just been written. Of equals, the earlier ranks higher.
func (l *layer[N]) keep(rating Rating) {
	full := len(l.ranked) == cap(l.ranked)
	if full && rating.Score <= l.ranked[0].Score {
		return
	}
	if rating.Key != 0 {
		record := l.record(rating.Key)
		if record.Key == rating.Key && record.Score >= rating.Score {
			return
		}
		*record = rating
	}
	lo, hi := 0, len(l.ranked)
	for lo < hi {
		if mid := (lo + hi) / 2; l.ranked[mid].Score < rating.Score {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	spare := len(l.free) - 1
	child := entry{rating, l.free[spare]}
	if full {
		l.free[spare] = l.ranked[0].node
		copy(l.ranked, l.ranked[1:lo])
		l.ranked[lo-1] = child
		return
	}
	l.free, l.ranked = l.free[:spare], append(l.ranked, child)
	copy(l.ranked[lo+1:], l.ranked[lo:])
	l.ranked[lo] = child
}

// take removes the best node, or returns nil. The node is valid until the layer next grows.
func (l *layer[N]) take() *N {
	for len(l.ranked) > 0 {
		best := l.ranked[len(l.ranked)-1]
		l.ranked, l.free = l.ranked[:len(l.ranked)-1], append(l.free, best.node)
		if record := l.record(best.Key); best.Key == 0 || record.Key != best.Key || record.Score <= best.Score {
			return &l.nodes[best.node]
		}
	}
	return nil
}
