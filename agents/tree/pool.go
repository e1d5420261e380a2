package tree

import "github.com/broadside/broadside/env"

// The pool's size follows the budget, up to two halves of 70 MB.
const (
	nodesPerMs        = 40_000
	nodesPerIteration = 40
	reserve           = 4 * env.MaxActions // kept back for the agent's own moves
	maxNodes          = 2_500_000
)

// A proof is a result with best play. Like values, it is for player 0.
type proof int8

const (
	unproven proof = iota
	lost
	drawn
	won
)

func proofOf(result int) proof { return drawn + proof(result) }
func (p proof) result() int    { return int(p - drawn) }

// certain is the value of a proven win. It outweighs any estimate and any urge to explore.
const certain = 1 << 16

// node is a move, and the position that it leads to.
type node struct {
	value  float32
	mean   float32 // of the samples. It is the value too, unless the network is shallow.
	urge   float32 // the move's prior, over 1+visits
	visits uint32
	first  uint32 // its children are count nodes from here
	action int32
	count  uint16
	proof  proof
}

// add averages a sample into the node's value.
func (n *node) add(value float32) {
	n.visits++
	if n.proof == unproven {
		visits := float32(n.visits)
		n.mean += (value - n.mean) / visits
		n.value = n.mean
		n.urge *= visits / (visits + 1)
	}
}

// prove settles a node, which then needs no more exploring.
func (n *node) prove(p proof) { n.proof, n.value, n.urge = p, float32(p.result()*certain), 0 }

// twin is where the table finds a position that has children already.
type twin struct {
	key  uint64
	node uint32
}

// pool holds the tree, in memory that is taken once.
type pool struct {
	nodes, spare []node // node 0 stands for none
	twins        []twin
	root         uint32
}

func newPool(size int) pool {
	return pool{nodes: make([]node, 0, size), spare: make([]node, 0, size), twins: make([]twin, size/8)}
}

// full reports whether so many more nodes would eat into the reserve.
func (p *pool) full(more int) bool { return len(p.nodes)+more+reserve > cap(p.nodes) }

// restart leaves a bare root.
func (p *pool) restart() {
	p.nodes, p.root = append(p.nodes[:0], node{}, node{}), 1
	for i := range p.twins {
		p.twins[i] = twin{}
	}
}

// twinOf scales the key's top half to the table's size, which spares a division.
func (p *pool) twinOf(key uint64) *twin { return &p.twins[key>>32*uint64(len(p.twins))>>32] }

// compact makes room for a turn, if need be, by copying the root's subtree to
// the other half. It leaves out the twigs, which are many and quick to regrow.
func (p *pool) compact() {
	if len(p.nodes) < cap(p.nodes)*3/5 {
		return
	}
	const moved = 1<<16 - 1 // a count that marks children as copied already, since twins share them
	old, root := p.nodes, p.nodes[p.root]
	p.nodes, p.spare = p.spare, p.nodes
	p.restart()
	p.nodes[p.root] = root
	for i := 1; i < len(p.nodes); i++ {
		switch n := &p.nodes[i]; {
		case n.count == 0:
		case old[n.first].count == moved:
			n.first = old[n.first].first
		case i > 1 && (n.visits < 3 && n.proof == unproven || len(p.nodes) > cap(p.nodes)/5):
			n.count = 0
		default:
			children := old[n.first:][:n.count]
			n.first = uint32(len(p.nodes))
			p.nodes = append(p.nodes, children...)
			children[0].first, children[0].count = n.first, moved
		}
	}
}
