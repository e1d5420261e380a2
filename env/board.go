package env

// Board is what a Seat may add for the gym: planes over the whole board, a
// full action set and a text picture. Being on the Seat, it can show only what
// the player knows.
type Board interface {
	// Layout is the same for every seat of a game, even one that has read nothing.
	Layout() Layout
	// AppendMarks appends the cells of the planes that are not 0, each at most once.
	AppendMarks(dst []Mark) []Mark
	// LegalFull sets bit a%64 of legal[a/64] for each action a of the full set
	// that an active unit may take. There is always one.
	LegalFull(unit int, legal []uint64)
	// ChooseFull sets an active unit's action for this turn, from the full set.
	ChooseFull(unit, action int)
	// AppendPicture appends the position as lines of text.
	AppendPicture(dst []byte) []byte
}

// Layout describes a Board.
type Layout struct {
	Width, Height int
	Hexagonal     bool // odd rows are shifted half a cell to the right
	Planes        []Plane
	Actions       []string // the full set
}

// Plane has a value from 0 to 1 for each cell.
type Plane struct {
	Name string
	// Colour is 0xRRGGBB, or 0 to leave the plane out of pictures. Later planes cover earlier ones.
	Colour uint32
}

// Mark is the value of one cell of one plane.
type Mark struct {
	Index uint32 // (plane*Height + y)*Width + x
	Value float32
}
