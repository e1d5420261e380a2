package meanmax

import (
	"math/bits"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
	"github.com/broadside/broadside/env/plane"
)

// No input depends on which way the arena is turned, so the set needs no symmetries.
var (
	layout = features.Layout{Name: "meanmax/1", Units: 3, MaxCandidates: maxCandidates}

	looterAxis = features.Labels("reaper", "destroyer", "doof")
	playerAxis = features.Labels("own", "leader", "trailer")

	whichLooter  = layout.Flags("looter", looterAxis)
	whichLeague  = layout.Flags("league", features.Count(4))
	matchValues  = layout.Values("match", features.Labels("turn", "lead", "lead-on-trailer", "ending", "spilt", "on-wheels"))
	looterValues = layout.Values("looter", features.Labels("speed", "radius", "outward"))
	playerValues = layout.Values("player", playerAxis, features.Labels("score", "rage", "drinks", "wrecks", "first-to",
		"to-water", "reaper-speed", "reaper-radius", "reaper-tankers", "destroyer-tankers", "escort", "doof-speed"))

	// A candidate's inputs have weights of their own for each looter.
	whichMove = layout.Candidate.Flags("move", looterAxis, features.Labels("wait", "turn", "to-centre", "to-wreck",
		"to-tanker", "to-reaper", "to-destroyer", "cast-at-wreck", "cast-at-tanker", "cast-at-reaper", "cast-beside")).Most(1)
	whoseTarget = layout.Candidate.Flags("whose", looterAxis, playerAxis).Most(1)
	firstHit    = layout.Candidate.Flags("hits", looterAxis, features.Labels("nothing", "wall", "own-reaper",
		"own-destroyer", "own-doof", "reaper", "destroyer", "doof", "tanker")).Most(1)
	targetValues = layout.Candidate.Values("target", looterAxis, features.Labels("distance", "water", "head-start", "by-reaper"))
	pushValues   = layout.Candidate.Values("push", looterAxis, features.Labels("drinks", "wrecks", "tankers", "speed",
		"outward", "to-partner", "to-leader", "to-trailer"))
	skillValues = layout.Candidate.Values("covers", looterAxis, playerAxis)
)

// The lengths and speeds that an input of 1 stands for.
const (
	far  = 4000
	fast = 800
)

// fill sets a row of a group's values, which starts at a multiple of its length. Grenades
// and heaps of wrecks have no bound, so the values are held to the range that a network reads.
func fill(facts *env.Facts, group *features.Group, row int, values ...float64) {
	to := facts.Values[group.Start+row*len(values):]
	for i, value := range values {
		if value > env.MaxValue {
			value = env.MaxValue
		} else if value < -env.MaxValue {
			value = -env.MaxValue
		}
		to[i] = float32(value)
	}
}

// Observe describes the match, and then what each candidate would lead to.
func (Encoder) Observe(s *State, plan *env.Plan[Order], obs *env.Observation) {
	d := driver{s, plan.Player, s.Looter(plan.Player, Kind(plan.Key))}
	leader, trailer := s.Rivals(d.player)
	players := [Players]int{d.player, leader, trailer}
	d.describeMatch(&obs.Facts, players)
	if obs.ValueOnly {
		return
	}
	view := d.lookAround(players)
	d.eachMove(func(m move, index int) {
		order, useful := d.order(m, index)
		if !useful {
			return
		}
		facts := obs.Offer(index*int(moves) + int(m))
		whichMove.On(facts, plan.Key, int(m))
		if target := d.target(m, index); target != nil {
			d.describeTarget(facts, target, players)
		}
		if order.Skill {
			d.describeSkill(facts, order, players)
		} else {
			d.describePush(facts, order, &view)
		}
	})
}

func (d driver) describeMatch(facts *env.Facts, players [Players]int) {
	whichLooter.On(facts, int(d.looter.Kind))
	whichLeague.On(facts, d.League)
	own, leader, trailer := float64(d.Scores[players[0]]), float64(d.Scores[players[1]]), float64(d.Scores[players[2]])
	top := own
	if leader > own {
		top = leader
	}
	var firstTo [Players]float64 // the water in the wrecks that each reaper is nearest to
	for i := range d.Wrecks {
		first, _ := d.nearestLooter(Reaper, d.Wrecks[i].Pos, -1)
		firstTo[first] += float64(d.Wrecks[i].Water)
	}
	ending := 5 / (5 + float64((WinningScore-top)*(WinningScore-top)/10))
	fill(facts, matchValues, 0, float64(d.Turn)/MaxTurns, (own-leader)/20, (own-trailer)/20, ending,
		(firstTo[0]+firstTo[1]+firstTo[2])/20, waterNear(d.Tankers(), plane.Vec{})/5)
	fill(facts, looterValues, 0, d.looter.Vel.Len()/fast, d.looter.Pos.Len()/far, d.looter.Vel.Dot(d.looter.Pos.Unit())/fast)
	for place, player := range players {
		reaper := d.Looter(player, Reaper)
		at := reaper.At(1)
		var hunt, escort, doofSpeed float64
		if d.League > 0 {
			destroyer := d.Looter(player, Destroyer).At(1)
			hunt, escort = waterNear(d.Tankers(), destroyer), plane.Nearness(at, destroyer, near)
		}
		if d.League > 1 {
			doofSpeed = d.Looter(player, Doof).Vel.Len()
		}
		fill(facts, playerValues, place, float64(d.Scores[player])/WinningScore, float64(d.Rage[player])/150,
			d.DrinksAt(reaper.Pos), waterNear(d.Wrecks, at)/5, firstTo[player]/10, d.nearestWater(at).Dist(at)/far,
			reaper.Vel.Len()/fast, at.Len()/far, waterNear(d.Tankers(), at)/5, hunt/5, escort, doofSpeed/fast)
	}
}

// DrinksAt is the water that a reaper would get in a turn that it ended at a point.
func (s *State) DrinksAt(point plane.Vec) (water float64) {
	for i := range s.Wrecks {
		if s.Wrecks[i].Holds(point) && !s.Oiled(point, LooterRadius) {
			water++
		}
	}
	return water
}

// nearestLooter returns the player, but for one, whose looter of a kind is drifting nearest to a point.
func (s *State) nearestLooter(kind Kind, point plane.Vec, except int) (first int, distance float64) {
	distance = plane.Never
	for player := 0; player < Players; player++ {
		if own := s.Looter(player, kind).At(1).Dist(point); player != except && own < distance {
			first, distance = player, own
		}
	}
	return first, distance
}

func (d driver) describeTarget(facts *env.Facts, target *Piece, players [Players]int) {
	kind, at := int(d.looter.Kind), target.At(1)
	for place, player := range players {
		if target == d.Looter(player, Reaper) {
			whoseTarget.On(facts, kind, place)
		}
	}
	own := d.Looter(d.player, Reaper).At(1).Dist(at)
	_, rival := d.nearestLooter(Reaper, at, d.player)
	fill(facts, targetValues, kind, d.looter.At(1).Dist(at)/far, float64(target.Water)/5, (rival-own)/far, own/far)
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
	wrecks, tankers float64      // the water near the place that it would coast to
	toward          [4]plane.Vec // unit vectors: outward, to its partner, and to the rivals' reapers
	inReach         uint32       // a bit for each vehicle that some push might run into
}

// lookAhead is the time at which a push is judged, by how far its new velocity would carry the looter.
const lookAhead = 1.7

func (d driver) lookAround(players [Players]int) (view surroundings) {
	coast, next := d.looter.At(lookAhead), d.looter.At(1)
	view.wrecks, view.tankers, view.toward[0] = waterNear(d.Wrecks, coast), waterNear(d.Tankers(), coast), next.Unit()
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
	firstHit.On(facts, kind, d.firstHit(&after, view.inReach))
	later, share := after.At(lookAhead), force.Scale(1.0/MaxPower)
	fill(facts, pushValues, kind, d.DrinksAt(after.At(1)), (waterNear(d.Wrecks, later)-view.wrecks)*d.looter.Mass,
		(waterNear(d.Tankers(), later)-view.tankers)*d.looter.Mass, (after.Vel.Len()-d.looter.Vel.Len())*d.looter.Mass/MaxPower,
		share.Dot(view.toward[0]), share.Dot(view.toward[1]), share.Dot(view.toward[2]), share.Dot(view.toward[3]))
}

// firstHit is the place in the group "hits" of what the looter would run into this turn, if all others coasted.
func (d driver) firstHit(after *plane.Disc, inReach uint32) (place int) {
	soonest := 1.0
	if time := after.Leaves(ArenaRadius); time < soonest {
		place, soonest = 1, time
	}
	for ; inReach != 0; inReach &= inReach - 1 {
		i := bits.TrailingZeros32(inReach)
		other := &d.Vehicles[i]
		if time := after.Meets(&other.Disc); time < soonest {
			place, soonest = 5+int(other.Kind), time
			if i/d.Looters() == d.player {
				place -= 3
			}
		}
	}
	return place
}
