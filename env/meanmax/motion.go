package meanmax

import (
	"math/bits"

	"github.com/broadside/broadside/env/plane"
)

// The arithmetic here is the referee's, operation for operation. Regrouping any of it changes some games.

const (
	epsilon    = 0.00001
	minImpulse = 30
	// maxCollisions keeps a made-up position from hanging a bot. The most seen in a real turn is 51.
	maxCollisions = 10_000
)

// push accelerates a vehicle toward a point, or away from it if the power is negative.
func (p *Piece) push(to plane.Vec, power float64) {
	way := to.Sub(p.Pos)
	if distance := way.Len(); distance > epsilon {
		p.Vel = p.Vel.Add(way.Scale(power / p.Mass / distance))
	}
}

// slide moves a vehicle toward a point, or away from it if the length is negative.
func (p *Piece) slide(to plane.Vec, length float64) {
	way := to.Sub(p.Pos)
	if distance := way.Len(); distance >= epsilon {
		p.Pos = p.Pos.Add(way.Scale(length / distance))
	}
}

// move plays out a turn's motion, and appends the suppliers of the tankers that break, in the order that they do.
func (s *State) move(lost []int) []int {
	var crowd plane.Crowd
	for i := range s.Vehicles {
		v, wall := &s.Vehicles[i], float64(ArenaRadius)
		if v.Kind == Tanker {
			wall = plane.Never
		}
		crowd.Add(&v.Disc, wall, 1)
	}
	var broken uint32 // these stay in the list until the end, so that the others keep their numbers
	now := 0.0
	for count := 0; count < maxCollisions; count++ {
		i, j, time := crowd.Next()
		if time+now > 1 {
			break
		}
		crowd.Advance(time)
		now += time
		a := &s.Vehicles[i]
		if j == plane.Wall {
			a.bounceOffWall()
			crowd.Update(i, 1-now)
		} else if b := &s.Vehicles[j]; a.Kind == Destroyer && b.Kind == Tanker && b.Mass < tarMass {
			s.wreck(b)
			crowd.Remove(j)
			lost, broken = append(lost, b.supplier), broken|1<<j
		} else {
			a.bounce(b)
			crowd.Update(i, 1-now)
			crowd.Update(j, 1-now)
		}
	}
	crowd.Advance(1 - now)
	for broken != 0 {
		last := bits.Len32(broken) - 1
		s.Vehicles, broken = remove(s.Vehicles, last), broken^1<<last
	}
	return lost
}

// wreck leaves a broken tanker's water on the ground, unless it is outside the arena.
func (s *State) wreck(tanker *Piece) {
	if tanker.Pos.Len() < ArenaRadius {
		wreck := s.create(Wreck, tanker.Pos.Round(), tanker.Radius)
		wreck.Water = tanker.Water
		s.Wrecks = append(s.Wrecks, wreck)
	}
}

// bounce stops two vehicles from closing, pushes them apart, and slides them clear of each other.
func (p *Piece) bounce(other *Piece) {
	apart := p.Pos.Sub(other.Pos)
	inertia := (p.Mass + other.Mass) / (p.Mass * other.Mass)
	impulse := apart.Scale(apart.Dot(p.Vel.Sub(other.Vel)) / (apart.Square() * inertia))
	back := rebound(impulse)
	p.Vel = p.Vel.Sub(impulse.Scale(1 / p.Mass)).Sub(back.Scale(1 / p.Mass))
	other.Vel = other.Vel.Add(impulse.Scale(1 / other.Mass)).Add(back.Scale(1 / other.Mass))
	if gap := (apart.Len() - p.Radius - other.Radius) / 2; gap <= 0 {
		p.slide(other.Pos, gap-epsilon)
		other.slide(p.Pos, gap-epsilon)
	}
}

func (p *Piece) bounceOffWall() {
	inertia := 1 / p.Mass
	impulse := p.Pos.Scale(p.Pos.Dot(p.Vel) / (p.Pos.Square() * inertia))
	p.Vel = p.Vel.Sub(impulse.Scale(inertia)).Sub(rebound(impulse).Scale(inertia))
	if overlap := p.Pos.Len() + p.Radius - ArenaRadius; overlap >= 0 {
		p.slide(plane.Vec{}, overlap+epsilon)
	}
}

// rebound is the second impulse of a collision: half of the first, but at least minImpulse.
func rebound(impulse plane.Vec) plane.Vec {
	half := impulse.Scale(0.5)
	if size := half.Len(); size > epsilon && size < minImpulse {
		return half.Scale(minImpulse / size)
	}
	return half
}
