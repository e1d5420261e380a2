package heuristic

import (
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// fleet is what one turn gained for the whole fleet.
func (a *agent) fleet(before, s *caribbean.State) (gain float64) {
	w := &a.w
	var rum, hurt, richestBefore, richest int
	for i := 0; i < caribbean.FleetSize; i++ {
		hurt += int(before.Ships[caribbean.FleetSize+i].Rum - s.Ships[caribbean.FleetSize+i].Rum)
		was, ship := &before.Ships[i], &s.Ships[i]
		if !was.Afloat {
			continue
		}
		// Thirst is left out, or sinking would seem to end it.
		change := int(ship.Rum-was.Rum) + 1
		rum += change
		richestBefore, richest = helm.Max(richestBefore, int(was.Rum)), helm.Max(richest, int(ship.Rum))
		if change > 0 {
			gain += w.Grab - helm.Times(w.Linger, a.spilt(before, s, change))
		}
		if !ship.Afloat {
			gain += a.wreck(s, i, int(was.Rum)-1) - w.Afloat
		} else if i != a.slot && w.Shipwise != 1 {
			gain += float64((1 - w.Shipwise) * a.place(before, s, i))
		}
	}
	return gain + helm.Times(w.Rum, rum) + helm.Times(w.Richest, richest-richestBefore) + helm.Times(w.Hurt, hurt)
}

// spilt is the rum that a full ship lost from one of the last barrels, if it could
// have drunk later. Whoever fills up last is ahead for the rest of the game.
func (a *agent) spilt(before, s *caribbean.State, drunk int) int {
	const lastBarrels, safeRange = 3, 9
	if len(a.root.state.Barrels()) > lastBarrels {
		return 0
	}
	for _, barrel := range before.Barrels() {
		if !s.HasBarrel(barrel.Cell) && hex.Distance(helm.Nearest(s.Fleet(1), barrel.Cell).Bow(), barrel.Cell) > safeRange {
			return int(barrel.Rum) - helm.Min(drunk, int(barrel.Rum))
		}
	}
	return 0
}

// wreck is the worth of the barrel that one of the fleet's ships has just left.
func (a *agent) wreck(s *caribbean.State, slot, rum int) float64 {
	cell := s.Ships[slot].Centre
	if rum <= 0 || helm.Shelled(s, cell) {
		return 0
	}
	if a.chart.Soonest(s.Fleet(1), cell) < a.chart.Soonest(s.Fleet(0), cell) {
		return -helm.Times(a.w.Scuttle, helm.Min(rum, caribbean.WreckRum))
	}
	if a.errands[slot].count > 0 {
		return 0
	}
	return helm.Times(a.w.Feed, a.chart.Legacy(s, helm.Heir(s, slot), cell, rum))
}

// place is the worth of where a ship is after a turn.
func (a *agent) place(before, s *caribbean.State, slot int) float64 {
	w, ship := &a.w, &s.Ships[slot]
	out := hex.Distance(ship.Bow(), helm.Middle)
	worth := helm.Times(w.Way, helm.Min(int(ship.Speed), 1)) + helm.Times(w.Speed, int(ship.Speed>>1)) -
		helm.Times(w.Centre, out*out)
	return worth + a.purpose(s, slot) + a.amongAllies(s, slot) + a.amongEnemies(before, s, slot)
}

// purpose draws a ship to a barrel. With none left it feeds the richest, runs if ahead, or gives chase.
func (a *agent) purpose(s *caribbean.State, slot int) float64 {
	w, ship, start := &a.w, &s.Ships[slot], &a.root.state
	rum := int(start.Ships[slot].Rum)
	if a.errands[slot].count > 0 {
		turns, _ := a.wayToRum(s, slot)
		return -float64((w.Barrel + helm.Times(w.Thirst, caribbean.MaxRum-rum)/caribbean.MaxRum) * turns)
	}
	if rum <= poor+10 && w.Feed != 0 {
		if heir := helm.Heir(s, slot); heir != nil {
			return helm.Times(w.Feed/4, helm.Min(3-hex.Distance(ship.Centre, heir.Centre), 0))
		}
	}
	if a.ahead {
		gap := hex.Distance(ship.Centre, helm.Nearest(s.Fleet(1), ship.Centre).Centre)
		return helm.Times(w.Run, helm.Min(gap, caribbean.CannonRange))
	}
	prey := &s.Ships[a.prey]
	return helm.Times(w.Chase, helm.Min(3-hex.Distance(ship.Bow(), prey.Coast(1)), 0))
}

func (a *agent) amongAllies(s *caribbean.State, slot int) (worth float64) {
	w, ship := &a.w, &s.Ships[slot]
	nearest := 0
	for i := 0; i < caribbean.FleetSize; i++ {
		if ally := &s.Ships[i]; ally.Afloat && i != slot {
			d := hex.Distance(ship.Centre, ally.Centre)
			if nearest == 0 || d < nearest {
				nearest = d
			}
			if d <= 3 && ally.Speed == 0 {
				worth -= w.Clearance // it may be this ship that holds the ally up
			}
			worth -= helm.Times(w.Clearance, crowding(ship, ally, d))
		}
	}
	if nearest > 0 {
		worth += helm.Times(w.Spacing, helm.Min(helm.Min(nearest-4, 7-nearest), 0))
	}
	return worth
}

// crowding is 0 unless the ship's way leads right up to another, d cells away.
func crowding(ship, other *caribbean.Ship, d int) int {
	if d > 5 {
		return 0
	}
	return helm.Max(3-hex.Distance(ship.Bow()+ship.Heading.Step(), other.Coast(1)), 0)
}

func (a *agent) amongEnemies(before, s *caribbean.State, slot int) (worth float64) {
	const near = 5
	w, ship := &a.w, &s.Ships[slot]
	for i := caribbean.FleetSize; i < caribbean.Slots; i++ {
		enemy := &s.Ships[i]
		d := hex.Distance(ship.Centre, enemy.Centre)
		if !enemy.Afloat || d > near+2 {
			continue
		}
		if was := &before.Ships[i]; helm.Fouls(ship, was.Wake()) && before.CanMine(i) {
			worth -= w.Wake
		}
		if ship.Speed == 0 {
			worth -= w.Adrift
		}
		worth += helm.Times(w.Standoff, helm.Min(hex.Distance(enemy.Bow(), ship.Coast(1))-near, 0))
		if d > near {
			continue
		}
		worth -= helm.Times(w.Clearance, crowding(ship, enemy, d))
		if ship.Covers(enemy.Bow() + enemy.Heading.Step()) {
			worth += w.Block
		}
		for _, side := range [...]int{-1, 1} {
			if swing := enemy.Heading.Turn(side).Step(); enemy.Speed == 0 &&
				(ship.Covers(enemy.Centre+swing) || ship.Covers(enemy.Centre-swing)) {
				worth += w.Pin
			}
		}
		for j := 0; j < caribbean.FleetSize; j++ {
			if ally := &s.Ships[j]; ally.Afloat && j != slot && hex.Distance(ally.Centre, enemy.Centre) <= near {
				worth += w.Surround
			}
		}
	}
	return worth
}
