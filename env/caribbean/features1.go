package caribbean

import (
	"math/bits"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// Encoder1 is the feature set caribbean/1, in which a ship sees what lies around it.
type Encoder1 struct{}

// Next asks for each ship in turn.
func (*Encoder1) Next(m *Match, plan *env.Plan[ShipOrder]) (int, bool) { return m.nextShip(plan) }

// Choose gives the ship the order that an action stands for.
func (*Encoder1) Choose(m *Match, plan *env.Plan[ShipOrder], action int) {
	plan.Add(ShipOrder{uint8(plan.Key), m.OrderFor(slotOf(plan), action)})
}

// Observe gives the ship's features and legal actions.
func (*Encoder1) Observe(m *Match, plan *env.Plan[ShipOrder], obs *env.Observation) {
	s, slot := &m.State, slotOf(plan)
	var l lookout
	l.look(s, slot)
	if l.count == 0 {
		obs.Allow(int(Wait))
		return
	}
	var f featureList
	view := &frames[l.mirrored][l.ship.Heading]
	s.observeShips(&f, &l, view, slot)
	s.observeDangers(&f, &l, view)
	if s.barrelCount > 0 {
		s.observeBarrels(&f, &l, view, slot)
	}
	offered := s.observeTarget(&f, &l, view) | s.observeRace(&f, &l, view, slot)
	obs.Features = append(obs.Features, f.list[:f.n]...)
	obs.AllowBits(0, s.legal(&l, slot, uint64(offered)))
}

func (s *State) observeShips(f *featureList, l *lookout, view *frame, slot int) {
	ship := l.ship
	f.add(fHelm + int(ship.Speed)*8 + b2i(s.CanFire(slot))*4 + b2i(s.League > 0 && ship.MineCooldown <= 1)*2 +
		b2i(l.enemies[0].CannonCooldown <= 1))
	f.add(fRum + int(ship.Rum)/5)
	f.add(fWalls + l.walls(l.origin, ship.Heading))
	f.add(fMiddle + view.zone(hex.At(hex.Width/2, hex.Height/2)-l.origin))
	for rank, enemy := range l.enemies[:l.count] {
		offset, step := l.offsets[rank], enemy.Heading.Step()
		f.add(fEnemy + view.place(offset))
		f.addWithin(fEnemyBow, view.place(offset+step), within4)
		f.addWithin(fEnemyNow, view.place(enemy.Centre-l.origin), within3)
		flight := clamp(FlightTurns(hex.Distance(ship.Bow(), enemy.Coast(2)))-2, 0, 3)
		blocked := enemy.Centre.Room(enemy.Heading) == 0 || s.ShipAt(enemy.Centre+2*step) >= 0
		f.add(fEnemyRange + ((rank*4+flight)*3+int(enemy.Speed))*2 + b2i(blocked))
	}
	fleet := s.Fleet(slot / FleetSize)
	for i := range fleet {
		if ally := &fleet[i]; ally.Afloat && ally != ship {
			offset := ally.Coast(1) - l.origin
			f.add(fAlly + view.place(offset))
			f.addWithin(fAllyBow, view.place(offset+ally.Heading.Step()), within3)
		}
	}
}

// ballBlocks has the start and size of the block for balls that land in 1, 2, 3 or 4 turns.
var ballBlocks = [8][2]int{1: {fBall, within2}, 2: {fBall + within2, within3},
	3: {fBall + within2 + within3, within4}, 4: {fBall + within2 + within3, within4}}

// observeDangers places each ball relative to where the ship would coast by the time it lands.
func (s *State) observeDangers(f *featureList, l *lookout, view *frame) {
	var buffer [within4]hex.Cell
	for _, mine := range s.Mines.AppendNear(buffer[:0], l.origin, 4) {
		f.add(fMine + view.place(mine-l.origin))
	}
	for _, b := range s.Balls() {
		block := &ballBlocks[b.Turns&7]
		f.addWithin(block[0], view.place(b.Cell-l.ship.Coast(int(b.Turns))), block[1])
	}
}

func (s *State) observeBarrels(f *featureList, l *lookout, view *frame, slot int) {
	var far uint32
	for _, b := range s.Barrels() {
		place := view.place(b.Cell - l.origin)
		f.addWithin(fBarrel, place, within4)
		far |= 1 << (zoneOf[uint8(place)] & 31)
	}
	for far >>= 12; far != 0; far &= far - 1 {
		f.add(fFarBarrel + bits.TrailingZeros32(far))
	}
	best := s.nearestBarrel(l.origin + l.ship.Heading.Step())
	f.add(fBestBarrel + view.place(best.Cell-l.origin))
	nearest := [2]int{1 << 8, 1 << 8}
	for i := range s.Ships {
		if other := &s.Ships[i]; other.Afloat && i != slot {
			nearest[i/FleetSize] = atMost(nearest[i/FleetSize], hex.Distance(other.Coast(1), best.Cell))
		}
	}
	own, side := hex.Distance(l.origin, best.Cell), slot/FleetSize
	f.add(fBarrelRace + (clamp(nearest[1-side]-own, -4, 4)+4)*4 + b2i(nearest[side] < own)*2 + b2i(best.Rum > 20))
}

// observeTarget shows what limits the nearest enemy's escape, and returns the shots that it offers.
func (s *State) observeTarget(f *featureList, l *lookout, view *frame) (offered int) {
	target := l.enemies[0]
	its, next, ahead := &frames[l.mirrored][target.Heading], l.origin+l.offsets[0], target.Coast(2)
	course := view.place(target.Heading.Step()) - 1
	f.add(fTargetCourse + (atMost(view.zone(next-l.origin)%6, 3)*6+course)*3 + int(target.Speed))
	f.add(fTargetWalls + l.walls(next, target.Heading))
	for _, b := range s.Balls() {
		f.addWithin(fTargetBall+atMost(int(b.Turns)-1, 2)*within2, its.place(b.Cell-target.Coast(int(b.Turns))),
			within2*b2i(b.Turns > 0))
	}
	if s.barrelCount > 0 {
		barrel := s.nearestBarrel(next).Cell
		f.add(fTargetBarrel + its.zone(barrel-next))
		offered = b2i(l.ship.InRange(barrel)) << shootBarrel
	}
	var buffer [within3]hex.Cell
	mines := s.Mines.AppendNear(buffer[:0], ahead, 3)
	for _, mine := range mines {
		f.add(fTargetMine + its.place(mine-ahead))
	}
	return offered | b2i(len(mines) > 0)<<shootMine
}

// fleetRum sums up a fleet's rum.
type fleetRum struct {
	ships, total int
	fed          int // the richest ship's rum, plus what the wrecks of the others would give it
	richest      *Ship
}

func (s *State) fleetRum(player int) (p fleetRum) {
	fleet := s.Fleet(player)
	p.richest = &fleet[0]
	for i := range fleet {
		ship := &fleet[i]
		p.ships += b2i(ship.Afloat)
		p.total += int(ship.Rum)
		p.fed += atMost(int(ship.Rum), WreckRum)
		if ship.Rum > p.richest.Rum {
			p.richest = ship
		}
	}
	p.fed += atLeast(int(p.richest.Rum)-WreckRum, 0)
	return p
}

// observeRace returns the shots that it offers.
func (s *State) observeRace(f *featureList, l *lookout, view *frame, slot int) (offered int) {
	own, other := s.fleetRum(slot/FleetSize), s.fleetRum(1-slot/FleetSize)
	lead, dry := int(own.richest.Rum-other.richest.Rum), b2i(s.barrelCount == 0)
	isRichest := b2i(own.richest == l.ship)
	f.add(fRichestLead + dry*leads + leadBucket(lead))
	f.add(fTotalLead + leadBucket(own.total-other.total))
	f.add(fFedLead + leadBucket(own.fed-other.fed))
	f.add(fFleets + ((own.ships-1)*FleetSize+other.ships-1)*5 + barrelsLeft[atMost(int(s.barrelCount), 7)])
	f.add(fRole + isRichest*16 + b2i(lead > 0)*8 + dry*4 + atLeast(int(l.ship.Rum)-6, 0)/25)
	f.add(fRichestRum + int(own.richest.Rum)/10)
	f.add(fRichestRum + 11 + int(other.richest.Rum)/10)
	f.add(fTargetRum + int(l.enemies[0].Rum)/10*2 + b2i(l.enemies[0] == other.richest))
	f.add(fRichEnemy + view.zone(other.richest.Coast(1)-l.origin))
	if poorest := s.poorestAlly(slot); poorest != nil {
		partner := [2]*Ship{own.richest, poorest}[isRichest]
		f.add(fPartner + isRichest*zones + view.zone(partner.Coast(1)-l.origin))
		f.add(fPartnerRum + int(poorest.Rum)/10)
		offered = b2i(l.ship.Rum <= sacrificeRum)<<shootSelf |
			b2i(poorest.Rum <= sacrificeRum && poorest.Rum <= l.ship.Rum && l.ship.InRange(poorest.Centre))<<shootAlly
	}
	f.addWithin(fTurnsLeft, atLeast(MaxTurns-int(s.Turn), 0)/10, 4)
	return offered
}
