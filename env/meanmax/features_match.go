package meanmax

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

func (d driver) describeMatch(facts *env.Facts, players [Players]int, ripe *ripeness) {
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
		d.describePlayer(facts, place, player, firstTo[player], ripe)
	}
}

func (s *State) describePlayer(facts *env.Facts, place, player int, firstTo float64, ripe *ripeness) {
	reaper := s.Looter(player, Reaper)
	at := reaper.At(1)
	var hunt, escort, toTanker, doofSpeed, harried float64
	if s.League > 0 {
		destroyer, tankers := s.Looter(player, Destroyer).At(1), s.Tankers()
		hunt, escort = waterNear(tankers, destroyer), plane.Nearness(at, destroyer, near)
		for i := range tankers {
			if nearness := plane.Nearness(tankers[i].At(1), destroyer, near); nearness > toTanker {
				toTanker = nearness
			}
		}
	}
	if s.League > 1 {
		doofSpeed = s.Looter(player, Doof).Vel.Len()
	}
	for i, looters := 0, s.Looters(); i < Players*looters; i++ {
		if i < player*looters || i >= (player+1)*looters {
			harried += plane.Nearness(s.Vehicles[i].At(1), at, 2*LooterRadius)
		}
	}
	fill(facts, playerValues, place, float64(s.Scores[player])/WinningScore, float64(s.Rage[player])/150,
		s.DrinksAt(reaper.Pos), waterNear(s.Wrecks, at)/5, firstTo/10, s.nearestWater(at).Dist(at)/far,
		reaper.Vel.Len()/fast, at.Len()/far, waterNear(s.Tankers(), at)/5, hunt/5, escort, doofSpeed/fast,
		s.DrinksAt(at), s.closeWater(at)/3, s.closeWater(reaper.At(2.5))/3, s.prospects(ripe, at)/3, harried,
		truth(s.Rage[player] >= skillCost[Destroyer]), toTanker)
}

func truth(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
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

// closeWater is the water that a reaper could drink in the next few turns from a point. It falls off faster than waterNear.
func (s *State) closeWater(point plane.Vec) (sum float64) {
	for i := range s.Wrecks {
		wreck := &s.Wrecks[i]
		water, nearness := wreck.Water, plane.Nearness(wreck.Pos, point, near)
		if water > 4 {
			water = 4
		}
		if !s.Oiled(wreck.Pos, 0) {
			sum += float64(float64(water) * nearness * nearness)
		}
	}
	return sum
}

// ripeness is each tanker's water, weighted by how near a destroyer is to breaking it.
type ripeness [3 * Players]float64

func (s *State) ripeness() (ripe ripeness) {
	tankers := s.Tankers()
	for i := range tankers {
		at := tankers[i].At(1)
		first, _ := s.nearestLooter(Destroyer, at, -1)
		ripe[i] = float64(tankers[i].Water) * plane.Nearness(s.Looter(first, Destroyer).At(1), at, near)
	}
	return ripe
}

// prospects is the water that is about to be spilt near a point.
func (s *State) prospects(ripe *ripeness, point plane.Vec) (sum float64) {
	tankers := s.Tankers()
	for i := range tankers {
		sum += float64(ripe[i] * plane.Nearness(tankers[i].At(1), point, near))
	}
	return sum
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
