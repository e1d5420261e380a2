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
	controls env.Controls
	sample   bool
	dice     agents.Dice
	net      *nn.Evaluator
	obs      env.Observation
}

// New returns an agent for one game. The controls are those of the network's feature set.
func New(controls env.Controls, net *nn.Network, config Config) agents.Agent {
	return &agent{controls: controls, sample: config.Sample, dice: agents.Dice{Seed: config.Seed}, net: net.NewEvaluator()}
}

func (a *agent) Decide(seat env.Seat) {
	a.controls.Begin(seat)
	for _, due := a.controls.Next(); due; _, due = a.controls.Next() {
		a.controls.Observe(&a.obs)
		a.net.Run(&a.obs)
		if a.sample {
			a.controls.Choose(a.net.Sample(uint32(a.dice.For(&a.obs).Uint64())))
		} else {
			a.controls.Choose(a.net.Best())
		}
	}
}
