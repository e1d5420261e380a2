// Package rule is a Bronze-level Caribbean agent: it collects rum, avoids mines
// and shots, and leads its own shots.
package rule

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// Config holds the agent's settings.
type Config struct {
	Seed uint64 `key:"seed" help:"seeds the choice between equal moves"`
}

// Defaults returns the default settings.
func Defaults() Config { return Config{} }

// New returns an agent for one game.
func New(config Config) agents.Agent { return helm.NewPilot(intent, config.Seed) }

func intent(p *helm.Pilot, slot int) helm.Intent {
	ship := &p.State.Ships[slot]
	goal := p.Claim(ship, 0)
	if goal == hex.None {
		goal = helm.Nearest(p.State.Fleet(1), ship.Centre).Coast(2)
		if hex.Distance(ship.Centre, goal) <= caribbean.CannonRange/3 {
			goal = p.Refuge(ship) // ramming would leave both ships sitting targets
		}
	}
	return p.Attack(slot, goal)
}
