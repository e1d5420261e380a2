package caribbean

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// Encoder3 is the feature set caribbean/3. It adds to caribbean/2 the exact position of a close
// fight, the other ships' part in it, and a forecast of the race for the last barrels.
type Encoder3 struct{ Encoder2 }

// Observe gives the ship's features and legal actions.
func (*Encoder3) Observe(m *Match, plan *env.Plan[ShipOrder], obs *env.Observation) {
	var o observer
	o.observe(m, slotOf(plan))
	if o.count > 0 {
		o.addDuel()
		o.addOthers()
		o.addLaterBarrels()
	}
	o.write(obs)
}

// portPlace numbers the places that are not to starboard.
var portPlace = func() (table [256]uint8) {
	count := uint8(0)
	for place := range table {
		table[place] = count
		count += uint8(b2i(!toStarboard[place]))
	}
	return table
}()

func (o *observer) addDuel() {
	foe, place := o.enemies[0], o.view.place(o.offsets[0])
	o.addIf(place < within4, atDuel+o.bearing(foe)*portPlaces+int(portPlace[place]))
	o.add(atFoeMiddle + o.frameOf(foe).zone(hex.At(hex.Width/2, hex.Height/2)-foe.Coast(1)))
}

// addOthers shows the allies as the nearest enemy sees them, and this ship as the second nearest does.
func (o *observer) addOthers() {
	const withinSeven = 3 * 6 // zones
	foe, second := o.enemies[0], o.enemies[1]
	for i, fleet := 0, o.Fleet(o.side); i < FleetSize; i++ {
		if ally := &fleet[i]; ally.Afloat && ally != o.ship {
			zone := o.frameOf(foe).zone(ally.Coast(1) - foe.Coast(1))
			o.addIf(zone < withinSeven, atCrossfire+b2i(ally.CannonCooldown <= 1)*zones+zone)
			o.addIf(hex.Distance(ally.Coast(1), o.origin) <= 4, atAllyCourse+o.bearing(ally))
		}
	}
	if o.count > 1 && hex.Distance(o.offsets[1], 0) <= 8 {
		o.add(atSecondView + o.frameOf(second).spot(o.ship.Bow()-second.Coast(2)))
		o.add(atSecondCourse + b2i(o.slots[1] == o.sides[1-o.side].richest)*bearings + o.bearing(second))
	}
}

func (o *observer) addLaterBarrels() {
	if o.left == 0 {
		return
	}
	nearest := &o.ships[o.slot].nearest
	if turns := nearest[1] >> 6; turns < never {
		margin := int(o.soonest[nearest[1]&63][1-o.side]) - turns
		o.add(atSecondRace + (clamp(margin, -3, 3)+3)*3 + atMost((turns-nearest[0]>>6)/2, 2))
	}
	if o.barrelCount > forecastBarrels {
		o.add(atClaims + clamp((o.sides[o.side].claims-o.sides[1-o.side].claims)/10, -6, 6) + 6)
	} else {
		o.addForecast()
	}
}

func (o *observer) addForecast() {
	f := &o.forecast
	if !f.made {
		f.make(o.State, o.survey)
	}
	ours, theirs := f.lastDrink[o.side], f.lastDrink[1-o.side]
	o.add(atForecast + leadBucket(f.lasts[o.side]-f.lasts[1-o.side]))
	o.add(atLastDrink + atMost(atLeast(ours, theirs)/4, 3)*11 + clamp(ours-theirs, -5, 5) + 5)
	switch first := f.first[o.slot]; first {
	case noBarrel:
		o.add(atOwnBarrel + zones)
	case o.ships[o.slot].nearest[0] & 63: // other features show the way to that one
		o.add(atOwnBarrel + zones + 1)
	default:
		cell := o.Barrels()[first].Cell
		o.add(atOwnBarrel + o.view.zone(cell-o.origin))
		o.addTrip(atToOwn, o.ship, cell)
	}
}
