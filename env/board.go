package env

// Board is what a game may add for the gym: planes over the whole board, a full action set and a mirror.
// Its functions are given a seat, so they can show only what the player knows.
type Board struct {
	Width, Height int
	Hexagonal     bool // odd rows are shifted half a cell to the right
	Planes        []Plane
	// AppendMarks appends the cells of the planes that are not 0, each at most once.
	AppendMarks func(dst []Mark, seat Seat) []Mark
	// FullActions is a set from Encode, of which only the actions are used. It may be left out.
	FullActions FeatureSet

	// Reflect and Follow are for a game whose two players start on opposite sides. They may be nil.
	// Reflect makes the State of image, a clone of some seat, the mirror image of the seat's.
	Reflect func(seat, image Seat)
	// Follow makes the seat's answer the mirror image of the image's.
	Follow func(seat, image Seat)
}

// Plane has a value from 0 to 1 for each cell.
type Plane struct {
	Name string
	// Colour is 0xRRGGBB, or 0 to leave the plane out of pictures. Later planes cover earlier ones.
	Colour uint32
	// Label stands for the plane's name in a picture's legend. Planes may share one.
	Label string
	// Outline draws only the edge of a cell, which leaves what is on it in sight.
	Outline bool
	// Scale, if not 0, writes each value times Scale on its cell, as a whole number.
	Scale float32
}

// Mark is the value of one cell of one plane.
type Mark struct {
	Index uint32 // (plane*Height + y)*Width + x
	Value float32
}
