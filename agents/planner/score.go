package planner

import (
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// shotScore is 5·exp(-distance/10): fire often and from close by, and some balls will hit.
var shotScore = [caribbean.CannonRange + 1]float64{5, 4.52, 4.09, 3.70, 3.35, 3.03, 2.74, 2.48, 2.25, 2.03, 1.84}

// speedScore favours speed 1, which leaves the most ways to dodge.
var speedScore = [...]float64{-1, 1, 0.5}

const (
	mineScore    = 10
	blockedScore = -10
	poor         = caribbean.WreckRum + 6 // the most rum that a ship is sunk with
)

func (a *agent) enemies(s *caribbean.State) []caribbean.Ship {
	return s.Fleet(1 - a.slot/caribbean.FleetSize)
}

// deed returns what the ship does if it holds its course, and the score for that.
func (a *agent) deed(s *caribbean.State) (caribbean.Order, float64) {
	ship, enemies := &s.Ships[a.slot], a.enemies(s)
	target, nearest := hex.None, caribbean.CannonRange+1
	for _, enemy := range enemies {
		if !enemy.Afloat || !ship.Afloat || hex.Distance(enemy.Centre, ship.Centre) > caribbean.CannonRange+4 {
			continue
		}
		ahead := enemy
		ahead.Centre = enemy.Coast(1)
		if helm.Fouls(&ahead, ship.Wake()) && s.CanMine(a.slot) {
			return caribbean.Order{Action: caribbean.Mine}, mineScore
		}
		if !s.CanFire(a.slot) {
			continue
		}
		// Leading a fast ship in full would put the ball far from where it can be.
		enemy.Speed = int8(helm.Min(int(enemy.Speed), 1))
		lead := enemy.Coast(helm.Landing(ship, enemy.Coast(3)))
		if d := hex.Distance(ship.Bow(), lead); d < nearest {
			target, nearest = lead, d
		}
	}
	switch {
	case target == hex.None:
		return caribbean.Order{}, 0
	case a.slot < caribbean.FleetSize:
		return helm.Blank, shotScore[nearest]
	}
	return helm.Shot(target), shotScore[nearest]
}

// expendable reports whether the ship is one of the fleet's own that may sink itself to feed the richest.
func (a *agent) expendable(s *caribbean.State) bool {
	ship := &s.Ships[a.slot]
	return a.slot < caribbean.FleetSize && ship.Rum <= poor && len(s.Barrels()) == 0 &&
		s.CanFire(a.slot) && helm.Heir(s, a.slot) != nil && helm.Lead(ship, ship) != hex.None
}

// evaluate scores the ship's position after a turn.
func (a *agent) evaluate(before, s *caribbean.State) float64 {
	ship, enemies := &s.Ships[a.slot], a.enemies(s)
	var heir *caribbean.Ship
	if a.slot < caribbean.FleetSize && len(a.states[0].Barrels()) == 0 {
		heir = helm.Heir(s, a.slot)
	}
	if !ship.Afloat {
		const sunk, legacy = -25, 8
		if was := &before.Ships[a.slot]; was.Afloat && !helm.Shelled(s, ship.Centre) {
			return sunk + helm.Times(legacy, a.chart.Legacy(s, heir, ship.Centre, int(was.Rum)-1))
		}
		return sunk
	}
	out := hex.Distance(ship.Centre, helm.Middle)
	score := float64(ship.Rum) + speedScore[ship.Speed] - helm.Times(0.02, out*out) -
		helm.Times(0.15, helm.Bearing(ship, helm.Middle))
	if goal := a.goal(s, heir); goal != hex.None {
		score -= helm.Times(0.5, hex.Distance(ship.Centre, goal)) + helm.Times(0.15, helm.Bearing(ship, goal))
	}
	ahead := ship.Bow() + ship.Heading.Step()
	for i := range enemies {
		if enemy := &enemies[i]; enemy.Afloat && (enemy.Centre == ahead || enemy.Stern() == ahead) {
			score += blockedScore
		}
	}
	return score
}

// goal is the nearest barrel, else the heir of a poor ship, else the enemy's richest ship unless it is the poorer.
func (a *agent) goal(s *caribbean.State, heir *caribbean.Ship) hex.Cell {
	ship, enemies := &s.Ships[a.slot], a.enemies(s)
	if heir != nil && a.states[0].Ships[a.slot].Rum <= poor+10 {
		return heir.Centre
	}
	goal, nearest := hex.None, 99
	for _, barrel := range s.Barrels() {
		if d := hex.Distance(ship.Centre, barrel.Cell); d < nearest {
			goal, nearest = barrel.Cell, d
		}
	}
	if goal == hex.None {
		_, own := s.Rum(a.slot / caribbean.FleetSize)
		if richest := &enemies[helm.Richest(enemies)]; int(richest.Rum) >= own {
			return richest.Centre
		}
	}
	return goal
}
