package grid

// Spread returns the distance of each cell from the nearest source. It is 0 on
// the sources, whether or not they are open, and spreads onto open cells only.
func (g *Grid) Spread(sources ...Cell) Field {
	field := make(Field, len(g.cells))
	g.spread(field, make([]Cell, len(sources)+len(g.cells)), sources...)
	return field
}

// spread is a breadth-first search. The queue must have room for the sources and every cell.
func (g *Grid) spread(field Field, queue []Cell, sources ...Cell) {
	for i := range field {
		field[i] = Unreachable
	}
	for _, source := range sources {
		field[source] = 0
	}
	for i, end := 0, copy(queue, sources); i < end; i++ {
		saving := Unreachable - field[queue[i]] - 1
		for _, next := range g.Exits(queue[i]) {
			fresh := field[next] / Unreachable // 1 or 0, which is twice as fast as a branch
			field[next] -= fresh * saving
			queue[end] = next
			end += int(fresh)
		}
	}
}

// Survey works out the distances between all cells, which the methods below need. Call it before the grid is shared.
func (g *Grid) Survey() {
	g.distances = make(Field, len(g.cells)*len(g.cells))
	queue := make([]Cell, 1+len(g.cells))
	for c := Cell(0); c < g.Size(); c++ {
		g.spread(g.From(c), queue, c)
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
