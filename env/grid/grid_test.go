package grid

import (
	"math/rand"
	"slices"
	"testing"
)

func randomGrid(seed int64) *Grid {
	dice := rand.New(rand.NewSource(seed))
	g := New(1+dice.Intn(8), 1+dice.Intn(6), func(Cell) bool { return dice.Intn(4) > 0 })
	g.Survey()
	return g
}

// relaxed finds distances without a queue or lists of neighbours.
func relaxed(g *Grid, sources ...Cell) Field {
	field := slices.Repeat(Field{Unreachable}, int(g.Size()))
	for _, source := range sources {
		field[source] = 0
	}
	for range g.Size() {
		for a := range g.Size() {
			for b := range g.Size() {
				if g.Manhattan(a, b) == 1 && g.Open(b) {
					field[b] = min(field[b], field[a]+1)
				}
			}
		}
	}
	return field
}

func TestDistancesAreShortest(t *testing.T) {
	for seed := range int64(40) {
		g := randomGrid(seed)
		a, b := Cell(seed)%g.Size(), Cell(7*seed+3)%g.Size()
		if got, want := g.From(a), relaxed(g, a); !slices.Equal(got, want) || g.Distance(a, b) != int(want[b]) {
			t.Fatalf("seed %d: the distances from %d are %v, want %v", seed, a, got, want)
		}
		if got, want := g.Spread(a, b, a), relaxed(g, a, b); !slices.Equal(got, want) {
			t.Fatalf("seed %d: the distances from %d and %d are %v, want %v", seed, a, b, got, want)
		}
	}
}

func TestNeighboursAndCellsWithinReach(t *testing.T) {
	for seed := range int64(200) {
		g := randomGrid(seed)
		from, steps := Cell(seed)%g.Size(), []int{0, 1, 2, 3, 1 << 30}[seed%5]
		var within, neighbours []Cell
		for x := range g.Width {
			for y := range g.Height {
				c := g.At(x, y)
				if g.Distance(from, c) <= min(steps, Unreachable-1) {
					within = append(within, c)
				}
				if g.Manhattan(from, c) == 1 {
					neighbours = append(neighbours, c)
				}
			}
		}
		if got := g.AppendWithin(nil, from, steps); !slices.Equal(got, within) {
			t.Fatalf("seed %d: within %d of %d are %v, want %v", seed, steps, from, got, within)
		}
		slices.Sort(neighbours)
		exits := slices.DeleteFunc(slices.Clone(neighbours), func(c Cell) bool { return !g.Open(c) })
		if !slices.Equal(slices.Sorted(slices.Values(g.Neighbours(from))), neighbours) || !slices.Equal(g.Exits(from), exits) {
			t.Fatalf("seed %d: %d has the neighbours %v and the exits %v", seed, from, g.Neighbours(from), g.Exits(from))
		}
	}
}

func TestTowardGoesRoundWallsAndTolls(t *testing.T) {
	const board = "" +
		".#." +
		"..." +
		"..."
	g := New(3, 3, func(c Cell) bool { return board[c] == '.' })
	g.Survey()
	for _, c := range []struct{ steps, taken, want Cell }{{1, None, 3}, {2, None, 4}, {2, 4, 3}, {9, None, 2}, {9, 2, 5}} {
		got := g.Toward(0, 2, int(c.steps), func(cell Cell) float32 {
			if cell == c.taken {
				return 100
			}
			return 0
		})
		if got != c.want {
			t.Errorf("%d steps with %d taken lead to %d, want %d", c.steps, c.taken, got, c.want)
		}
	}
}
