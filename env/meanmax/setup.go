package meanmax

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

const (
	scheduleLength = 500
	spawnRadius    = 8000
	// thirdOfTurn is 2π/3 as Java rounds it. Go's constant arithmetic is exact, and gives the next number up.
	thirdOfTurn = 2.0943951023931953
)

// Reset deals the game that the arena deals for a seed.
func (s *State) Reset(setup env.Setup) error {
	s.clear()
	s.League = setup.League
	dice := env.NewJavaRand(setup.Seed)
	tankers := 1 + dice.Intn(3)
	s.schedules = [Players]env.JavaRand{dice, dice, dice}
	for i := 0; i < scheduleLength; i++ {
		drawTanker(&dice)
	}
	for i := 0; i < Players*s.Looters(); i++ {
		looter := s.create(Kind(i%s.Looters()), plane.Vec{}, LooterRadius)
		looter.Mass = masses[looter.Kind]
		s.Vehicles = append(s.Vehicles, looter)
	}
	for !s.placeLooters(&dice) {
		for i := range s.Vehicles {
			s.Vehicles[i].Pos = plane.Vec{}
		}
	}
	for i := 0; i < Players*tankers; i++ {
		s.spawn(i % Players)
	}
	s.settle()
	return nil
}

func drawTanker(dice *env.JavaRand) (capacity int, bearing float64) {
	return 4 + dice.Intn(6), dice.Float64()
}

// placeLooters fails if a looter lands on another, even on one that still waits at the origin.
func (s *State) placeLooters(dice *env.JavaRand) bool {
	for kind := Reaper; int(kind) < s.Looters(); kind++ {
		distance, bearing := dice.Float64()*(ArenaRadius-LooterRadius), dice.Float64()
		for player := 0; player < Players; player++ {
			looter := s.Looter(player, kind)
			looter.Pos = plane.Polar((float64(player)+bearing)*thirdOfTurn, distance)
			if s.crowded(looter) {
				return false
			}
		}
	}
	return true
}

func (s *State) crowded(vehicle *Piece) bool {
	for i := range s.Vehicles {
		if other := &s.Vehicles[i]; other.ID != vehicle.ID && other.covers(vehicle) {
			return true
		}
	}
	return false
}

// spawn adds a player's next tanker, in that player's third of the circle. League 0 has a wreck instead.
func (s *State) spawn(player int) {
	capacity, bearing := drawTanker(&s.schedules[player])
	direction := plane.Polar((float64(player)+bearing)*math.Pi*2/3, 1)
	p := s.create(Tanker, plane.Vec{}, float64(400+50*capacity))
	p.supplier = player
	if s.League == 0 {
		p.Kind, p.Pos, p.Water = Wreck, direction.Scale(TownRadius), capacity
		s.Wrecks = append(s.Wrecks, p)
		return
	}
	p.Capacity, p.Mass = capacity, masses[Tanker]
	p.fill()
	for distance := spawnRadius + p.Radius; ; distance += 600 {
		p.Pos = direction.Scale(distance)
		if !s.crowded(&p) {
			break
		}
	}
	p.push(plane.Vec{}, 2000)
	s.Vehicles = append(s.Vehicles, p)
}

// Guess takes each tanker to be from the third of the circle that it is in. It leaves the tankers to come for Step
// to draw, so a search can tell that the present position is the same in every guess.
func (s *State) Guess(int, *env.Rand) {
	s.unscheduled = true
	for _, list := range [...][]Piece{s.Vehicles, s.Wrecks, s.Effects} {
		for i := range list {
			p := &list[i]
			p.supplier = third(p.Pos)
			if p.ID >= s.nextID {
				s.nextID = p.ID + 1
			}
		}
	}
}

// third returns the player whose tankers come from the direction of a point.
func third(point plane.Vec) int {
	switch {
	case math.Abs(point.Y) < -point.X*math.Sqrt(3):
		return 1
	case point.Y < 0:
		return 2
	}
	return 0
}
