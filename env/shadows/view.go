// Package shadows is Shadows of the Knight, episode 1: one player jumps from
// window to window of a building, told each turn in which direction a bomb lies.
//
// View is what the player knows, and State adds the bomb.
package shadows

// Limits from the rules.
const (
	MaxSide  = 10000
	MaxJumps = 100
)

// Point is a window, counted from the top left. As a direction, its X and Y are -1, 0 or 1.
type Point struct{ X, Y int }

// Box is a rectangle of windows that includes both corners.
type Box struct{ Min, Max Point }

// Width is the number of columns.
func (b Box) Width() int { return b.Max.X - b.Min.X + 1 }

// Height is the number of rows.
func (b Box) Height() int { return b.Max.Y - b.Min.Y + 1 }

// Has reports whether p is in the box.
func (b Box) Has(p Point) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// View is everything that the player knows.
type View struct {
	Building  Box
	Box       Box // the windows that can still hide the bomb
	Position  Point
	JumpsLeft int
}

// Found reports whether the player stands on the bomb.
func (v *View) Found() bool { return v.Box == Box{v.Position, v.Position} }

// narrow shrinks the box to the windows that lie in a direction from the player.
func (v *View) narrow(direction Point) {
	narrowAxis(&v.Box.Min.X, &v.Box.Max.X, v.Position.X, direction.X)
	narrowAxis(&v.Box.Min.Y, &v.Box.Max.Y, v.Position.Y, direction.Y)
}

func narrowAxis(lo, hi *int, at, direction int) {
	if direction >= 0 && *lo < at+direction {
		*lo = at + direction
	}
	if direction <= 0 && *hi > at+direction {
		*hi = at + direction
	}
}

// directionWords is indexed by a direction's Y+1, then its X+1.
var directionWords = [3][3]string{{"UL", "U", "UR"}, {"L", "", "R"}, {"DL", "D", "DR"}}

// toward returns the direction in which another window lies.
func (p Point) toward(q Point) Point { return Point{sign(q.X - p.X), sign(q.Y - p.Y)} }

func sign(n int) int { return clamp(n, -1, 1) }

func clamp(n, lo, hi int) int {
	if n < lo {
		return lo
	}
	if n > hi {
		return hi
	}
	return n
}
