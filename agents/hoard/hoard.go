// Package hoard is a Caribbean agent that races for barrels, and shells those
// that the enemy would reach first.
package hoard

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/internal/helm"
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

// lostRace is the detour, in turns, that is better than sailing for a barrel that the enemy reaches first.
const lostRace = 4

func intent(p *helm.Pilot, slot int) helm.Intent {
	ship := &p.State.Ships[slot]
	goal := p.Claim(ship, lostRace)
	if goal == hex.None {
		_, own := p.State.Rum(0)
		if _, other := p.State.Rum(1); own > other {
			goal = p.Refuge(ship)
		} else {
			goal = p.State.Fleet(1)[helm.Richest(p.State.Fleet(1))].Coast(2)
		}
	}
	if barrel := lostBarrel(p, slot); barrel != hex.None {
		return helm.Intent{Goal: goal, Deed: helm.Shot(barrel), Worth: 3}
	}
	return p.Attack(slot, goal)
}

// lostBarrel returns a barrel that the enemy can reach before the fleet, but not before a ball.
func lostBarrel(p *helm.Pilot, slot int) hex.Cell {
	s, ship := p.State, &p.State.Ships[slot]
	if !s.CanFire(slot) {
		return hex.None
	}
	for _, barrel := range s.Barrels() {
		if !ship.InRange(barrel.Cell) || helm.Shelled(s, barrel.Cell) {
			continue
		}
		theirs := p.Chart.Soonest(s.Fleet(1), barrel.Cell)
		if theirs >= helm.Landing(ship, barrel.Cell)-1 && theirs < p.Chart.Soonest(s.Fleet(0), barrel.Cell) {
			return barrel.Cell
		}
	}
	return hex.None
}
