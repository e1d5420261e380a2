package tree

import (
	"math"

	"github.com/broadside/broadside/env"
)

// A shallow network keeps the sums of up to maxParts parts, which is 16 MB for 64 units.
const (
	nodesPerPart = 8
	minParts     = 256
	maxParts     = 1 << 17
)

// valueChildren is expand for a shallow network. Each child gets its own value or proof, and a prior
// by how near it comes to the best. It returns the best one's value.
func (a *agent) valueChildren(position env.Position, n *node, needed bool) float32 {
	sign, first, best := signOf(position.Mover()), len(a.nodes), float32(-certain)
	a.position.mark()
	for _, action := range a.moves {
		child := node{action: action}
		position.Play(int(action))
		if result, known := position.Verdict(); known {
			child.prove(proofOf(result))
		} else {
			mover := position.Mover()
			child.value = a.worth(mover, a.shallow.Value(mover, a.position.listParts(mover)))
		}
		a.position.back()
		if sign*child.value > best {
			best = sign * child.value
		}
		a.nodes = append(a.nodes, child)
	}
	if !needed && a.full(0) {
		a.nodes = a.nodes[:first]
		return clamp(sign * best)
	}
	n.first, n.count = uint32(first), uint16(len(a.moves))
	if !a.settle(n, sign) {
		a.setUrges(a.nodes[first:], sign, best)
	}
	return clamp(sign * best)
}

// setUrges shares the prior among the unproven children. It falls more slowly than a softmax, since a value may be far out.
func (a *agent) setUrges(children []node, sign, best float32) {
	var total float32
	scale := float32(1 / a.Spread)
	for i := range children {
		if child := &children[i]; child.proof == unproven {
			loss := float32((best - sign*child.value) * scale)
			child.urge = 1 / (1 + loss + float32(loss*loss/2))
			total += child.urge
		}
	}
	for i := range children {
		children[i].urge /= total
	}
}

// blend moves a node's value from the mean of its samples toward that of its best child.
func (a *agent) blend(n *node, sign float32) {
	if n.proof != unproven {
		return
	}
	var best int32
	children := a.nodes[n.first:][:n.count]
	for i := range children {
		if bits := int32(math.Float32bits(lift + float32(sign*children[i].value))); bits > best {
			best = bits
		}
	}
	// A child that is shared with another node may have been proven there.
	value := sign * clamp(math.Float32frombits(uint32(best))-lift)
	n.value += float32(float32(a.Minimax) * (value - n.value))
}
