// Package random is the agent that plays any game's legal actions at random.
package random

import (
	"math/bits"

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
	dice agents.Dice
	obs  env.Observation
}

// New returns an agent for one game.
func New(config Config) agents.Agent { return &agent{dice: agents.Dice{Seed: config.Seed}} }

func (a *agent) Decide(seat env.Seat) {
	for unit := 0; unit < env.MaxUnits; unit++ {
		if seat.Active(unit) {
			seat.Observe(unit, &a.obs)
			seat.Choose(unit, Action(a.obs.Legal, a.dice.For(seat)))
		}
	}
}

// Action draws one of the legal actions, each as likely as another.
func Action(legal uint64, rng *env.Rand) int {
	for skip := rng.Intn(bits.OnesCount64(legal)); skip > 0; skip-- {
		legal &= legal - 1
	}
	return bits.TrailingZeros64(legal)
}
