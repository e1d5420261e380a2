// Package grid has distances and paths on a board of square cells, where a step goes to a cell that shares a side.
package grid

// Cell is a cell's number in reading order: y*Width + x.
type Cell int32

// None stands for no cell.
const None Cell = -1

// Unreachable is the distance to a cell that no path leads to.
const Unreachable = 1 << 14

// Grid is a board of open and closed cells. It never changes, so the copies of a game can share one.
// It is for boards of up to a few thousand cells.
type Grid struct {
	Width, Height int
	cells         []cell
	distances     Field // between all pairs, after Survey
}

type cell struct {
	x, y       int16
	open       bool
	sides, way uint8   // the number of neighbours, and of open ones
	neighbours [4]Cell // the open ones first
}

// Field has a distance for each cell.
type Field []int16

// New returns the grid on which units can enter the cells that are open.
func New(width, height int, open func(Cell) bool) *Grid {
	g := &Grid{Width: width, Height: height, cells: make([]cell, width*height)}
	for y, c := 0, Cell(0); y < height; y++ {
		for x := 0; x < width; x, c = x+1, c+1 {
			here := &g.cells[c]
			here.x, here.y, here.open = int16(x), int16(y), open(c)
			if y > 0 {
				g.join(c, c-Cell(width))
			}
			if x > 0 {
				g.join(c, c-1)
			}
		}
	}
	return g
}

func (g *Grid) join(a, b Cell) {
	g.cells[a].meet(b, g.cells[b].open)
	g.cells[b].meet(a, g.cells[a].open)
}

func (c *cell) meet(neighbour Cell, open bool) {
	c.neighbours[c.sides] = neighbour
	if open {
		c.neighbours[c.sides], c.neighbours[c.way] = c.neighbours[c.way], neighbour
		c.way++
	}
	c.sides++
}

// Size is the number of cells.
func (g *Grid) Size() Cell { return Cell(len(g.cells)) }

// At returns the cell at x and y, or None if that is off the board.
func (g *Grid) At(x, y int) Cell {
	if x < 0 || x >= g.Width || y < 0 || y >= g.Height {
		return None
	}
	return Cell(y*g.Width + x)
}

// XY returns a cell's column and row.
func (g *Grid) XY(c Cell) (x, y int) { return int(g.cells[c].x), int(g.cells[c].y) }

// Open reports whether units can enter a cell.
func (g *Grid) Open(c Cell) bool { return g.cells[c].open }

// Neighbours lists the cells that share a side with one. The caller must not change the list.
func (g *Grid) Neighbours(c Cell) []Cell { return g.cells[c].neighbours[:g.cells[c].sides] }

// Exits lists the neighbours that are open.
func (g *Grid) Exits(c Cell) []Cell { return g.cells[c].neighbours[:g.cells[c].way] }

// Manhattan is the number of steps between two cells if nothing is in the way.
func (g *Grid) Manhattan(a, b Cell) int {
	return abs(int(g.cells[a].x-g.cells[b].x)) + abs(int(g.cells[a].y-g.cells[b].y))
}

func abs(n int) int {
	if n < 0 {
		return -n
	}
	return n
}
