package tree

import (
	"math"

	"github.com/broadside/broadside/env"
)

// step is a node on the way down. Its sign is 1 if player 0 moves there, and otherwise -1.
type step struct {
	node uint32
	sign float32
}

func signOf(player int) float32 { return float32(1 - 2*player) }

// simulate follows the most promising moves to a leaf, values it, and tells the nodes above.
func (a *agent) simulate() {
	position, path, at := a.position.restart(), a.path[:0], a.root
	explore := float32(a.Explore)
	if a.playsOut() {
		explore = float32(a.Wander)
	}
	weight := explore * float32(a.Root)
	for n := &a.nodes[at]; n.count > 0 && n.proof == unproven; n = &a.nodes[at] {
		sign := signOf(position.Mover())
		path = append(path, step{at, sign})
		at = n.first + mostPromising(a.nodes[n.first:][:n.count], sign, weight*float32(math.Sqrt(float64(n.visits+1))))
		position.Play(int(a.nodes[at].action))
		weight = explore
	}
	a.path = path
	leaf := &a.nodes[at]
	var value float32
	if leaf.proof == unproven {
		value = a.evaluate(position, at, len(path))
	}
	if leaf.proof != unproven {
		value = float32(leaf.proof.result())
	}
	leaf.add(value)
	for i, settled := len(path)-1, leaf.proof != unproven; i >= 0; i-- {
		n := &a.nodes[path[i].node]
		settled = settled && a.settle(n, path[i].sign)
		n.add(value)
		if a.shallow != nil {
			a.blend(n, path[i].sign)
		}
	}
}

// lift takes a value above 0, where floats are in the order of their bits. The compiler finds the highest integer without branches.
const lift = 2

func mostPromising(children []node, sign, weight float32) uint32 {
	// With its index below, each score is one integer.
	var best int64 = math.MinInt64
	for i := range children {
		c := &children[i]
		score := lift + float32(sign*c.value) + float32(weight*c.urge) // float32() keeps every machine from fusing these
		if key := int64(int32(math.Float32bits(score)))<<16 | int64(i); key > best {
			best = key
		}
	}
	return uint32(uint16(best))
}

// settle proves a node if its mover has a proven win, or if all its moves are proven.
func (a *agent) settle(n *node, sign float32) bool {
	best, open := -1, false
	for _, child := range a.nodes[n.first:][:n.count] {
		if child.proof == unproven {
			open = true
		} else if result := int(sign) * child.proof.result(); result > best {
			best = result
		}
	}
	if best < 1 && open {
		return false
	}
	n.prove(proofOf(int(sign) * best))
	return true
}

// evaluate proves a leaf, or else returns its value and gives it children.
func (a *agent) evaluate(position env.Position, at uint32, depth int) float32 {
	leaf := &a.nodes[at]
	if result, known := position.Verdict(); known {
		leaf.prove(proofOf(result))
		return 0
	}
	if a.playsOut() && leaf.visits == 0 { // most leaves are never met again, and a playout needs no children
		return float32(position.Playout(a.rng))
	}
	if a.Transpose && a.position.native {
		// With the ply in the key, a game that can repeat a position still has no cycle in its tree.
		scrambled := env.Rand(position.Key()) // so that no pattern in a game's keys can cancel a difference in plies
		key := scrambled.Uint64() + uint64(a.ply+depth)
		t := a.twinOf(key)
		if twin := &a.nodes[t.node]; t.key == key && twin.count > 0 {
			leaf.first, leaf.count = twin.first, twin.count
			if twin.proof != unproven {
				leaf.prove(twin.proof)
			}
			return twin.value
		}
		*t = twin{key, at}
	}
	a.moves = position.AppendMoves(a.moves[:0])
	value := a.expand(position, leaf, false)
	if a.playsOut() {
		return float32(position.Playout(a.rng))
	}
	return value
}

// expand gives a node a child for each of a.moves, if the agent needs them for its
// answer or there is room to spare. It returns the network's value for the node.
func (a *agent) expand(position env.Position, n *node, needed bool) (value float32) {
	if a.shallow != nil {
		return a.valueChildren(position, n, needed)
	}
	sign := signOf(position.Mover())
	var gaps []float32
	if a.net != nil {
		value, gaps = a.appraise(position)
	}
	if !needed && a.full(len(a.moves)) {
		return value
	}
	n.first, n.count = uint32(len(a.nodes)), uint16(len(a.moves))
	even, floor := 1/float32(len(a.moves)), float32(a.Floor)
	if a.net == nil {
		for _, action := range a.moves {
			a.nodes = append(a.nodes, node{value: sign, urge: even, action: action}) // each is tried once first
		}
		return 0
	}
	var total float32
	for _, gap := range gaps {
		total += odds(gap)
	}
	doubt, share := sign*float32(a.Doubt), (1-floor)/total
	for i, gap := range gaps {
		urge := float32(odds(gap)*share) + float32(even*floor)
		a.nodes = append(a.nodes, node{value: clamp(value + float32(doubt*gap)), urge: urge, action: a.moves[i]})
	}
	return value
}
