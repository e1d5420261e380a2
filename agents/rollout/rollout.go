// Package rollout is the "search" agent: rollout search in which a network
// gives the prior, plays the rollouts and values their ends. It meets a game
// only through env.Controls.
//
// Each of the turn's decisions has a leading action. The search deals a scenario (the
// dice for chance and for every other player), plays it with all the leaders, then plays
// it again with one action changed. Luck is the same both times, so it drops out of the difference.
// On some scenarios another player can search in the same way, so that its best replies are expected.
// With few decisions a turn, the rollouts also learn better moves for their later turns.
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
	Rollout     string  `key:"rollout" oneof:"policy,random" help:"who plays the rollouts"`
	Depth       int     `key:"depth" help:"turns in a rollout"`
	Prior       float64 `key:"prior" min:"0" max:"1000" help:"the worth of a unit of the policy's log-probability"`
	Explore     float64 `key:"explore" help:"the benefit of the doubt for an action with few rollouts"`
	Errors      float64 `key:"errors" was:"0" min:"0" max:"100" help:"if set, that benefit becomes this many standard errors of the action's own results"`
	Challengers int     `key:"challengers" was:"4" min:"1" max:"16" help:"actions that are tried against the leaders on each scenario"`
	Blend       float64 `key:"blend" min:"0" max:"1" help:"the share of a rollout's result that each turn's value supplies"`
	Stray       float64 `key:"stray" min:"0" max:"1" help:"how often an enemy's first move is random instead of the policy's"`
	Expect      float64 `key:"expect" was:"0" min:"0" max:"1" help:"how often an enemy's first move is the best reply found for it"`
	Moves       int     `key:"moves" was:"0" caps:"depth" min:"0" help:"if set, rollouts are cut short so that a side makes at most this many moves"`
	Tree        int     `key:"tree" was:"0" min:"0" help:"rollouts learn as in a tree search, on turns when all players have at most this many decisions"`
	Greedy      bool    `key:"greedy" help:"own units play their likeliest action in rollouts"`
	Paired      bool    `key:"paired" help:"compare actions on the same dice"`
	Cache       bool    `key:"cache" help:"remember the network's answers"`
	Seed        uint64  `key:"seed" help:"seeds the rollouts"`

	// Script, unless nil, stands in for Rollout. An agent string sets it by naming a scripted agent there.
	Script  Script
	Weights agents.Weights `each:"the weight of this term in a position's value, with model=none"`
}

// Defaults returns the default settings.
func Defaults() Config {
	return Config{
		Budget: agents.Budget{Ms: agents.FullTime}, Rollout: "policy", Depth: 4,
		Prior: 0.003, Explore: 0.12, Challengers: 4, Blend: 0.4, Stray: 0.5, Greedy: true, Paired: true, Cache: true,
	}
}

const (
	mostChallengers = 16
	enemyEvery      = 4 // one scenario in this many is another player's, if replies are expected
)

type agent struct {
	player
	dice agents.Dice
	rng  *env.Rand
}

// New returns an agent for one game. With a nil network it has a flat prior and
// random rollouts, and values their ends by the game's terms alone.
func New(controls env.Controls, net *nn.Network, config Config) agents.Agent {
	return &agent{player: newPlayer(controls, net, config), dice: agents.Dice{Seed: config.Seed}}
}

func (a *agent) Decide(seat env.Seat) {
	a.clock, a.late = a.Start(), false
	if a.coach != nil {
		a.coach.advise(seat)
	}
	a.controls.Begin(seat)
	a.own, a.start = a.controls.Player(), mix(a.start, 1)
	for i := range a.answers {
		a.answers[i] = a.answers[i][:0]
	}
	a.list(a.own)
	count := len(a.answers[a.own])
	if count == 0 {
		return
	}
	a.depth = a.Depth
	if a.Moves > 0 && a.Moves < count*a.Depth {
		a.depth = a.Moves / count
	}
	for other := 1; other < a.Players; other++ {
		player := (a.own + other) % a.Players
		a.list(player)
		count += len(a.answers[player])
	}
	a.learns = a.tree != nil && count <= a.Tree
	for scenario := uint64(1); a.clock.Tick(); scenario++ {
		a.hero = a.own
		if a.Expect > 0 && a.Players > 1 && scenario%enemyEvery == 0 {
			other := (a.own + 1 + int(scenario/enemyEvery)%(a.Players-1)) % a.Players
			if len(a.answers[other]) > 0 {
				a.hero = other
			}
		}
		a.compare(scenario)
	}
	a.list(a.own)
}

// compare plays a scenario with the hero's leaders, and then with each of a few challengers.
func (a *agent) compare(scenario uint64) {
	dice := a.rng.Uint64()
	a.plan()
	baseline := a.play(scenario, dice)
	var tried [mostChallengers]struct {
		*decision
		*option
	}
	count := 0
	for ; count < a.Challengers && count < mostChallengers; count++ {
		d, o := a.challenger(scenario)
		if o == nil || !a.clock.Tick() {
			break
		}
		luck := scenario
		if !a.Paired {
			luck, dice = a.rng.Uint64(), a.rng.Uint64()
		}
		d.planned = o
		result := a.play(luck, dice)
		if a.late {
			break
		}
		o.add(result - baseline + d.leader.mean())
		o.scenario = scenario
		d.planned, tried[count].decision, tried[count].option = d.leader, d, o
	}
	for _, t := range tried[:count] {
		if t.promote(t.option) {
			if !a.Independent {
				a.list(a.hero) // the decisions that follow may have changed
			}
			return // two changes at once might clash
		}
	}
}

// plan has the hero play its leaders. Each of another player's is played only as often as it is expected.
func (a *agent) plan() {
	for player, answer := range a.answers {
		for i := range answer {
			d := &answer[i]
			d.planned = nil
			if player == a.hero || float64(a.rng.Float32()) < a.Expect {
				d.planned = d.leader
				d.leader.rollouts++
			}
		}
	}
}

// challenger returns the hero's untried option with the best hope of overtaking its leader, if any.
func (a *agent) challenger(scenario uint64) (among *decision, best *option) {
	bestHope := float32(-math.MaxFloat32)
	for i := range a.answers[a.hero] {
		d := &a.answers[a.hero][i]
		lead := d.leader.merit()
		for j := range d.options {
			if o := &d.options[j]; o != d.leader && o.scenario != scenario {
				hope := o.merit() - lead + a.bonus(o)
				if hope > bestHope {
					among, best, bestHope = d, o, hope
				}
			}
		}
	}
	return among, best
}

// bonus is the benefit of the doubt for an option. With Errors it soon shrinks for one that
// changes little, such as a shot that nearly always misses, which leaves more rollouts for the rest.
func (a *agent) bonus(o *option) float32 {
	if a.Errors == 0 {
		return float32(a.Explore) / float32(math.Sqrt(float64(o.tries)))
	}
	return float32(math.Sqrt(doubt*a.Explore*a.Explore+a.Errors*a.Errors*float64(o.squares))) / o.tries
}
