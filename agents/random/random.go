// Package random is the agent that plays any game's legal actions at random.
package random

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// Config holds the agent's settings.
type Config struct {
	Seed uint64 `key:"seed" help:"seeds the draws"`
}

// Defaults returns the default settings.
func Defaults() Config { return Config{} }

type agent struct {
	controls env.Controls
	dice     agents.Dice
	obs      env.Observation
}

// New returns an agent for one game, which draws from the actions of a feature set.
func New(controls env.Controls, config Config) agents.Agent {
	return &agent{controls: controls, dice: agents.Dice{Seed: config.Seed}}
}

func (a *agent) Decide(seat env.Seat) {
	a.controls.Begin(seat)
	for _, due := a.controls.Next(); due; _, due = a.controls.Next() {
		a.controls.Observe(&a.obs)
		a.controls.Choose(a.obs.Draw(a.dice.For(&a.obs)))
	}
}
