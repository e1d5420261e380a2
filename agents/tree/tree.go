// Package tree is the "tree" agent: PUCT search for the games that Suits
// accepts. A network gives each position's value and each move's prior,
// or else random playouts give the value. Wins, losses and draws are proven
// where they can be, and the tree is kept from turn to turn.
package tree

import (
	"errors"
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
	Spread    float64 `key:"spread" min:"0.001" max:"100" help:"with a shallow network, the loss in value that about halves a move's prior"`
	Minimax   float64 `key:"minimax" min:"0" max:"1" help:"with a shallow network, the best move's share in a node's value"`
	Transpose bool    `key:"transpose" help:"search a position once, however it is reached"`
	Keep      bool    `key:"keep" help:"keep the tree between turns"`
	Seed      uint64  `key:"seed" help:"seeds the playouts"`
}

// Defaults returns the default settings, which leave room for a stall within a limit of 100 ms a turn.
func Defaults() Config {
	return Config{
		Budget: agents.Budget{Ms: 78}, First: 8,
		Explore: 0.7, Wander: 3.5, Root: 1.5, Floor: 0.02, Doubt: 0.12, Spread: 0.15, Minimax: 0.5,
		Transpose: true, Keep: true,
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
	decisions   int // taken on the last turn
	simulations int // on the last turn
	turns       int
	whim        whim
}

// Suits says why the search would not be sound for a game, or returns nil.
func Suits(spec env.Spec) error {
	switch {
	case spec.Players > 2:
		return errors.New("it has more than two players")
	case spec.Players == 2 && !spec.TurnBased:
		return errors.New("its players move at once")
	case spec.Players == 2 && !spec.ZeroSum:
		return errors.New("it is not zero-sum")
	case spec.Chance:
		return errors.New("it has chance")
	case spec.Hidden:
		return errors.New("it hides things from its players")
	}
	return nil
}

// New returns an agent for one game. With a nil network it is plain Monte Carlo tree search.
func New(controls env.Controls, net *nn.Network, config Config) agents.Agent {
	if net == nil {
		return NewWith(controls, nil, nil, config)
	}
	if !net.Shape.Shallow {
		return NewWith(controls, quantised{net.NewEvaluator()}, net.Reward, config)
	}
	shallow := nn.NewAccumulator(net.Shape, int(math.Min(config.growth()/nodesPerPart+minParts, maxParts)))
	shallow.Use(net)
	return NewShallow(controls, shallow, net.Reward, config)
}

// NewShallow is NewWith for a shallow network, with which the search values all of a node's children at once.
func NewShallow(controls env.Controls, net *nn.Accumulator, reward []float32, config Config) agents.Agent {
	a := NewWith(controls, nil, reward, config).(*agent)
	a.shallow, net.Features = net, a.position.appendFeatures
	return a
}

// growth is about the most nodes that a turn's budget can add.
func (c Config) growth() float64 {
	if c.Iters > 0 {
		return nodesPerIteration * float64(c.Iters)
	}
	return nodesPerMs * c.Ms
}

// NewWith is New for another kind of network. Its value is of the reward terms with these weights.
func NewWith(controls env.Controls, net Evaluator, reward []float32, config Config) agents.Agent {
	a := &agent{
		Config: config, dice: agents.Dice{Seed: config.Seed}, path: make([]step, 0, 256),
		replies: make([]reply, 0, maxReplies),
	}
	a.net, a.reward, a.position.controls = net, reward, controls
	a.moves, a.obs.Actions, a.gaps = make([]int32, 0, 256), make([]int32, 0, 256), make([]float32, 256)
	a.pool = newPool(int(math.Min(config.growth(), maxNodes)) + 3*reserve)
	return a
}

func (a *agent) Decide(seat env.Seat) {
	budget, batch := a.Budget, 1
	if budget.Iters == 0 {
		batch = 16 // spares reading the clock
	}
	if a.turns == 0 {
		budget.Ms *= a.First
	}
	a.turns++
	a.whim.begin(budget.Iters == 0 && a.turns <= openingTurns && a.position.controls.Traits().Players > 1)
	clock := budget.Start()
	controls := a.position.controls
	controls.Begin(seat)
	a.decisions = 0
	if _, due := controls.Next(); !due {
		return
	}
	if a.playsOut() {
		controls.Observe(&a.obs)
		a.rng = a.dice.For(&a.obs)
	}
	a.plantRoot()
	for a.simulations = 0; a.nodes[a.root].proof == unproven && clock.Tick(); a.simulations += batch {
		for i := 0; i < batch; i++ {
			a.simulate()
		}
	}
	a.answer()
}

// answer takes each of the turn's decisions by its best action, going down the tree.
func (a *agent) answer() {
	controls := a.position.controls
	position, path, at := a.position.restart(), a.path[:0], a.root
	for due := true; due; _, due = controls.Next() {
		if at != a.root {
			a.open(position, &a.nodes[at])
		}
		parent, sign := &a.nodes[at], signOf(controls.Player())
		at = a.choose(parent, sign, a.whim)
		a.whim.note(at != a.choose(parent, sign, whim{}))
		path = append(path, step{node: at})
		controls.Choose(int(a.nodes[at].action))
		position.Play(int(a.nodes[at].action))
	}
	a.decisions, a.replies = len(path), a.replies[:0]
	if a.Keep && a.position.native {
		a.listReplies(path)
	}
}

// choose returns the child whose value is surest to be high, for the player with this sign.
func (a *agent) choose(parent *node, sign float32, w whim) (best uint32) {
	bestMerit := math.Inf(-1)
	for i := parent.first; i < parent.first+uint32(parent.count); i++ {
		child := &a.nodes[i]
		merit := float64(sign * child.value)
		if child.proof != drawn {
			merit -= 1 / math.Sqrt(float64(child.visits)+1) // of lost moves, this leaves the hardest to refute
		}
		if child.proof == unproven {
			merit += w.bonus(i)
		}
		if merit > bestMerit {
			best, bestMerit = i, merit
		}
	}
	return best
}
