package caribbean

import (
	"math/bits"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// observer writes one ship's features of caribbean/2, or of caribbean/3.
type observer struct {
	featureList
	lookout
	*State
	*survey
	view       *frame
	slot, side int
	offered    uint64 // the shots at other things than enemies
}

// offer allows a shot only where it might pay. A policy soon unlearns one that seldom does, and never finds it again.
func (o *observer) offer(action int, worthIt bool) { o.offered |= uint64(b2i(worthIt)) << action }

// Encoder2 is the feature set caribbean/2, which adds to what a ship sees what follows from it:
// the moves that are safe, the turns to each barrel, and who gets there first.
type Encoder2 struct{}

// Next asks for each ship in turn.
func (*Encoder2) Next(m *Match, plan *env.Plan[ShipOrder]) (int, bool) { return m.nextShip(plan) }

// Observe gives the ship's features and legal actions.
func (*Encoder2) Observe(m *Match, plan *env.Plan[ShipOrder], obs *env.Observation) {
	var o observer
	o.observe(m, slotOf(plan))
	o.write(obs)
}

// observe lists the features of caribbean/2. With no enemy left there are none.
func (o *observer) observe(m *Match, slot int) {
	o.State, o.slot, o.survey = &m.State, slot, m.takeSurvey()
	o.look(o.State, o.slot)
	if o.count == 0 {
		return
	}
	o.view, o.side = o.frameOf(o.ship), o.slot/FleetSize
	o.addShips()
	o.addDangers()
	o.addBarrels()
	o.addFoe()
	o.addRace()
	o.addPartner()
}

func (o *observer) write(obs *env.Observation) {
	if o.count == 0 {
		obs.Allow(int(Wait))
		return
	}
	obs.Features = append(obs.Features, o.list[:o.n]...)
	obs.AllowBits(0, o.legal(&o.lookout, o.slot, o.offered))
}

// Choose differs from Encoder1's only in its choice of a barrel to fire at.
func (*Encoder2) Choose(m *Match, plan *env.Plan[ShipOrder], action int) {
	order := m.OrderFor(slotOf(plan), action)
	if action == shootBarrel {
		if index, _ := m.takeSurvey().barrelToShell(&m.State, slotOf(plan)); index >= 0 {
			order = Order{Fire, m.barrels[index].Cell}
		}
	}
	plan.Add(ShipOrder{uint8(plan.Key), order})
}

func (f *frame) spot(offset hex.Cell) int {
	place := f.place(offset)
	if place >= within4 {
		place = within4 - 12 + int(zoneOf[place])
	}
	return place
}

func (o *observer) frameOf(ship *Ship) *frame { return &frames[o.mirrored][ship.Heading] }

// bearing numbers another ship's speed, and its heading from this one's.
func (o *observer) bearing(ship *Ship) int {
	return (o.view.place(ship.Heading.Step())-1)*3 + int(ship.Speed)
}

// seen numbers a speed and a move, with the turns swapped in the mirror.
func (o *observer) seen(ship *Ship, move int) int {
	return int(ship.Speed)*moves + move + o.mirrored*[moves]int{Port: 1, Starboard: -1}[move]
}

// addMoves gives a verdict on each of a ship's moves that is not plainly safe: how few of the
// next moves are safe or else how much it must lose, whether it is blocked, and whether it can be mined.
func (o *observer) addMoves(block, slot int) {
	ship, out := &o.Ships[slot], &o.ships[slot]
	var mined uint32
	for i, fleet := 0, o.Fleet(1-slot/FleetSize); i < FleetSize; i++ {
		if layer := &fleet[i]; layer.Afloat && layer.MineCooldown <= 1 && o.League > 0 {
			mined |= out.cross(ship, layer.Wake()).touched
		}
	}
	for rest := out.grazed | out.blocked | mined; rest != 0; {
		move := bits.TrailingZeros32(rest) / moves
		among, at := out.all&(oneMove<<(move*moves)), block+o.seen(ship, move)*verdicts
		rest &^= among
		safe := among &^ out.grazed
		o.addIf(safe != among, at+3-atMost(bits.OnesCount32(safe), 3)+atLeast(out.leastHarm(among)-1, 0))
		o.addIf(among&out.blocked != 0, at+6)
		o.addIf(safe != 0 && safe&^mined == 0, at+7)
	}
}

// addTrip adds the moves that start a ship's quickest trip to a cell.
func (o *observer) addTrip(block int, ship *Ship, to hex.Cell) {
	for _, starts := o.voyage(ship, to); starts != 0; starts &= starts - 1 {
		o.add(block + o.seen(ship, bits.TrailingZeros(uint(starts))))
	}
}

func flightClass(from, to *Ship) int {
	return clamp(FlightTurns(hex.Distance(from.Bow(), to.Coast(2)))-2, 0, 3)
}

func (o *observer) addShips() {
	ship, view := o.ship, o.view
	o.add(atHelm + int(ship.Speed)*8 + b2i(o.CanFire(o.slot))*4 + b2i(o.League > 0 && ship.MineCooldown <= 1)*2 +
		b2i(o.enemies[0].CannonCooldown <= 1))
	o.add(atRum + int(ship.Rum)/5)
	o.add(atWalls + o.walls(o.origin, ship.Heading))
	o.add(atMiddle + view.zone(hex.At(hex.Width/2, hex.Height/2)-o.origin))
	for rank, enemy := range o.enemies[:o.count] {
		offset := o.offsets[rank]
		o.add(atEnemy + view.place(offset))
		o.addWithin(atEnemyBow, view.place(offset+enemy.Heading.Step()), within3)
		blocked := enemy.Centre.Room(enemy.Heading) == 0 || o.ships[o.slots[rank]].blocked&(1<<(2*moves)-1) != 0
		o.add(atRange + ((atMost(rank, 1)*4+flightClass(ship, enemy))*3+int(enemy.Speed))*2 + b2i(blocked))
		o.add(atThreat + (flightClass(enemy, ship)*3+int(ship.Speed))*2 + b2i(enemy.CannonCooldown <= 1))
	}
	for i, fleet := 0, o.Fleet(o.side); i < FleetSize; i++ {
		if ally := &fleet[i]; ally.Afloat && ally != ship {
			offset := ally.Coast(1) - o.origin
			o.add(atAlly + view.spot(offset))
			o.addWithin(atAllyBow, view.place(offset+ally.Heading.Step()), within2)
		}
	}
}

// addDangers leaves out the balls that land this turn, since the verdicts say all about them.
func (o *observer) addDangers() {
	o.addMoves(atMoves, o.slot)
	out := &o.ships[o.slot]
	for _, mine := range out.mines[:out.mineCount] {
		o.add(atMine + o.view.place(mine-o.origin))
	}
	for _, b := range o.Balls() {
		if late := b2i(b.Turns > 2); b.Turns > 1 {
			o.addWithin(atBall+late*within2, o.view.place(b.Cell-o.ship.Coast(int(b.Turns))), within2+late*(within3-within2))
		}
	}
}

// stake says whether a barrel could change who leads, and whether it is the last.
func (o *observer) stake(barrel Barrel) int {
	lead, rum := o.lead(o.side), int(barrel.Rum)
	return (b2i(lead > -rum)+b2i(lead > 0)+b2i(lead > rum))*2 + b2i(o.left == 1)
}

func (o *observer) addBarrels() {
	var far uint32
	for _, b := range o.Barrels() {
		place := o.view.place(b.Cell - o.origin)
		o.addWithin(atBarrel, place, within3)
		far |= uint32(b2i(place >= within3)) << (zoneOf[uint8(place)] & 31)
	}
	for far >>= 6; far != 0; far &= far - 1 {
		o.add(atBarrelZone + bits.TrailingZeros32(far))
	}
	nearest := &o.ships[o.slot].nearest
	if turns := nearest[0] >> 6; turns < never {
		best, soonest := o.Barrels()[nearest[0]&63], o.soonest[nearest[0]&63]
		shelled := false
		for _, enemy := range o.enemies[:o.count] {
			shelled = shelled || enemy.shellTurns(best.Cell) <= turns
		}
		o.add(atBest + o.view.spot(best.Cell-o.origin))
		o.addTrip(atToBest, o.ship, best.Cell)
		o.add(atTrip + atMost(turns-1, 11)*2 + b2i(int(o.ship.Rum)+int(best.Rum)-turns > MaxRum+3))
		o.add(atRace + (clamp(int(soonest[1-o.side])-turns, -3, 3)+3)*stakes + o.stake(best))
		o.add(atContest + b2i(int(soonest[o.side]) < turns)*4 + b2i(shelled)*2 + b2i(best.Rum > 20))
	}
	if nearest[1]>>6 < never {
		o.add(atSecond + o.view.zone(o.Barrels()[nearest[1]&63].Cell-o.origin))
	}
	index, margin := o.barrelToShell(o.State, o.slot)
	if index >= 0 {
		o.add(atShell + (clamp(margin, -1, 3)+1)*stakes + o.stake(o.Barrels()[index]))
	}
	o.offer(shootBarrel, index >= 0)
}

// addFoe shows where the nearest enemy can go and wants to.
func (o *observer) addFoe() {
	foe, out := o.enemies[0], &o.ships[o.slots[0]]
	its, next, ahead := o.frameOf(foe), foe.Coast(1), foe.Coast(2)
	o.add(atFoeCourse + o.bearing(foe))
	o.add(atFoeRum + out.rum/10*2 + b2i(o.slots[0] == o.sides[1-o.side].richest))
	o.add(atFoeWalls + o.walls(next, foe.Heading))
	o.addMoves(atFoeMoves, o.slots[0])
	o.add(atFoeView + its.spot(o.ship.Bow()-ahead))
	for _, b := range o.Balls() {
		if b.Turns > 1 {
			o.addWithin(atFoeBall+b2i(b.Turns > 2)*within2, its.place(b.Cell-foe.Coast(int(b.Turns))), within2)
		}
	}
	for _, mine := range out.mines[:out.mineCount] {
		place := its.place(mine - ahead)
		o.addWithin(atFoeMine, place, within3)
		o.offer(shootMine, place < within3)
	}
	if out.nearest[0]>>6 < never {
		best := o.Barrels()[out.nearest[0]&63].Cell
		o.add(atFoeBarrel + its.zone(best-next))
		o.addTrip(atFoeToBest, foe, best)
	}
	if cut := out.cross(foe, o.ship.Wake()).touched; cut != 0 && o.ship.MineCooldown <= 1 {
		o.add(atMining + atMost((bits.OnesCount32(out.all&^out.hit&^cut)+3)/4, 3))
	}
}

func (o *observer) addRace() {
	own, other := &o.sides[o.side], &o.sides[1-o.side]
	lead, isRichest := o.lead(o.side), b2i(own.richest == o.slot)
	dry := b2i(o.left == 0)
	o.add(atLead + dry*leads + leadBucket(lead))
	if own.ships+other.ships > 2 {
		o.add(atTotalLead + leadBucket(own.total-other.total))
		o.add(atFedLead + leadBucket(own.fed-other.fed))
		o.add(atRichFoe + o.view.zone(o.Ships[other.richest].Coast(1)-o.origin))
	}
	o.addIf(o.left > 0 && o.left < 5, atClaimedLead+leadBucket(lead+clamp(own.claims-other.claims, -MaxRum, MaxRum)))
	o.add(atFleets + ((own.ships-1)*FleetSize+other.ships-1)*5 + barrelsLeft[atMost(o.left, 7)])
	o.add(atRole + isRichest*16 + b2i(lead > 0)*8 + dry*4 + atLeast(int(o.ship.Rum)-6, 0)/25)
	o.add(atRichRum + o.ships[own.richest].rum/10)
	o.add(atRichRum + 11 + o.ships[other.richest].rum/10)
	o.addWithin(atTurnsLeft, atLeast(MaxTurns-int(o.Turn), 0)/10, 4)
}

// addPartner shows how the richest ship stands to drink from the wreck of another: this one, or else the poorest.
func (o *observer) addPartner() {
	poorest := o.poorestAlly(o.slot)
	if poorest == nil {
		return
	}
	richest := &o.Ships[o.sides[o.side].richest]
	isRichest := b2i(richest == o.ship)
	victim, partner := [2]*Ship{o.ship, poorest}[isRichest], [2]*Ship{richest, poorest}[isRichest]
	wreck, theirs := victim.Coast(2), never
	ours, _ := o.voyage(richest, wreck)
	for _, enemy := range o.enemies[:o.count] {
		turns, _ := o.voyage(enemy, wreck)
		theirs = atMost(theirs, turns)
	}
	o.add(atPartner + isRichest*zones + o.view.zone(partner.Coast(1)-o.origin))
	o.add(atPartnerRum + int(poorest.Rum)/10)
	if victim.Rum <= sacrificeRum {
		o.add(atWreck + isRichest*7 + clamp(theirs-ours, -2, 4) + 2)
		o.add(atWreckTrip + atMost(ours-1, 7)*3 + b2i(victim.Rum > 20) + b2i(victim.Rum > EndDamage+2))
		o.addTrip(atToPartner, o.ship, partner.Coast(2))
		o.offer(shootSelf+isRichest, ours < theirs && ours <= 6 && theirs > 2 && richest.Rum < MaxRum-5 &&
			(isRichest == 0 || o.ship.InRange(victim.Centre)))
	}
}
