package meanmax

import (
	"math/bits"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

func (d driver) describeTarget(facts *env.Facts, target *Piece, players [Players]int) {
	kind, at := int(d.looter.Kind), target.At(1)
	for place, player := range players {
		if target == d.Looter(player, Reaper) {
			whoseTarget.On(facts, kind, place)
		}
	}
	own, start := d.headStart(at)
	fill(facts, targetValues, kind, d.looter.At(1).Dist(at)/far, float64(target.Water)/5, start, own)
}

// headStart returns how far the player's reaper is from a point, and how much farther the nearest rival's is.
func (d driver) headStart(point plane.Vec) (own, start float64) {
	own = d.Looter(d.player, Reaper).At(1).Dist(point)
	_, rival := d.nearestLooter(Reaper, point, d.player)
	return own / far, (rival - own) / far
}

// describeSkill gives a value for each reaper that the effect covers, which is higher if it is drinking.
func (d driver) describeSkill(facts *env.Facts, order Order, players [Players]int) {
	var stakes [Players]float64
	for place, player := range players {
		if reaper := d.Looter(player, Reaper); reaper.Pos.Dist(order.Target) <= EffectRadius+LooterRadius {
			stakes[place] = 0.5 + d.DrinksAt(reaper.Pos)
		}
	}
	fill(facts, skillValues, int(d.looter.Kind), stakes[:]...)
}

// surroundings is what all of a looter's pushes are measured against.
type surroundings struct {
	wrecks, tankers  float64 // the water near the place that it would coast to
	close, prospects float64
	ripe             *ripeness
	leader           int
	toward           [4]plane.Vec // unit vectors: outward, to its partner, and to the rivals' reapers
	inReach          uint32       // a bit for each vehicle that some push might run into
}

// lookAhead is the time at which a push is judged, by how far its new velocity would carry the looter.
const lookAhead = 1.7

func (d driver) lookAround(players [Players]int, ripe *ripeness) (view surroundings) {
	coast, next := d.looter.At(lookAhead), d.looter.At(1)
	view.wrecks, view.tankers, view.toward[0] = waterNear(d.Wrecks, coast), waterNear(d.Tankers(), coast), next.Unit()
	view.close, view.prospects = d.closeWater(coast), d.prospects(ripe, coast)
	view.ripe, view.leader = ripe, players[1]
	for place, player := range players {
		other := d.Looter(player, Reaper)
		if other == d.looter {
			other = d.Looter(player, Kind(d.Looters()/2)) // its destroyer, or in league 0 itself
		}
		if way := other.At(1).Sub(next); other != d.looter {
			view.toward[1+place] = way.Unit()
		}
	}
	widened := d.looter.Disc
	widened.Radius += MaxPower/d.looter.Mass + 1
	for i := range d.Vehicles {
		if other := &d.Vehicles[i]; other != d.looter && widened.Meets(&other.Disc) < 1 {
			view.inReach |= 1 << i
		}
	}
	return view
}

func (d driver) describePush(facts *env.Facts, order Order, view *surroundings) {
	kind, force, after := int(d.looter.Kind), order.force(), d.looter.Disc
	after.Vel = after.Vel.Add(force.Scale(1 / d.looter.Mass))
	d.describeHit(facts, &after, view)
	later, share, mass := after.At(lookAhead), force.Scale(1.0/MaxPower), d.looter.Mass
	var drinks, close, prospects float64
	if d.looter.Kind == Reaper {
		drinks = d.DrinksAt(after.At(1))
		close, prospects = d.closeWater(later)-view.close, d.prospects(view.ripe, later)-view.prospects
	}
	fill(facts, pushValues, kind, drinks, (waterNear(d.Wrecks, later)-view.wrecks)*mass,
		(waterNear(d.Tankers(), later)-view.tankers)*mass, (after.Vel.Len()-d.looter.Vel.Len())*mass/MaxPower,
		share.Dot(view.toward[0]), share.Dot(view.toward[1]), share.Dot(view.toward[2]), share.Dot(view.toward[3]),
		close/2, prospects)
}

// describeHit says what the looter would run into this turn if all others coasted, and what is at stake there.
func (d driver) describeHit(facts *env.Facts, after *plane.Disc, view *surroundings) {
	const nothing, wall, ownLooter, otherVehicle = 0, 1, 2, 5 // places in the group "hits"
	kind, place, hit, soonest := int(d.looter.Kind), nothing, -1, 1.0
	if time := after.Leaves(ArenaRadius); time < soonest {
		place, soonest = wall, time
	}
	for inReach := view.inReach; inReach != 0; inReach &= inReach - 1 {
		i := bits.TrailingZeros32(inReach)
		if time := after.Meets(&d.Vehicles[i].Disc); time < soonest {
			hit, soonest = i, time
		}
	}
	if hit < 0 {
		firstHit.On(facts, kind, place)
		return
	}
	other, owner := &d.Vehicles[hit], hit/d.Looters()
	place = otherVehicle
	if owner == d.player {
		place = ownLooter
	}
	firstHit.On(facts, kind, place+int(other.Kind))
	if other.Kind == Tanker {
		_, start := d.headStart(other.At(soonest))
		fill(facts, hitValues, kind, float64(other.Water)/5, start*float64(other.Water)/3, 0, 0)
	} else if other.Kind == Reaper && owner != d.player {
		fill(facts, hitValues, kind, 0, 0, d.DrinksAt(other.At(1)), truth(owner == view.leader))
	}
}
