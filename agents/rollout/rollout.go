// Package rollout is the "search" agent: simultaneous-move rollout search in
// which a network gives the prior, plays the rollouts and values their ends.
// It meets a game only through env.Simulation.
package rollout

import (
	"math"
	"math/bits"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Config holds the agent's settings.
type Config struct {
	agents.Budget
	Rollout string  `key:"rollout" oneof:"policy,random" help:"who plays the rollouts"`
	Depth   int     `key:"depth" help:"turns in a rollout"`
	Explore float64 `key:"explore" help:"the weight of the prior against the rollouts' results"`
	Seed    uint64  `key:"seed" help:"seeds the rollouts"`
}

// Defaults returns the default settings.
func Defaults() Config {
	return Config{Budget: agents.Budget{Ms: agents.FullTime}, Rollout: "policy", Depth: 5, Explore: 0.3}
}

type arm struct {
	action            int
	prior, sum, tries float32
}

type agent struct {
	Config
	net      *nn.Evaluator
	discount float32
	reward   []float32
	dice     agents.Dice
	obs      env.Observation
	terms    [env.MaxTerms]float32
	arms     [env.MaxUnits][]arm
}

// New returns an agent for one game. With a nil network it has a flat prior,
// random rollouts and no value for their ends.
func New(net *nn.Network, config Config) agents.Agent {
	a := &agent{Config: config, discount: 0.9, reward: []float32{1, 1, 1, 1, 1, 1, 1, 1}, dice: agents.Dice{Seed: config.Seed}}
	if net != nil {
		a.net, a.discount, a.reward = net.NewEvaluator(), net.Discount, net.Reward
	}
	return a
}

func (a *agent) Decide(seat env.Seat) {
	clock, rng := a.Start(), a.dice.For(seat)
	for u := range a.arms {
		a.arms[u] = a.arms[u][:0]
		if !seat.Active(u) {
			continue
		}
		seat.Observe(u, &a.obs)
		var p [env.MaxActions]float32
		if a.net != nil {
			a.net.Run(a.obs.Features)
			a.net.Probabilities(a.obs.Legal, p[:])
		}
		for m := a.obs.Legal; m != 0; m &= m - 1 {
			action := bits.TrailingZeros64(m)
			a.arms[u] = append(a.arms[u], arm{action: action, prior: 0.85*p[action] + 0.15/float32(bits.OnesCount64(a.obs.Legal))})
		}
	}
	var total float32
	for n := float32(0); clock.Tick(); n++ {
		sim := seat.Imagine(rng)
		var picked [env.MaxUnits]*arm
		for u, arms := range a.arms {
			best, c := float32(-1e9), float32(a.Explore*math.Sqrt(float64(n+1)))
			for i := range arms {
				x := &arms[i]
				if s := (x.sum+total/(n+1))/(x.tries+1) + c*x.prior/(x.tries+1); s > best {
					best, picked[u] = s, x
				}
			}
			if picked[u] != nil {
				sim.Side(0).Choose(u, picked[u].action)
			}
		}
		v := a.playOut(sim, rng)
		total += v
		for _, x := range picked {
			if x != nil {
				x.sum += v
				x.tries++
			}
		}
	}
	for u, arms := range a.arms {
		best := float32(-1)
		for _, x := range arms {
			if x.tries > best {
				best = x.tries
				seat.Choose(u, x.action)
			}
		}
	}
}

func (a *agent) worth(sim env.Simulation) (sum float32) {
	sim.Measure(a.terms[:])
	for i, w := range a.reward {
		sum += w * a.terms[i]
	}
	return sum
}

func (a *agent) playOut(sim env.Simulation, rng *env.Rand) (result float32) {
	weight, last := float32(1), a.worth(sim)
	for turn := 0; turn < a.Depth; turn++ {
		for p := 0; p < env.MaxPlayers; p++ {
			side := sim.Side(p)
			for u := 0; side != nil && turn+p > 0 && u < env.MaxUnits; u++ {
				if !side.Active(u) {
					continue
				}
				side.Observe(u, &a.obs)
				if a.net == nil || a.Rollout == "random" {
					side.Choose(u, random.Action(a.obs.Legal, rng))
					continue
				}
				a.net.Run(a.obs.Features)
				side.Choose(u, a.net.Sample(a.obs.Legal, uint32(rng.Uint64())))
			}
		}
		sim.Step()
		now := a.worth(sim)
		result += weight * (now - last)
		weight, last = weight*a.discount, now
		if sim.Done() {
			return result
		}
	}
	var sum, n float32
	for u := 0; a.net != nil && u < env.MaxUnits; u++ {
		if sim.Side(0).Active(u) {
			sim.Side(0).Observe(u, &a.obs)
			a.net.Run(a.obs.Features)
			sum += a.net.Value()
			n++
		}
	}
	if n > 0 {
		result += weight * sum / n
	}
	return result
}
