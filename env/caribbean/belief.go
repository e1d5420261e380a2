package caribbean

import "github.com/broadside/broadside/env/hex"

// sight is the area in which a player is told of mines.
func (s *State) sight(player int) (area hex.Set) {
	for _, ship := range s.Fleet(player) {
		if ship.Afloat {
			area.AddDisc(ship.Centre, SightRange)
		}
	}
	return area
}

// inform tells a player's Match what its text input says, without the cost of text.
func (m *Match) inform(seat *Match, player int, last []ShipOrder) int {
	view := m.as(player)
	for i := range view.Ships {
		if ship := &view.Ships[i]; ship.Afloat {
			ship.CannonCooldown, ship.MineCooldown = 0, 0
		} else {
			*ship = Ship{}
		}
	}
	sight := view.sight(0)
	for row := range sight {
		view.Mines[row] &= sight[row]
	}
	seat.see(&view, &sight, byShip(last))
	return 0
}

// see merges one turn's input with what the player remembers.
func (m *Match) see(view *State, sight *hex.Set, last [FleetSize]Order) {
	if m.started {
		view.Turn = m.Turn + 1
		for row := range sight {
			view.Mines[row] |= m.Mines[row] &^ sight[row] &^ view.barrelCells[row]
		}
		var newBalls [Slots]int
		for _, b := range m.Balls() {
			if b.Turns > 0 {
				newBalls[b.Slot]--
			}
		}
		for _, b := range view.Balls() {
			newBalls[b.Slot]++
			if b.Turns == 0 {
				view.Mines.Remove(b.Cell)
			}
		}
		for i := range view.Ships {
			if view.Ships[i].Afloat {
				m.deduce(view, i, newBalls[i] > 0, &last)
			}
		}
	}
	m.State, m.started, m.surveyed = *view, true, false
}

// deduce works out a ship's cooldowns, and forgets the mines that it has run over.
func (s *State) deduce(view *State, slot int, fired bool, last *[FleetSize]Order) {
	ship, was := &view.Ships[slot], &s.Ships[slot]
	ship.CannonCooldown, ship.MineCooldown = countDown(was.CannonCooldown), countDown(was.MineCooldown)
	if fired {
		ship.CannonCooldown = cannonCooldown
	}
	mined := view.Mines.Has(was.Wake()) && !s.Mines.Has(was.Wake())
	if slot < FleetSize {
		mined = last[slot].Action == Mine && s.CanMine(slot)
	}
	if mined {
		ship.MineCooldown = mineCooldown
	}
	for _, c := range [...]hex.Cell{ship.Stern(), ship.Centre, ship.Bow(), ship.Centre + was.Heading.Step()} {
		view.Mines.Remove(c)
	}
}
