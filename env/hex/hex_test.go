package hex

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// eachCell visits the board and a margin round it, row by row.
func eachCell(margin int, visit func(x, y int)) {
	for y := -margin; y < Height+margin; y++ {
		for x := -margin; x < Width+margin; x++ {
			visit(x, y)
		}
	}
}

func TestCellsKeepTheirCoordinates(t *testing.T) {
	var seen Set
	eachCell(5, func(x, y int) {
		c := At(x, y)
		if gotX, gotY := c.XY(); gotX != x || gotY != y || c.OnBoard() != Inside(x, y) || seen.Has(c) || c.Index() != int(c) {
			t.Fatalf("%d,%d gives cell %d at %d,%d, on board %t", x, y, c, gotX, gotY, c.OnBoard())
		}
		seen.Add(c)
	})
	if None.OnBoard() {
		t.Error("None is on the board")
	}
}

func TestStepsFollowTheShiftedRows(t *testing.T) {
	neighbours := [2][6][2]int{
		{{1, 0}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}},
		{{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {0, 1}, {1, 1}},
	}
	eachCell(2, func(x, y int) {
		for h, d := range neighbours[y&1] {
			if At(x, y)+Heading(h).Step() != At(x+d[0], y+d[1]) {
				t.Fatalf("heading %d from %d,%d does not move by %v", h, x, y, d)
			}
		}
	})
}

func TestTurn(t *testing.T) {
	for h := range Heading(6) {
		for n := -6; n <= 6; n++ {
			if got := h.Turn(n); int(got) != (int(h)+n+12)%6 {
				t.Errorf("%d turned by %d is %d", h, n, got)
			}
		}
	}
}

// A function that is 0 only at the start, and elsewhere 1 more than at its best neighbour, is the distance.
func TestDistanceIsTheFewestSteps(t *testing.T) {
	eachCell(1, func(x, y int) {
		from := At(x, y)
		eachCell(2, func(x, y int) {
			to, want := At(x, y), 0
			if to != from {
				want = 1 << 8
				for h := range Heading(6) {
					want = min(want, 1+Distance(from, to+h.Step()))
				}
			}
			if Distance(from, to) != want || Distance(to, from) != want {
				t.Fatalf("from cell %d to %d,%d is %d, want %d", from, x, y, Distance(from, to), want)
			}
		})
	})
}

func TestRoomEndsAtTheEdge(t *testing.T) {
	eachCell(0, func(x, y int) {
		for h := range Heading(6) {
			c := At(x, y)
			if last := c + Cell(c.Room(h))*h.Step(); !Inside(last.XY()) || Inside((last + h.Step()).XY()) {
				t.Fatalf("%d,%d has room %d along %d", x, y, c.Room(h), h)
			}
		}
	})
}

func TestOffsetsHaveIndexesOfTheirOwn(t *testing.T) {
	var seen [Offsets]bool
	EachOffset(func(dq, dr int) {
		i := Offset(dq, dr).OffsetIndex()
		if seen[i] {
			t.Fatalf("offset %d,%d shares index %d", dq, dr, i)
		}
		seen[i] = true
	})
}

func TestSetsAgreeWithDistance(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var set Set
	var members []Cell
	eachCell(0, func(x, y int) {
		set.Add(At(x, y))
		if rng.IntN(2) == 0 {
			set.Remove(At(x, y))
		} else {
			members = append(members, At(x, y))
		}
	})
	if got := set.AppendAll(nil); !slices.Equal(got, members) {
		t.Fatalf("the set lists %v, want %v", got, members)
	}
	eachCell(0, func(x, y int) {
		for centre, radius := At(x, y), 0; radius <= 5; radius++ {
			far := func(c Cell) bool { return Distance(centre, c) > radius }
			if got, want := set.AppendNear(nil, centre, radius),
				slices.DeleteFunc(slices.Clone(members), far); !slices.Equal(got, want) {
				t.Fatalf("within %d of %d,%d: got %v, want %v", radius, x, y, got, want)
			}
			var disc Set
			disc.AddDisc(centre, radius)
			if cells := disc.AppendAll(nil); len(cells) != 1+3*radius*(radius+1) || slices.ContainsFunc(cells, far) {
				t.Fatalf("the disc of %d round %d,%d is %v", radius, x, y, cells)
			}
		}
	})
}
