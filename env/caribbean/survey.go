package caribbean

import "github.com/broadside/broadside/env/hex"

// survey is what caribbean/2 and 3 work out once for a position, for all ships to share.
type survey struct {
	*chart
	ships [Slots]outlook
	sides [2]sideOutlook
	// soonest has the turns that each side needs to get to each barrel.
	soonest [maxBarrels][2]uint8
	left    int // the barrels that some ship can still get
	// forecast is caribbean/3's, which works it out when it is first wanted.
	forecast forecast
}

// outlook is one ship's next two turns, and its barrels.
type outlook struct {
	*fan
	// Courses on which it would lose at least 10, 25 and 50 rum, or meet another ship that coasts.
	grazed, hit, holed, blocked uint32

	rum       int    // after the loss that it cannot dodge
	nearest   [2]int // its two quickest barrels, as turns*64 + index
	mineCount int
	mines     [within4]hex.Cell
}

type sideOutlook struct {
	ships, total int
	richest      int // a slot
	fed          int // the richest ship's rum, plus what the wrecks of the others would give it
	claims       int // the rum of the barrels that this side gets to first
}

func (m *Match) takeSurvey() *survey {
	if !m.surveyed {
		m.survey.take(&m.State)
		m.surveyed = true
	}
	return &m.survey
}

func (v *survey) take(s *State) {
	v.chart, v.sides = chartFor(s.TopSpeed()), [2]sideOutlook{{}, {richest: FleetSize}}
	for slot := range s.Ships {
		o, side := &v.ships[slot], &v.sides[slot/FleetSize]
		o.rum = -1
		if !s.Ships[slot].Afloat {
			continue
		}
		o.take(s, &s.Ships[slot], v.chart)
		side.ships++
		side.total += o.rum
		side.fed += atMost(int(s.Ships[slot].Rum), WreckRum)
		if o.rum > v.ships[side.richest].rum {
			side.richest = slot
		}
	}
	for i := range v.sides {
		v.sides[i].fed += atLeast(v.ships[v.sides[i].richest].rum-WreckRum, 0)
	}
	v.race(s)
	v.forecast.made = false
}

func (o *outlook) take(s *State, ship *Ship, c *chart) {
	o.fan, o.nearest = c.fans[ship.Centre][ship.Heading][ship.Speed], [2]int{never << 6, never << 6}
	origin, view := ship.Coast(1), &frames[0][ship.Heading]
	at := func(cell hex.Cell) *crossing { return &o.at[atMost(view.place(cell-origin), farPlace)] }
	var grazed, hit, holed, blocked uint32
	o.mineCount = len(s.Mines.AppendNear(o.mines[:0], origin, 4))
	for _, mine := range o.mines[:o.mineCount] {
		hit |= at(mine).touched
	}
	for _, b := range s.Balls() {
		if turn := uint8(b.Turns - 1); turn < 2 {
			x := at(b.Cell)
			hit, holed = hit|x.covered[turn], holed|hit&x.covered[turn]|x.centred[turn]
			for h := hex.Heading(0); h < 6 && s.Mines.Has(b.Cell); h++ {
				grazed |= at(b.Cell + h.Step()).covered[turn]
			}
		}
	}
	for i := range s.Ships {
		if other := &s.Ships[i]; other.Afloat && other != ship && hex.Distance(other.Centre, origin) <= 5 {
			centre, step := other.Coast(1), other.Heading.Step()
			blocked |= at(centre).entered | at(centre+step).entered | at(centre-step).entered
		}
	}
	o.grazed, o.hit, o.holed, o.blocked = grazed|hit, hit, holed, blocked
	loss := [4]int{0, BlastDamage, EndDamage, CentreDamage}[o.leastHarm(o.all)]
	o.rum = atLeast(int(ship.Rum)-loss, 0)
}

// leastHarm grades the safest of some courses, from 0 for unharmed to 3 for holed.
func (o *outlook) leastHarm(among uint32) int {
	return b2i(among&^o.grazed == 0) + b2i(among&^o.hit == 0) + b2i(among&^o.holed == 0)
}

// race times every ship to every barrel. One that comes after a ball, or would die of thirst first, never gets there.
func (v *survey) race(s *State) {
	v.left = 0
	for i, barrel := range s.Barrels() {
		gone := s.shelledOn(barrel.Cell)
		soonest, room := [2]int{never, never}, [2]int{}
		for slot := range s.Ships {
			ship, o, side := &s.Ships[slot], &v.ships[slot], slot/FleetSize
			if !ship.Afloat {
				continue
			}
			if turns, _ := v.voyage(ship, barrel.Cell); turns < gone && turns <= int(ship.Rum) {
				key := turns<<6 | i
				o.nearest = [2]int{atMost(key, o.nearest[0]), atMost(atLeast(key, o.nearest[0]), o.nearest[1])}
				if turns < soonest[side] {
					soonest[side], room[side] = turns, MaxRum-o.rum+turns
				}
			}
		}
		v.soonest[i] = [2]uint8{uint8(soonest[0]), uint8(soonest[1])}
		v.left += b2i(soonest[0]+soonest[1] < 2*never)
		if first := b2i(soonest[1] < soonest[0]); soonest[0] != soonest[1] {
			v.sides[first].claims += atMost(int(barrel.Rum), room[first])
		}
	}
}

// shelledOn is the turn on which a ball first lands on a cell, or never.
func (s *State) shelledOn(c hex.Cell) int {
	turn := never
	for _, b := range s.Balls() {
		if b.Cell == c {
			turn = atMost(turn, int(b.Turns))
		}
	}
	return turn
}

// shellTurns is how many turns a ball from the ship needs to land on a cell, counting the wait for its cannon.
func (s *Ship) shellTurns(c hex.Cell) int {
	if d := hex.Distance(s.Bow(), c); d <= CannonRange {
		return FlightTurns(d) + atLeast(int(s.CannonCooldown), 1)
	}
	return never
}

// lead is that of a side's richest ship over the other's.
func (v *survey) lead(side int) int {
	return v.ships[v.sides[side].richest].rum - v.ships[v.sides[1-side].richest].rum
}

// barrelToShell returns the index of the barrel that is most worth a shot, or -1, and the turns that the ball has
// to spare. That is the one that the enemy would get soonest, if the ball is in time. A side that is well ahead
// may shell its own too, and the last two are always worth a thought.
func (v *survey) barrelToShell(s *State, slot int) (index, margin int) {
	index, best, side := -1, 2*never, slot/FleetSize
	for i, barrel := range s.Barrels() {
		ours, theirs, ball := int(v.soonest[i][side]), int(v.soonest[i][1-side]), s.Ships[slot].shellTurns(barrel.Cell)
		pays := v.left <= 2 || theirs >= ball && (theirs <= ours+1 || v.lead(side) > 15)
		if rank := theirs + 8*b2i(theirs < ball); pays && theirs < never && ball < never && rank < best {
			index, margin, best = i, theirs-ball, rank
		}
	}
	return index, margin
}
