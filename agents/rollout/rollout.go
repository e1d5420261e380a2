// Package rollout is the "search" agent: simultaneous-move rollout search in
// which a network gives the prior, plays the rollouts and values their ends.
// It meets a game only through env.Simulation.
//
// Each unit has a leading action. The search deals a scenario (the dice for
// every enemy move), plays it with all the leaders, then plays it again with
// one action changed. Luck is the same both times, so it drops out of the difference.
package rollout

import (
	"math"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Config holds the agent's settings.
type Config struct {
	agents.Budget
	Rollout string  `key:"rollout" oneof:"policy,random" help:"who plays the rollouts"`
	Depth   int     `key:"depth" help:"turns in a rollout"`
	Prior   float64 `key:"prior" min:"0" max:"1000" help:"the worth of a unit of the policy's log-probability"`
	Explore float64 `key:"explore" help:"the benefit of the doubt for an action with few rollouts"`
	Blend   float64 `key:"blend" min:"0" max:"1" help:"the share of a rollout's result that each turn's value supplies"`
	Stray   float64 `key:"stray" min:"0" max:"1" help:"how often an enemy's first move is random instead of the policy's"`
	Greedy  bool    `key:"greedy" help:"own units play their likeliest action in rollouts"`
	Paired  bool    `key:"paired" help:"compare actions on the same dice"`
	Cache   bool    `key:"cache" help:"remember the network's answers"`
	Seed    uint64  `key:"seed" help:"seeds the rollouts"`
}

// Defaults returns the default settings.
func Defaults() Config {
	return Config{
		Budget: agents.Budget{Ms: agents.FullTime}, Rollout: "policy", Depth: 4,
		Prior: 0.003, Explore: 0.12, Blend: 0.4, Stray: 0.5, Greedy: true, Paired: true, Cache: true,
	}
}

const (
	challengers = 4 // tried on each scenario
	doubt       = 3 // imaginary rollouts, no better or worse than the first leader's, that every action starts with
)

// option is an action that a unit might take.
type option struct {
	unit, action int
	gap          float32 // its logit, less the highest
	prior        float32
	rollouts     int
	sum, tries   float32 // of its results, measured from the first leader's
	scenario     uint64  // the last that it was tried on
}

func (o *option) mean() float32  { return o.sum / o.tries }
func (o *option) merit() float32 { return o.mean() + o.prior }

type agent struct {
	player
	dice    agents.Dice
	options []option
	leaders [env.MaxUnits]*option
}

// New returns an agent for one game. With a nil network it has a flat prior,
// random rollouts and no value for their ends.
func New(net *nn.Network, config Config) agents.Agent {
	return &agent{
		player: newPlayer(net, config), dice: agents.Dice{Seed: config.Seed},
		options: make([]option, 0, env.MaxUnits*env.MaxActions),
	}
}

func (a *agent) Decide(seat env.Seat) {
	clock, rng := a.Start(), a.dice.For(seat)
	a.listOptions(seat)
	for scenario := uint64(1); clock.Tick(); scenario++ {
		dice := env.Rand(rng.Uint64())
		baseline := a.play(seat, a.plan(nil), scenario, dice)
		for _, o := range a.leaders {
			if o != nil {
				o.rollouts++
			}
		}
		var tried [challengers]*option
		for i := range tried {
			o := a.challenger(scenario)
			if o == nil || !clock.Tick() {
				break
			}
			luck := scenario
			if !a.Paired {
				luck, dice = rng.Uint64(), env.Rand(rng.Uint64())
			}
			o.sum += a.play(seat, a.plan(o), luck, dice) - baseline + a.leaders[o.unit].mean()
			o.tries++
			o.rollouts++
			o.scenario, tried[i] = scenario, o
		}
		for _, o := range tried {
			if o != nil && a.promote(o) {
				break // two changes at once might clash
			}
		}
	}
	for _, o := range a.leaders {
		if o != nil {
			seat.Choose(o.unit, o.action)
		}
	}
}

// listOptions lists the legal actions, and lets the policy's favourites lead.
func (a *agent) listOptions(seat env.Seat) {
	a.options, a.leaders = a.options[:0], [env.MaxUnits]*option{}
	for unit := range a.leaders {
		if !seat.Active(unit) {
			continue
		}
		seat.Observe(unit, &a.obs)
		a.run()
		for _, action := range a.legal {
			a.options = append(a.options, option{unit: unit, action: int(action), tries: doubt})
			o := &a.options[len(a.options)-1]
			if a.net != nil {
				// The floor lets rollouts overrule a policy that is sure of itself.
				o.gap = a.net.Logit(o.action) - a.net.Logit(a.net.BestOf(a.legal))
				o.prior = float32(a.Prior * math.Max(float64(o.gap), -10))
			}
		}
	}
	for i := range a.options {
		if o := &a.options[i]; a.leaders[o.unit] == nil || o.prior > a.leaders[o.unit].prior {
			a.leaders[o.unit] = o
		}
	}
}

// challenger returns the untried option with the best hope of overtaking its leader, if any.
func (a *agent) challenger(scenario uint64) (best *option) {
	bestHope := float32(-math.MaxFloat32)
	for i := range a.options {
		o := &a.options[i]
		if leader := a.leaders[o.unit]; o != leader && o.scenario != scenario {
			hope := o.merit() - leader.merit() + float32(a.Explore)/float32(math.Sqrt(float64(o.tries)))
			if hope > bestHope {
				best, bestHope = o, hope
			}
		}
	}
	return best
}

// promote makes o its unit's leader if it has overtaken the old one.
func (a *agent) promote(o *option) bool {
	old := a.leaders[o.unit]
	if o.merit() <= old.merit() {
		return false
	}
	// The gap between the two is known as well as the challenger's results are.
	old.sum, old.tries = old.mean()*o.tries, o.tries
	a.leaders[o.unit] = o
	return true
}

// plan is the leaders' actions, with one replaced unless change is nil.
func (a *agent) plan(change *option) (actions [env.MaxUnits]int) {
	for unit, o := range a.leaders {
		if change != nil && change.unit == unit {
			o = change
		}
		if o != nil {
			actions[unit] = o.action
		}
	}
	return actions
}
