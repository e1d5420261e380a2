package lookahead_test

import (
	"fmt"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/lookahead"
	"github.com/broadside/broadside/env"
)

// walk is a problem of steps left, down or right through a grid of prizes. Negative prizes are walls.
type walk struct {
	prizes [6][13]int
	keyed  bool
	tries  int
}

type place struct{ column, total int }

var start = place{column: 6}

func newWalk(seed int, keyed bool) *walk {
	w, rng := &walk{keyed: keyed}, env.Rand(seed)
	for row := range w.prizes {
		for column := range w.prizes[row] {
			w.prizes[row][column] = rng.Intn(100)
		}
	}
	return w
}

func (w *walk) Try(from *place, depth, move int, child *place) (lookahead.Rating, bool) {
	w.tries++
	column := from.column + move - 1
	*child = place{column, from.total + w.prizes[depth][column]}
	rating := lookahead.Rating{Score: float64(child.total)}
	if w.keyed {
		rating.Key = uint64(column + 1)
	}
	return rating, w.prizes[depth][column] >= 0
}

func (w *walk) best(depth, column int) (most int) {
	for c := column - 1; c <= column+1 && depth < len(w.prizes); c++ {
		most = max(most, w.prizes[depth][c]+w.best(depth+1, c))
	}
	return most
}

func (w *walk) greedy() (total int) {
	column := start.column
	for _, row := range w.prizes {
		next := column - 1
		for c := column; c <= column+1; c++ {
			if row[c] > row[next] {
				next = c
			}
		}
		column, total = next, total+row[next]
	}
	return total
}

func shape(width int) lookahead.Shape { return lookahead.Shape{Moves: 3, Depth: 6, Width: width} }

func TestNarrowIsGreedyAndWideIsExact(t *testing.T) {
	for _, c := range []struct {
		width, beams int
		keyed, exact bool
	}{{1, 1, false, false}, {729, 1000, false, true}, {40, 1000, true, true}} {
		beam, chokudai := lookahead.NewBeam[place](shape(c.width)), lookahead.NewChokudai[place](shape(c.width))
		for seed := range 100 {
			w := newWalk(seed, c.keyed)
			want := w.greedy()
			if c.exact {
				want = w.best(0, start.column)
			}
			if got := beam.Search(w, &start, nil).total; got != want {
				t.Fatalf("%+v, seed %d: beam found %d, want %d", c, seed, got, want)
			}
			if got := chokudai.Search(w, &start, agents.Budget{Iters: c.beams}).total; got != want {
				t.Fatalf("%+v, seed %d: chokudai found %d, want %d", c, seed, got, want)
			}
		}
	}
}

func TestChokudaiNeverGetsWorseWithMoreBeams(t *testing.T) {
	chokudai := lookahead.NewChokudai[place](shape(4))
	for seed := range 100 {
		w, before := newWalk(seed, seed%2 == 0), 0
		for beams := 1; beams < 12; beams++ {
			total := chokudai.Search(w, &start, agents.Budget{Iters: beams}).total
			if total < before {
				t.Fatalf("seed %d: %d beams found %d, after %d", seed, beams, total, before)
			}
			before = total
		}
	}
}

func TestKeysSaveWork(t *testing.T) {
	plain, keyed := newWalk(1, false), newWalk(1, true)
	beam := lookahead.NewBeam[place](shape(729))
	beam.Search(plain, &start, nil)
	beam.Search(keyed, &start, nil)
	if keyed.tries*5 > plain.tries {
		t.Errorf("%d tries with keys and %d without", keyed.tries, plain.tries)
	}
}

func TestStoppingShort(t *testing.T) {
	w := newWalk(1, false)
	w.prizes[0][5], w.prizes[0][6], w.prizes[0][7] = -1, 7, -1
	beam := lookahead.NewBeam[place](shape(8))
	if got := beam.Search(w, &start, func(int) bool { return false }).total; got != 7 {
		t.Errorf("beam found %d when told to stop, want 7", got)
	}
	w.prizes[1][5], w.prizes[1][6], w.prizes[1][7] = -1, -1, -1
	if got := beam.Search(w, &start, nil).total; got != 7 {
		t.Errorf("beam found %d at a dead end, want 7", got)
	}
	if got := lookahead.NewChokudai[place](shape(8)).Search(w, &start, agents.Budget{Ms: 60_000}); got != nil {
		t.Errorf("chokudai found %+v at a dead end, want nil", got)
	}
}

func TestSearchesAllocateNothing(t *testing.T) {
	w, beam, chokudai := newWalk(1, true), lookahead.NewBeam[place](shape(5)), lookahead.NewChokudai[place](shape(5))
	if n := testing.AllocsPerRun(10, func() {
		beam.Search(w, &start, nil)
		chokudai.Search(w, &start, agents.Budget{Iters: 9})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// countUp makes a number as near 100 as it can by adding 3 or tripling.
type countUp struct{}

func (countUp) Try(from *int, _, move int, child *int) (lookahead.Rating, bool) {
	*child = [...]int{*from + 3, *from * 3}[move]
	return lookahead.Rating{Score: float64(*child), Key: uint64(*child)}, *child <= 100
}

func ExampleChokudai() {
	root := 1
	chokudai := lookahead.NewChokudai[int](lookahead.Shape{Moves: 2, Depth: 5, Width: 16})
	fmt.Println(*chokudai.Search(countUp{}, &root, agents.Budget{Iters: 50}))
	// Output: 90
}
