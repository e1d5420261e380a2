package agents

import (
	"math"

	"github.com/broadside/broadside/env"
)

// Dice gives an agent random numbers that depend on its seed and on the first
// position it sees, so games differ from each other and yet each repeats.
type Dice struct {
	Seed uint64
	rng  env.Rand
	cast bool
}

// For returns the game's generator. Only the first call looks at the observation.
func (d *Dice) For(obs *env.Observation) *env.Rand {
	if !d.cast {
		d.rng, d.cast = env.Rand(d.Seed), true
		for _, f := range obs.Features {
			d.rng = env.Rand(d.rng.Uint64() + uint64(f))
		}
		for _, value := range obs.Values {
			d.rng = env.Rand(d.rng.Uint64() + uint64(math.Float32bits(value)))
		}
	}
	return &d.rng
}
