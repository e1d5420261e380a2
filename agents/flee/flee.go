// Package flee is a Caribbean agent that wins by outlasting: it runs, dodges
// and lays mines, and sinks a poor ship to feed its richest.
package flee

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

// poor is the most rum that a ship holds when it is sunk for its barrel.
const poor = caribbean.WreckRum + 8

func intent(p *helm.Pilot, slot int) helm.Intent {
	s, ship := p.State, &p.State.Ships[slot]
	goal := p.Claim(ship, 2)
	richest := helm.Richest(s.Fleet(0))
	if heir := &s.Ships[richest]; goal == hex.None && slot != richest {
		goal = heir.Coast(2)
		if order, ok := feed(p, slot, heir); ok {
			return helm.Intent{Goal: goal, Deed: order, Reckless: true}
		}
		if ship.Rum > poor+10 || hex.Distance(ship.Centre, heir.Centre) <= 3 {
			goal = hex.None
		}
	}
	if goal == hex.None {
		goal = p.Refuge(ship)
	}
	if s.CanMine(slot) && hex.Distance(helm.Nearest(s.Fleet(1), ship.Wake()).Coast(1), ship.Wake()) <= 4 {
		return helm.Intent{Goal: goal, Deed: caribbean.Order{Action: caribbean.Mine}, Worth: 2}
	}
	attack := p.Attack(slot, goal)
	attack.Worth--
	return attack
}

// feed returns the order with which a poor ship sinks itself within the heir's reach, if it should.
func feed(p *helm.Pilot, slot int, heir *caribbean.Ship) (caribbean.Order, bool) {
	s, ship := p.State, &p.State.Ships[slot]
	if ship.Rum > poor || heir.Rum > caribbean.MaxRum-caribbean.WreckRum/2 {
		return caribbean.Order{}, false
	}
	if helm.OwnShot(s, slot) != hex.None {
		return caribbean.Order{}, true
	}
	wreck := helm.Lead(ship, ship)
	return helm.Shot(wreck), wreck != hex.None && s.CanFire(slot) && len(s.Barrels()) == 0 &&
		p.Chart.Turns(heir, wreck)+2 < p.Chart.Soonest(s.Fleet(1), wreck)
}
