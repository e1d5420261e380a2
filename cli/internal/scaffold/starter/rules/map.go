package rules

// Far is more than any distance on the map.
const Far = Width + Height

// Point is a cell.
type Point struct{ X, Y int }

func abs(n int) int {
	if n < 0 {
		return -n
	}
	return n
}

// OnMap reports whether there is such a cell.
func (p Point) OnMap() bool { return p.X >= 0 && p.X < Width && p.Y >= 0 && p.Y < Height }

// Distance is the number of steps to another cell.
func (p Point) Distance(q Point) int { return abs(p.X-q.X) + abs(p.Y-q.Y) }

// Home is the nearest cell of a player's own edge.
func (p Point) Home(player int) Point { return Point{player * (Width - 1), p.Y} }

// Toward is the next cell on the way to another.
func (p Point) Toward(q Point) Point {
	if p.X != q.X {
		p.X += (q.X - p.X) / abs(q.X-p.X)
	} else if p.Y != q.Y {
		p.Y += (q.Y - p.Y) / abs(q.Y-p.Y)
	}
	return p
}

// Sees reports whether a cell is in sight of a player's miners.
func (s *State) Sees(player int, cell Point) bool {
	for _, miner := range s.Team(player) {
		if miner.At.Distance(cell) <= Sight {
			return true
		}
	}
	return false
}

// Enemies returns how far a cell is from the nearest enemy in sight with empty hands, and with gems.
func (s *State) Enemies(player int, cell Point) (thief, carrier int) {
	thief, carrier = Far, Far
	for _, enemy := range s.Team(1 - player) {
		nearest := &thief
		if enemy.Load > 0 {
			nearest = &carrier
		}
		if steps := enemy.At.Distance(cell); steps < *nearest && !enemy.Lost && s.Sees(player, enemy.At) {
			*nearest = steps
		}
	}
	return thief, carrier
}

// Goal is where a miner has most use: the nearest gem while it has room and there is one, and otherwise home.
func (s *State) Goal(player int, miner Miner) Point {
	goal, least := miner.At.Home(player), Far
	for y := 0; y < Height && miner.Load < MaxLoad; y++ {
		for x, gems := range &s.Gems[y] {
			if gems > 0 && miner.At.Distance(Point{x, y}) < least {
				goal, least = Point{x, y}, miner.At.Distance(Point{x, y})
			}
		}
	}
	return goal
}
