package tree

import "github.com/broadside/broadside/env"

// reply is a position that the next turn may bring, and its place in the tree.
type reply struct {
	key  uint64
	node uint32
	ply  int
}

const maxReplies = 2 * env.MaxWideActions

// plantRoot finds the seat's position among the last turn's replies, or else starts a new tree.
func (a *agent) plantRoot() {
	position, matches := a.position.restart(), 0
	key := position.Key()
	for _, r := range a.replies {
		if r.key == key {
			a.root, a.ply = r.node, r.ply
			matches++
		}
	}
	if matches == 1 { // features alone may not tell two replies apart
		a.compact()
	} else {
		a.restart()
	}
	a.open(position, &a.nodes[a.root], a.position.seat)
	root := &a.nodes[a.root]
	root.proof = unproven
	a.settle(root, 1)
}

// open sees that a node has children, and rules out those that the seat does not allow.
func (a *agent) open(position env.Position, n *node, seat env.Side) {
	seat.Observe(a.position.unit(), &a.obs)
	allowed := 0
	for i := n.first; i < n.first+uint32(n.count); i++ {
		if child := &a.nodes[i]; a.obs.Allows(int(child.action)) {
			allowed++
		} else {
			child.prove(lost)
			child.value *= 2 // below the moves that merely lose
		}
	}
	if allowed > 0 {
		return
	}
	moves := position.AppendMoves(a.moves[:0])
	a.moves = moves[:0]
	for _, action := range moves {
		if a.obs.Allows(int(action)) {
			a.moves = append(a.moves, action)
		}
	}
	if len(a.moves) == 0 {
		a.moves = a.obs.AppendLegal(a.moves)
	}
	a.expand(position, n, 0)
}

// listReplies notes the positions, at or below the end of a path, in which the agent is next to move.
func (a *agent) listReplies(path []step) {
	position := a.position.restart()
	for _, s := range path {
		position.Play(int(a.nodes[s.node].action))
	}
	at := path[len(path)-1].node
	if position.Done() || len(a.replies) == maxReplies {
		return
	}
	if position.Mover() == 0 {
		a.replies = append(a.replies, reply{position.Key(), at, a.ply + len(path)})
		return
	}
	const deepest = 8 // a longer run of the other player's moves is seldom foreseen
	for i := uint32(0); i < uint32(a.nodes[at].count) && len(path) < deepest; i++ {
		a.listReplies(append(path, step{node: a.nodes[at].first + i}))
	}
}
