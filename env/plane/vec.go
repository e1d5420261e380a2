// Package plane is for games on a continuous plane. It has vectors, the times at which moving
// discs collide, and ways to turn the plane into a few candidates that a network can score.
//
// Go may fuse a multiplication with an addition, and then rounds once where a referee in Java rounds twice.
// Every product here is wrapped in float64(), which forbids that, so arm64 gives the same bits as amd64.
package plane

import "math"

// Vec is a point, or a vector.
type Vec struct{ X, Y float64 }

// Polar is the vector with an angle in radians and a length. Its last bit may depend on the machine.
func Polar(angle, length float64) Vec { return Vec{math.Cos(angle), math.Sin(angle)}.Scale(length) }

// Add is a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub is a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Scale is a times k.
func (a Vec) Scale(k float64) Vec { return Vec{float64(a.X * k), float64(a.Y * k)} }

// Dot is the dot product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Square is the square of the length.
func (a Vec) Square() float64 { return float64(a.X*a.X) + float64(a.Y*a.Y) }

// Len is the length. It rounds as Java's sqrt(x*x + y*y) does, which math.Hypot does not.
func (a Vec) Len() float64 { return math.Sqrt(a.Square()) }

// Dist is the distance between two points.
func (a Vec) Dist(b Vec) float64 { return a.Sub(b).Len() }

// Unit has a's direction and a length of 1. For the zero vector it points along the x axis.
func (a Vec) Unit() Vec {
	length := a.Len()
	if length == 0 {
		return Vec{X: 1}
	}
	return a.Scale(1 / length)
}

// Limit is a, shortened if it is longer than most.
func (a Vec) Limit(most float64) Vec {
	if length := a.Len(); length > most {
		return a.Scale(most / length)
	}
	return a
}

// Rotate turns a by the angle of a unit vector.
func (a Vec) Rotate(by Vec) Vec { return by.Scale(a.X).Add(Vec{-by.Y, by.X}.Scale(a.Y)) }

// Along is a as it looks to one who faces along a unit vector: X is ahead, and Y is to the side.
// It undoes Rotate. A network that is shown such vectors need not learn each direction apart.
func (a Vec) Along(facing Vec) Vec { return a.Rotate(Vec{facing.X, -facing.Y}) }

// Round rounds to whole numbers, with halves going away from zero. It never gives -0.
func (a Vec) Round() Vec { return Vec{round(a.X), round(a.Y)} }

// round is math.Round below 2⁶³, at a third of the cost. Adding a whole half would carry the number just under it up to 1.
func round(z float64) float64 { return float64(int64(z + math.Copysign(0.49999999999999994, z))) }
