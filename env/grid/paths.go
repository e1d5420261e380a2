package grid

import "math/bits"

// Spread returns the distance of each cell from the nearest source. It is 0 on
// the sources, whether or not they are open, and spreads onto open cells only.
func (g *Grid) Spread(sources ...Cell) Field {
	field, queue := unreached(len(g.cells)), append(make([]Cell, 0, len(sources)+len(g.cells)), sources...)
	for _, source := range sources {
		field[source] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range g.Exits(queue[i]) {
			if field[next] == Unreachable {
				field[next], queue = field[queue[i]]+1, append(queue, next)
			}
		}
	}
	return field
}

func unreached(size int) Field {
	field := make(Field, size)
	for i := range field {
		field[i] = Unreachable
	}
	return field
}

// Survey works out the distances between all cells, which the methods below need. Call it before the grid is shared.
func (g *Grid) Survey() {
	g.distances = unreached(len(g.cells) * len(g.cells))
	for first := 0; first < len(g.cells); first += 64 {
		g.surveyFrom(first)
	}
}

// surveyFrom is a breadth-first search from 64 cells at once.
// Bit i of a cell's word stands for the source first+i.
func (g *Grid) surveyFrom(first int) {
	size := len(g.cells)
	seen, arriving, next := make([]uint64, size), make([]uint64, size), make([]uint64, size)
	for i := 0; i < 64 && first+i < size; i++ {
		arriving[first+i] = 1 << i
	}
	for distance, spreading := int16(0), true; spreading; distance++ {
		spreading = false
		for c, sources := range arriving {
			sources &^= seen[c]
			if sources == 0 {
				continue
			}
			seen[c], spreading = seen[c]|sources, true
			for _, exit := range g.Exits(Cell(c)) {
				next[exit] |= sources
			}
			for ; sources != 0; sources &= sources - 1 { // clears the lowest bit that is set
				g.distances[(first+bits.TrailingZeros64(sources))*size+c] = distance
			}
		}
		arriving, next = next, arriving // what is left in next has all been seen
	}
}

// From is Spread from one cell, looked up. The caller must not change it.
func (g *Grid) From(c Cell) Field { return g.distances[int(c)*len(g.cells):][:len(g.cells)] }

// Distance is the number of steps on the shortest path, or Unreachable. A path may start on a closed cell, but not end on one.
func (g *Grid) Distance(from, to Cell) int { return int(g.distances[int(from)*len(g.cells)+int(to)]) }

// AppendWithin appends the cells at a distance of at most steps, by x and then by y. They include from itself.
func (g *Grid) AppendWithin(dst []Cell, from Cell, steps int) []Cell {
	x0, y0 := g.XY(from)
	field := g.From(from)
	if steps >= Unreachable {
		steps = Unreachable - 1
	}
	left, right := span(x0, steps, g.Width)
	for x := left; x < right; x++ {
		top, bottom := span(y0, steps-abs(x-x0), g.Height)
		for c := top*g.Width + x; c < bottom*g.Width; c += g.Width {
			if int(field[c]) <= steps {
				dst = append(dst, Cell(c))
			}
		}
	}
	return dst
}

// span is the half-open range of the numbers from 0 to size that are within radius of centre.
func span(centre, radius, size int) (first, end int) {
	if centre > radius {
		first = centre - radius
	}
	if centre+radius < size {
		return first, centre + radius + 1
	}
	return first, size
}

// Toward returns the cell within some steps that is the least costly on the way to an open goal. A cell costs its
// distance from the goal plus its toll, by which a caller keeps units apart. The first of equals is taken.
func (g *Grid) Toward(from, goal Cell, steps int, toll func(Cell) float32) Cell {
	var room [64]Cell
	best, least, field := None, float32(0), g.From(goal)
	for _, c := range g.AppendWithin(room[:0], from, steps) {
		cost := float32(field[c]) + toll(c)
		if best == None || cost < least {
			best, least = c, cost
		}
	}
	return best
}
