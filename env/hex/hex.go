// Package hex is the geometry of a 23 by 21 board of hexagons whose odd rows
// are shifted half a cell to the right.
package hex

// The size of the board.
const (
	Width  = 23
	Height = 21
)

// Cell is a position on or near the board. It packs axial coordinates as
// 64*row + column, so a step is an addition, and the difference of two cells
// is an offset that means the same everywhere.
type Cell int16

// None is a cell that is not on the board.
const None Cell = 0

// Sizes of tables indexed by Cell.Index and by Cell.OffsetIndex.
const (
	Cells   = 2048
	Offsets = 4096
)

// Margins keep cells a few steps off the board inside the tables.
const (
	marginRows    = 5
	marginColumns = 24
)

// Heading is one of six directions, anticlockwise from 0, east.
type Heading uint8

var (
	steps     = [8]Cell{1, -63, -64, -1, 63, 64}
	board     = boardCells()
	distances = offsetLengths()
	room      = roomAhead()
)

// At returns the cell in column x and row y, which may be up to 5 cells off the board.
func At(x, y int) Cell { return Cell((y+marginRows)<<6 + x - y>>1 + marginColumns) }

// Inside reports whether column x and row y are on the board.
func Inside(x, y int) bool { return x >= 0 && x < Width && y >= 0 && y < Height }

// XY returns the cell's column and row.
func (c Cell) XY() (x, y int) {
	y = int(c>>6) - marginRows
	return int(c&63) - marginColumns + y>>1, y
}

// Index is the cell's place in a table of size Cells.
func (c Cell) Index() int { return int(c) & (Cells - 1) }

// OffsetIndex is the place of a difference of cells in a table of size Offsets.
func (c Cell) OffsetIndex() int { return int(c) & (Offsets - 1) }

// OnBoard reports whether the cell is on the board.
func (c Cell) OnBoard() bool { return board.Has(c) }

// Room is the number of steps from c along h that stay on the board.
func (c Cell) Room(h Heading) int { return int(room[c.Index()][h&7]) }

// Distance is the number of steps between two cells.
func Distance(a, b Cell) int { return int(distances[(a - b).OffsetIndex()]) }

// Step is the offset of one step along the heading.
func (h Heading) Step() Cell { return steps[h&7] }

// Turn returns the heading n sixths of a turn anticlockwise, for n from -6 up.
func (h Heading) Turn(n int) Heading { return Heading(uint(int(h)+n+6) % 6) }

// Offset returns the difference of two cells that are dq and dr apart in axial coordinates.
func Offset(dq, dr int) Cell { return Cell(dr<<6 + dq) }

// EachOffset calls visit with the axial coordinates of every offset between cells on or near the board.
func EachOffset(visit func(dq, dr int)) {
	for dr := -30; dr <= 30; dr++ {
		for dx := -31; dx <= 31; dx++ {
			visit(dx-dr>>1, dr)
		}
	}
}

// Length is the number of steps in an offset given in axial coordinates.
func Length(dq, dr int) int { return (abs(dq) + abs(dr) + abs(dq+dr)) / 2 }

func abs(n int) int {
	if n < 0 {
		return -n
	}
	return n
}

func boardCells() (s Set) {
	for i := 0; i < Width*Height; i++ {
		s.Add(At(i%Width, i/Width))
	}
	return s
}

func offsetLengths() (table [Offsets]uint8) {
	EachOffset(func(dq, dr int) { table[Offset(dq, dr).OffsetIndex()] = uint8(Length(dq, dr)) })
	return table
}

func roomAhead() (table [Cells][8]uint8) {
	for c := range table {
		for h, step := range steps[:6] {
			for next := Cell(c) + step; next.OnBoard(); next += step {
				table[c][h]++
			}
		}
	}
	return table
}
