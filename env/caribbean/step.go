package caribbean

import (
	"math/bits"

	"github.com/broadside/broadside/env/hex"
)

// Action is a kind of order.
type Action uint8

// The orders that the rules carry out. MOVE becomes one of them; see Ship.Steer.
const (
	Wait Action = iota
	Faster
	Slower
	Port
	Starboard
	Mine
	Fire
)

var actionWords = [...]string{"WAIT", "FASTER", "SLOWER", "PORT", "STARBOARD", "MINE", "FIRE"}

// String returns the action's word in the protocol.
func (a Action) String() string { return actionWords[a] }

// Order is what one ship is told. One that cannot be carried out acts as Wait.
type Order struct {
	Action Action
	Target hex.Cell // for Fire
}

// Orders has an order for each slot.
type Orders [Slots]Order

// shipSet has a bit for each slot. Loops step on with m &= m-1, which clears the lowest that is set.
type shipSet uint

func (m shipSet) first() int { return bits.TrailingZeros8(uint8(m)) }

// turn is the scratch space of one Step.
type turn struct {
	afloat, turning shipSet
	moving          [2]shipSet // in each round of sailing
	rum             [Slots]int8
	// pairs lists the ships that are close enough to collide this turn.
	pairs     [Slots * (Slots - 1) / 2][2]uint8
	pairCount int
}

// Step plays one turn. It allocates nothing.
func (s *State) Step(orders *Orders) {
	var t turn
	landing := s.ballCount > 0 && s.ageBalls()
	s.obey(&t, orders)
	s.findPairs(&t)
	if t.moving[0] != 0 {
		s.sail(&t, 0)
		if t.moving[1] != 0 {
			s.sail(&t, 1)
		}
	}
	if t.turning != 0 {
		s.rotate(&t, orders)
	}
	if landing {
		s.land()
	}
	for i := range s.Ships {
		if ship := &s.Ships[i]; ship.Rum == 0 && ship.Afloat {
			ship.Afloat = false
			if t.rum[i] > 0 {
				s.AddBarrel(Barrel{ship.Centre, int8(atMost(int(t.rum[i]), WreckRum))})
			}
		}
	}
	s.Turn++
}

// ageBalls counts the balls down and reports whether any lands this turn.
func (s *State) ageBalls() (landing bool) {
	n := uint8(0)
	for _, b := range s.Balls() {
		b.Turns--
		s.balls[n] = b
		n += uint8(^b.Turns) >> 7 // keep it unless its sign bit is set
		if b.Turns == 0 {
			landing = true
		}
	}
	s.ballCount = n
	return landing
}

// countDown subtracts 1 from a positive number without a branch: the shift spreads the sign of -n, giving -1 or 0.
func countDown(n int8) int8 { return n + -n>>7 }

// obey applies thirst and the orders, except for turning.
func (s *State) obey(t *turn, orders *Orders) {
	top := s.TopSpeed()
	for i := range s.Ships {
		ship, order := &s.Ships[i], orders[i]
		if !ship.Afloat {
			continue
		}
		ship.Rum = countDown(ship.Rum)
		t.rum[i] = ship.Rum
		cannon, mine := countDown(ship.CannonCooldown), countDown(ship.MineCooldown)
		switch order.Action {
		case Faster:
			if ship.Speed < top {
				ship.Speed++
			}
		case Slower:
			ship.Speed = countDown(ship.Speed)
		case Port, Starboard:
			t.turning |= 1 << i
		case Mine:
			if s.CanMine(i) {
				s.Mines.Add(ship.Wake())
				mine = mineCooldown
			}
		case Fire:
			if s.CanFire(i) && ship.InRange(order.Target) {
				s.AddBall(Ball{order.Target, int8(FlightTurns(hex.Distance(ship.Bow(), order.Target))), int8(i)})
				cannon = cannonCooldown
			}
		}
		ship.CannonCooldown, ship.MineCooldown = cannon, mine
		t.afloat |= 1 << i
		// Halving gives 1 for speeds 1 and 2 in the first round, and for speed 2 alone in the second.
		t.moving[0] |= shipSet(ship.Speed+1) >> 1 << i
		t.moving[1] |= shipSet(ship.Speed) >> 1 << i
	}
}

func (s *State) findPairs(t *turn) {
	for m := t.afloat; m&(m-1) != 0; m &= m - 1 { // while two or more are left
		i := m.first()
		centre, reach := s.Ships[i].Centre, 2+int(s.Ships[i].Speed)
		for rest := m & (m - 1); rest != 0; rest &= rest - 1 {
			j := rest.first()
			if b := &s.Ships[j]; hex.Distance(centre, b.Centre) <= reach+int(b.Speed) {
				t.pairs[t.pairCount] = [2]uint8{uint8(i), uint8(j)}
				t.pairCount++
			}
		}
	}
}

// sail plays one round of sailing.
func (s *State) sail(t *turn, round int) {
	moved, touching := t.moving[round], false
	for m := moved; m != 0; m &= m - 1 {
		i := m.first()
		ship := &s.Ships[i]
		step := ship.Heading.Step()
		if next := ship.Centre + step; next.OnBoard() {
			ship.Centre = next
			// Only the bow enters a new cell.
			touching = touching || s.hasItem(next+step)
		} else {
			s.stop(t, i)
			moved &^= 1 << i
		}
	}
	for {
		var blocked shipSet
		for _, pair := range t.pairs[:t.pairCount] {
			a, b := &s.Ships[pair[0]], &s.Ships[pair[1]]
			if hex.Distance(a.Centre, b.Centre) > 2 {
				continue
			}
			if b.Covers(a.Bow()) {
				blocked |= 1 << pair[0]
			}
			if a.Covers(b.Bow()) {
				blocked |= 1 << pair[1]
			}
		}
		for m := blocked; m != 0; m &= m - 1 {
			i := m.first()
			s.stop(t, i)
			if moved>>i&1 != 0 {
				s.Ships[i].Centre = s.Ships[i].Stern()
			}
		}
		if blocked&moved == 0 {
			break
		}
		moved &^= blocked
	}
	if touching {
		s.contacts(moved)
	}
}

func (s *State) stop(t *turn, slot int) {
	s.Ships[slot].Speed = 0
	t.moving[1] &^= 1 << slot
}

// rotate turns the ships that asked to, where there is room.
func (s *State) rotate(t *turn, orders *Orders) {
	var old [Slots]hex.Heading
	turned, touching := t.turning, false
	for m := turned; m != 0; m &= m - 1 {
		i := m.first()
		ship := &s.Ships[i]
		old[i] = ship.Heading
		ship.Heading = ship.Heading.Turn(1 - 2*int(orders[i].Action-Port))
		touching = touching || s.hasItem(ship.Bow()) || s.hasItem(ship.Stern())
	}
	for {
		var blocked shipSet
		for _, pair := range t.pairs[:t.pairCount] {
			a, b := &s.Ships[pair[0]], &s.Ships[pair[1]]
			if hex.Distance(a.Centre, b.Centre) <= 2 && (a.Covers(b.Bow()) || a.Covers(b.Stern()) || a.Covers(b.Centre)) {
				blocked |= 1<<pair[0] | 1<<pair[1]
			}
		}
		for m := blocked; m != 0; m &= m - 1 {
			i := m.first()
			s.stop(t, i)
			if turned>>i&1 != 0 {
				s.Ships[i].Heading = old[i]
			}
		}
		if blocked&turned == 0 {
			break
		}
		turned &^= blocked
	}
	if touching {
		s.contacts(turned)
	}
}

// hasItem tests one word of both sets at once. Masking the index spares a bounds check.
func (s *State) hasItem(c hex.Cell) bool {
	return (s.Mines[c>>6&31]|s.barrelCells[c>>6&31])>>uint(c&63)&1 != 0
}

// contacts lets ships drink, then sets off the mines under them. Gains come
// before losses because rum is clamped after each.
func (s *State) contacts(ships shipSet) {
	for m := ships; m != 0; m &= m - 1 {
		ship := &s.Ships[m.first()]
		for _, c := range [2]hex.Cell{ship.Bow(), ship.Stern()} {
			if s.HasBarrel(c) {
				ship.addRum(s.takeBarrel(c))
			}
		}
	}
	for m := ships; m != 0; m &= m - 1 {
		ship := &s.Ships[m.first()]
		for _, c := range [2]hex.Cell{ship.Bow(), ship.Stern()} {
			if s.Mines.Has(c) {
				s.explode(c)
			}
		}
	}
}

func (s *State) explode(mine hex.Cell) {
	s.Mines.Remove(mine)
	for i := range s.Ships {
		switch ship := &s.Ships[i]; {
		case !ship.Afloat:
		case ship.Covers(mine):
			ship.addRum(-MineDamage)
		case ship.Beside(mine):
			ship.addRum(-BlastDamage)
		}
	}
}

// land resolves the balls that have reached their cells.
func (s *State) land() {
	for _, b := range s.Balls() {
		if b.Turns != 0 {
			continue
		}
		switch hit := s.ShipAt(b.Cell); {
		case hit >= 0 && s.Ships[hit].Centre == b.Cell:
			s.Ships[hit].addRum(-CentreDamage)
		case hit >= 0:
			s.Ships[hit].addRum(-EndDamage)
		case s.Mines.Has(b.Cell):
			s.explode(b.Cell)
		case s.HasBarrel(b.Cell):
			s.takeBarrel(b.Cell)
		}
	}
}

func (s *Ship) addRum(n int) { s.Rum = int8(clamp(int(s.Rum)+n, 0, MaxRum)) }
