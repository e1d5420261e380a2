// Package rollout is the "search" agent: simultaneous-move rollout search in
// which a network gives the prior, plays the rollouts and values their ends.
// It meets a game only through env.Simulation.
//
// Each unit has a leading action. The search deals a scenario (the dice for
// every enemy move), plays it with all the leaders, then plays it again with
// one action changed. Luck is the same both times, so it drops out of the difference.
// On some scenarios the enemy can search in the same way, so that its best replies are expected.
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
	Expect  float64 `key:"expect" was:"0" min:"0" max:"1" help:"how often an enemy's first move is the best reply found for it"`
	Moves   int     `key:"moves" was:"0" caps:"depth" min:"0" help:"if set, rollouts are cut short so that a side makes at most this many moves"`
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
	enemyEvery  = 4 // one scenario in this many is the enemy's, if its replies are expected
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
	leaders [units]*option // the enemy's are its best replies, and nil unless they are expected
}

// New returns an agent for one game. With a nil network it has a flat prior,
// random rollouts and no value for their ends.
func New(net *nn.Network, config Config) agents.Agent {
	return &agent{
		player: newPlayer(net, config), dice: agents.Dice{Seed: config.Seed},
		options: make([]option, 0, units*env.MaxActions),
	}
}

func (a *agent) Decide(seat env.Seat) {
	clock, rng := a.Start(), a.dice.For(seat)
	known, ok := seat.(env.Certain)
	a.certain, a.start = ok && known.Certain() && a.Cache, mix(a.start, env.MaxWideActions) // which is no action
	a.options, a.leaders = a.options[:0], [units]*option{}
	active := a.listOptions(seat, 0)
	if a.depth = a.Depth; a.Moves > 0 && a.Moves < active*a.Depth {
		a.depth = a.Moves / active
	}
	replies := a.Expect > 0 && a.listOptions(seat.Imagine(rng).Side(1), env.MaxUnits) > 0
	for i := range a.options {
		if o := &a.options[i]; a.leaders[o.unit] == nil || o.merit() > a.leaders[o.unit].merit() {
			a.leaders[o.unit] = o
		}
	}
	for scenario := uint64(1); clock.Tick(); scenario++ {
		side, sign := 0, float32(1)
		if replies && scenario%enemyEvery == 0 {
			side, sign = 1, -1
		}
		dice, first := env.Rand(rng.Uint64()), a.plan(side, rng)
		baseline := a.play(seat, &first, scenario, dice)
		var tried [challengers]*option
		for i := range tried {
			o := a.challenger(side, scenario)
			if o == nil || !clock.Tick() {
				break
			}
			luck, changed := scenario, first
			if changed[o.unit] = o.action; !a.Paired {
				luck, dice = rng.Uint64(), env.Rand(rng.Uint64())
			}
			o.sum += sign*(a.play(seat, &changed, luck, dice)-baseline) + a.leaders[o.unit].mean()
			o.tries, o.rollouts, o.scenario, tried[i] = o.tries+1, o.rollouts+1, scenario, o
		}
		for _, o := range tried {
			if o != nil && a.promote(o) {
				break // two changes at once might clash
			}
		}
	}
	for _, o := range a.leaders[:env.MaxUnits] {
		if o != nil {
			seat.Choose(o.unit, o.action)
		}
	}
}

// listOptions lists a side's legal actions, and counts its units, which are numbered from first.
func (a *agent) listOptions(side env.Side, first int) (active int) {
	for unit := 0; side != nil && unit < env.MaxUnits; unit++ {
		if !side.Active(unit) {
			continue
		}
		active++
		side.Observe(unit, &a.obs)
		a.legal = a.obs.AppendLegal(a.legal[:0])
		top := math.Inf(-1)
		if a.net != nil {
			a.net.Run(a.obs.Features)
			for _, action := range a.legal {
				top = math.Max(top, float64(a.net.Logit(int(action))))
			}
		}
		for _, action := range a.legal {
			o := option{unit: first + unit, action: int(action), tries: doubt}
			if a.net != nil {
				// The floor lets rollouts overrule a policy that is sure of itself.
				o.gap = a.net.Logit(o.action) - float32(top)
				o.prior = float32(a.Prior * math.Max(float64(o.gap), -10))
			}
			a.options = append(a.options, o)
		}
	}
	return active
}

// challenger returns a side's untried option with the best hope of overtaking its leader, if any.
func (a *agent) challenger(side int, scenario uint64) (best *option) {
	bestHope := float32(-math.MaxFloat32)
	for i := range a.options {
		o := &a.options[i]
		if leader := a.leaders[o.unit]; o.unit/env.MaxUnits == side && o != leader && o.scenario != scenario {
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

// plan is a side's leaders. Each of the other side's is played only as often as it is expected.
func (a *agent) plan(side int, rng *env.Rand) (first plan) {
	for unit, o := range a.leaders {
		if first[unit] = byDice; o != nil && (unit/env.MaxUnits == side || float64(rng.Float32()) < a.Expect) {
			first[unit] = o.action
			o.rollouts++
		}
	}
	return first
}
