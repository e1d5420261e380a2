// Package tree is the "tree" agent: PUCT search for turn-based games with
// nothing hidden. A network gives each position's value and each move's prior,
// or else random playouts give the value. Wins, losses and draws are proven
// where they can be, and the tree is kept from turn to turn.
package tree

import (
	"math"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Config holds the agent's settings.
type Config struct {
	agents.Budget
	First     float64 `key:"first" min:"1" max:"1000" help:"the first turn takes this many times ms"`
	Explore   float64 `key:"explore" min:"0" max:"1000" help:"the weight of a move's prior against its value"`
	Wander    float64 `key:"wander" min:"0" max:"1000" help:"takes explore's place with model=none"`
	Root      float64 `key:"root" min:"0" max:"1000" help:"multiplies that weight for the turn's own moves"`
	Floor     float64 `key:"floor" min:"0" max:"1" help:"the share of the prior that is spread evenly"`
	Doubt     float64 `key:"doubt" min:"0" max:"1" help:"how much less an untried move is worth, for each unit of its logit"`
	Transpose bool    `key:"transpose" help:"search a position once, however it is reached"`
	Keep      bool    `key:"keep" help:"keep the tree between turns"`
	Seed      uint64  `key:"seed" help:"seeds the playouts"`
}

// Defaults returns the default settings, which leave room for a stall within a limit of 100 ms a turn.
func Defaults() Config {
	return Config{
		Budget: agents.Budget{Ms: 78}, First: 8,
		Explore: 0.7, Wander: 3.5, Root: 1.5, Floor: 0.02, Doubt: 0.12, Transpose: true, Keep: true,
	}
}

type agent struct {
	Config
	pool
	judge
	dice        agents.Dice
	rng         *env.Rand
	position    positions
	path        []step
	replies     []reply
	ply         int // of the root, counted from where the tree began
	units       int // that had a move on the last turn
	simulations int // on the last turn
	started     bool
}

// New returns an agent for one game. With a nil network it is plain Monte Carlo tree search.
func New(net *nn.Network, config Config) agents.Agent {
	if net == nil {
		return NewWith(nil, []float32{1, 1, 1, 1, 1, 1, 1, 1}, config)
	}
	return NewWith(quantised{net.NewEvaluator()}, net.Reward, config)
}

// NewWith is New for another kind of network. Its value is of the reward terms with these weights.
func NewWith(net Evaluator, reward []float32, config Config) agents.Agent {
	a := &agent{
		Config: config, dice: agents.Dice{Seed: config.Seed}, path: make([]step, 0, 256),
		replies: make([]reply, 0, maxReplies),
	}
	a.net, a.reward, a.position.adapter.reward, a.moves = net, reward, reward, make([]uint16, 0, env.MaxWideActions)
	size := nodesPerMs * config.Ms
	if config.Iters > 0 {
		size = nodesPerIteration * float64(config.Iters)
	}
	a.pool = newPool(int(math.Min(size, maxNodes)) + 3*reserve)
	return a
}

func (a *agent) Decide(seat env.Seat) {
	budget, batch := a.Budget, 1
	if budget.Iters == 0 {
		batch = 16 // spares reading the clock
	}
	if !a.started {
		a.started, budget.Ms = true, budget.Ms*a.First
	}
	clock := budget.Start()
	if !env.Moves(seat) {
		return
	}
	a.rng, a.position.seat = a.dice.For(seat), seat
	a.plantRoot()
	for a.simulations = 0; a.nodes[a.root].proof == unproven && clock.Tick(); a.simulations += batch {
		for i := 0; i < batch; i++ {
			a.simulate()
		}
	}
	a.answer(seat)
}

// answer gives each active unit its best action, going down the tree.
func (a *agent) answer(seat env.Seat) {
	position, path, at := a.position.restart(), a.path[:0], a.root
	for unit := 0; unit < env.MaxUnits; unit++ {
		if seat.Active(unit) {
			a.open(position, &a.nodes[at], seat)
			at = a.choose(&a.nodes[at], 1)
			path = append(path, step{node: at})
			seat.Choose(unit, int(a.nodes[at].action))
			position.Play(int(a.nodes[at].action))
		}
	}
	if a.units, a.replies = len(path), a.replies[:0]; a.Keep {
		a.listReplies(path)
	}
}

// choose returns the child whose value is surest to be high, for the player with this sign.
func (a *agent) choose(parent *node, sign float32) (best uint32) {
	bestMerit := math.Inf(-1)
	for i := parent.first; i < parent.first+uint32(parent.count); i++ {
		child := &a.nodes[i]
		merit := float64(sign * child.value)
		if child.proof != drawn {
			merit -= 1 / math.Sqrt(float64(child.visits)+1) // of lost moves, this leaves the hardest to refute
		}
		if merit > bestMerit {
			best, bestMerit = i, merit
		}
	}
	return best
}
