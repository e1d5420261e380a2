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
			seat.Choose(unit, Legal(&a.obs, a.dice.For(seat)))
		}
	}
}

// Legal draws one of an observation's legal actions, each as likely as another.
func Legal(obs *env.Observation, rng *env.Rand) int {
	count := bits.OnesCount64(obs.Legal)
	for _, word := range obs.Wide {
		count += bits.OnesCount64(word)
	}
	i, word, skip := 0, obs.Legal, rng.Intn(count)
	for ; i < len(obs.Wide) && skip >= bits.OnesCount64(word); i++ {
		word, skip = obs.Wide[i], skip-bits.OnesCount64(word)
	}
	for ; skip > 0; skip-- {
		word &= word - 1 // clears the lowest bit that is set
	}
	return 64*i + bits.TrailingZeros64(word)
}

// Action is Legal for a game with at most 64 actions.
func Action(legal uint64, rng *env.Rand) int { return Legal(&env.Observation{Legal: legal}, rng) }
