package tree

import "github.com/broadside/broadside/env"

// reply is a position that the next turn may bring, and its place in the tree.
type reply struct {
	key  uint64
	node uint32
	ply  int
}

const maxReplies = 2 * env.MaxActions

// plantRoot finds the seat's position among the last turn's replies, or else starts a new tree.
func (a *agent) plantRoot() {
	position, found := a.position.restart(), false
	key := position.Key()
	for _, r := range a.replies {
		if r.key == key {
			a.root, a.ply, found = r.node, r.ply, true
		}
	}
	if found {
		a.compact()
	} else {
		a.restart()
	}
	root := &a.nodes[a.root]
	a.open(position, root)
	root.proof = unproven
	a.settle(root, signOf(position.Mover()))
}

// open sees that a node of the agent's own turn has children, and rules out those that the seat does not offer.
func (a *agent) open(position env.Position, n *node) {
	a.position.observe(position.Mover(), &a.obs)
	allowed := 0
	for i := n.first; i < n.first+uint32(n.count); i++ {
		if child := &a.nodes[i]; a.obs.Index(int(child.action)) >= 0 {
			allowed++
		} else {
			child.prove(proofOf(-int(signOf(position.Mover()))))
			child.value *= 2 // below the moves that merely lose
		}
	}
	if allowed > 0 {
		return
	}
	moves := position.AppendMoves(a.moves[:0])
	a.moves = moves[:0]
	for _, action := range moves {
		if a.obs.Index(int(action)) >= 0 {
			a.moves = append(a.moves, action)
		}
	}
	if len(a.moves) == 0 {
		a.moves = append(a.moves, a.obs.Actions...)
	}
	a.expand(position, n, true)
}

// listReplies notes the positions, at or below the end of a path, in which the agent is next to move.
func (a *agent) listReplies(path []step) {
	position := a.position.restart()
	for _, s := range path {
		position.Play(int(a.nodes[s.node].action))
	}
	at := path[len(path)-1].node
	if a.position.adapter.Done() || len(a.replies) == maxReplies {
		return
	}
	if position.Mover() == a.position.controls.Player() {
		a.replies = append(a.replies, reply{position.Key(), at, a.ply + len(path)})
		return
	}
	const deepest = 8 // a longer run of the other player's moves is seldom foreseen
	for i := uint32(0); i < uint32(a.nodes[at].count) && len(path) < deepest; i++ {
		a.listReplies(append(path, step{node: a.nodes[at].first + i}))
	}
}
