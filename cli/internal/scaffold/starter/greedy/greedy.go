// Package greedy is a scripted agent. Its miners walk straight to their goals, and take no notice of each other or of thieves.
package greedy

import (
	"github.com/broadside/broadside/cli/internal/scaffold/starter/rules"
	"github.com/broadside/broadside/env"
)

// Config holds the settings, as in "greedy,enough=2".
type Config struct {
	Enough int `key:"enough" min:"1" max:"5" help:"the load that a miner takes home"`
}

// New returns an agent for one game.
func New(config Config) env.Agent { return config }

// Decide plays as seat.Player, so a search can also let it play either side of a simulation.
func (c Config) Decide(s env.Seat) {
	seat := s.(*rules.Seat)
	for i, miner := range seat.State.Team(seat.Player) {
		goal := seat.State.Goal(seat.Player, miner)
		if miner.Load >= c.Enough {
			goal = miner.At.Home(seat.Player)
		}
		seat.Add(rules.Order{Miner: i, To: miner.At.Toward(goal)})
	}
}
