package rollout

import (
	"math"

	"github.com/broadside/broadside/env"
)

// tree lets the rollouts learn. An observation that they keep meeting gets a node, which then picks the action
// there by PUCT in place of the policy. Each player has its own nodes, as in decoupled UCT. Nodes are
// found by observation, so positions that look alike share one, and so do successive turns.
type tree struct {
	nodes [1 << 12]node
	met   [1 << 14]uint64 // an observation's key, plus the times that it has been met without a node

	// These belong to the rollout under way.
	visits    []visit
	estimates []estimate
}

// A node's sums are of advantages: what followed in a rollout, less the network's estimate at the node.
type node struct {
	key        uint64
	tries, sum float32
	arms       []arm
	chosen     *arm
	luck       uint64 // of the scenario for which that was chosen
}

type arm struct {
	action            int32
	prior, tries, sum float32
}

type visit struct {
	*node
	sign     float32 // -1 for the hero's opponent
	estimate int     // the index of that turn's
}

// estimate is what the hero expected of a rollout after one of its turns, and the share of the result that this supplies.
type estimate struct{ value, blend float32 }

const (
	meetings    = 3   // after which an observation gets a node
	policyShare = 0.2 // of a node's choices that are left to the policy, which keeps the two players out of step
	// These are multiples of Explore.
	puct             = 1.5
	firstPlayPenalty = 0.2
	// A turn that the tree has played makes a rollout one turn longer, up to a limit. What
	// follows it is then better known than the network's estimate, which so counts for less.
	longestExtension = 8
	treeBlend        = 0.3
)

// newTree makes room for every arm at once, so that no later turn allocates.
func newTree(actions int) *tree {
	t := new(tree)
	arms := make([]arm, len(t.nodes)*actions)
	for i := range t.nodes {
		t.nodes[i].arms = arms[i*actions:][:0]
	}
	return t
}

// steer returns the action for the decision that was last recalled, given the policy's.
func (p *player) steer(side env.Side, player, action int, roll env.Rand) int {
	t, key := p.tree, mix(p.recalled, uint64(player))
	n := &t.nodes[key>>52]
	if n.key != key && !p.grow(n, key, side) {
		p.unknown = true
		return action
	}
	// A node chooses once for each scenario, or else paired rollouts would differ by more than one action.
	if n.chosen == nil || n.luck != p.luck {
		n.luck = p.luck
		if n.tries == 0 || float32(roll&255) < 256*policyShare {
			n.follow(action)
		} else {
			n.choose(float32(p.Explore))
		}
		sign := float32(1)
		if player != p.hero {
			sign = -1
		}
		t.visits = append(t.visits, visit{n, sign, len(t.estimates)})
	}
	return int(n.chosen.action)
}

// grow counts a meeting with an observation, and gives it the node if that makes enough.
func (p *player) grow(n *node, key uint64, side env.Side) bool {
	met := &p.tree.met[key>>40%uint64(len(p.tree.met))]
	if *met-key >= meetings {
		*met = key
	}
	*met++
	// A node that this rollout has visited must last until it is backed up.
	if *met-key < meetings || n.chosen != nil && n.luck == p.luck {
		return false
	}
	side.Observe(&p.obs)
	p.net.Run(&p.obs)
	*n = node{key: key, arms: n.arms[:0]}
	var total float32
	for i, action := range p.obs.Actions {
		// The root of the probability lets the tree overrule a policy that is sure of itself.
		prior := float32(math.Exp(float64(p.net.Logit(i)) / 2))
		n.arms, total = append(n.arms, arm{action: action, prior: prior}), total+prior
	}
	for i := range n.arms {
		n.arms[i].prior /= total
	}
	return true
}

func (n *node) follow(action int) {
	for i := range n.arms {
		if int(n.arms[i].action) == action {
			n.chosen = &n.arms[i]
		}
	}
}

// choose gives every arm one imaginary try, a little worse than the node's mean.
func (n *node) choose(explore float32) {
	bonus := puct * explore * float32(math.Sqrt(float64(n.tries)))
	first, best := n.sum/n.tries-firstPlayPenalty*explore, float32(-math.MaxFloat32)
	for i := range n.arms {
		a := &n.arms[i]
		if hope := (a.sum + first + bonus*a.prior) / (a.tries + 1); hope > best {
			n.chosen, best = a, hope
		}
	}
}

// backUp teaches the rollout's nodes, given its last estimate. Each learns from the blend of the estimates after its own.
func (t *tree) backUp(later float32) {
	turn := len(t.estimates) - 1
	for i := len(t.visits) - 1; i >= 0; i-- {
		v := t.visits[i]
		for ; turn > v.estimate; turn-- {
			later += t.estimates[turn].blend * (t.estimates[turn].value - later)
		}
		advantage := v.sign * (later - t.estimates[turn].value)
		v.tries, v.sum = v.tries+1, v.sum+advantage
		v.chosen.tries, v.chosen.sum = v.chosen.tries+1, v.chosen.sum+advantage
	}
}
