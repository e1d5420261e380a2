package plane

import "math"

// Never is the time of a collision that does not happen.
const Never = math.MaxFloat64

// Disc is a round body that moves in a straight line, by Vel in each unit of time.
type Disc struct {
	Pos, Vel Vec
	Radius   float64
}

// At is where the disc's centre will be after a time.
func (d *Disc) At(time float64) Vec { return d.Pos.Add(d.Vel.Scale(time)) }

// Meets returns the time at which two discs first touch, or Never. If they touch now
// it is 0, even if they are moving apart. The arithmetic is that of CodinGame's referees.
func (d *Disc) Meets(other *Disc) float64 {
	apart, closing, reach := d.Pos.Sub(other.Pos), d.Vel.Sub(other.Vel), d.Radius+other.Radius
	if apart.Len() <= reach {
		return 0
	}
	if apart.Dot(closing) >= 0 {
		return Never
	}
	return crossing(apart, closing, reach, -1)
}

// Leaves returns the time at which a disc touches a round wall about the origin from inside, or Never.
// If it touches now that is 0, whichever way it is moving.
func (d *Disc) Leaves(wall float64) float64 {
	if d.Pos.Len()+d.Radius >= wall {
		return 0
	}
	return crossing(d.Pos, d.Vel, wall-d.Radius, 1)
}

// crossing is the time at which a moving point enters (side -1) or leaves (side 1) a circle about the origin.
func crossing(pos, vel Vec, radius, side float64) float64 {
	a, b, c := vel.Square(), 2*pos.Dot(vel), pos.Square()-float64(radius*radius)
	discriminant := float64(b*b) - float64(4*a*c)
	if a == 0 || discriminant < 0 || discriminant == 0 && side > 0 {
		return Never
	}
	if time := (side*math.Sqrt(discriminant) - b) / (2 * a); time > 0 {
		return time
	}
	return Never
}
