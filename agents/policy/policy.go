// Package policy is the agent that plays a network's choice without searching.
package policy

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Config holds the agent's settings.
type Config struct {
	Sample bool   `key:"sample" help:"draw from the policy instead of playing its likeliest action"`
	Seed   uint64 `key:"seed" help:"seeds the draws"`
}

// Defaults returns the default settings.
func Defaults() Config { return Config{} }

type agent struct {
	sample bool
	dice   agents.Dice
	net    *nn.Evaluator
	obs    env.Observation
	legal  []uint16
}

// New returns an agent for one game of whatever the network was trained on.
func New(net *nn.Network, config Config) agents.Agent {
	return &agent{sample: config.Sample, dice: agents.Dice{Seed: config.Seed}, net: net.NewEvaluator()}
}

func (a *agent) Decide(seat env.Seat) {
	for unit := 0; unit < env.MaxUnits; unit++ {
		if !seat.Active(unit) {
			continue
		}
		seat.Observe(unit, &a.obs)
		a.legal = a.obs.AppendLegal(a.legal[:0])
		a.net.RunFor(a.obs.Features, a.legal)
		if a.sample {
			seat.Choose(unit, a.net.SampleOf(a.legal, uint32(a.dice.For(seat).Uint64())))
		} else {
			seat.Choose(unit, a.net.BestOf(a.legal))
		}
	}
}
