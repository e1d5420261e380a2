package env

// Legend is what a Board may add to say how pictures draw its planes.
// Without it, each plane that has a colour fills its cells and goes by its name.
type Legend interface {
	PlaneStyle(plane int) PlaneStyle
}

// PlaneStyle says how pictures draw one plane.
type PlaneStyle struct {
	// Label stands for the plane's name in the legend. Planes may share one.
	Label string
	// Outline draws only the edge of a cell, which leaves what is on it in sight.
	Outline bool
	// Scale, if not 0, writes each value times Scale on its cell, as a whole number.
	Scale float32
}
