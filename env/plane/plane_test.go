package plane

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomDisc(dice *rand.Rand) Disc {
	within := func(size float64) Vec { return Vec{dice.Float64()*2 - 1, dice.Float64()*2 - 1}.Scale(size) }
	return Disc{Pos: within(50), Vel: within(20 * dice.Float64()), Radius: 1 + 5*dice.Float64()}
}

func TestRoundIsMathRoundWithoutNegativeZero(t *testing.T) {
	for _, whole := range []float64{0, 1, 2, 7, 1 << 20, 1 << 51, 1 << 53} {
		half := whole + 0.5
		for _, z := range []float64{whole, half, math.Nextafter(half, 0), math.Nextafter(half, math.Inf(1))} {
			got, want := Vec{z, -z}.Round(), Vec{math.Round(z), math.Round(-z)}
			if got != want || got.Y == 0 && math.Signbit(got.Y) {
				t.Errorf("±%v rounds to %v, want %v", z, got, want)
			}
		}
	}
}

// The exact square of x is 1 + 2⁻²⁹ + 2⁻⁶⁰. Only a fused multiply-add keeps the last term.
func TestProductsAreNotFused(t *testing.T) {
	for _, x := range []float64{1 + 1.0/(1<<30)} {
		rounded := 1 + 1.0/(1<<29)
		d := Disc{Pos: Vec{X: -rounded}, Vel: Vec{X: x}}
		if at, dot := d.At(x), (Vec{x, x}).Dot(Vec{x, -x}); at.X != 0 || dot != 0 {
			t.Errorf("At gives %v and Dot %v, want 0", at.X, dot)
		}
	}
}

func TestCollisionTimes(t *testing.T) {
	still := Disc{Pos: Vec{10, 0}, Radius: 2}
	for name, c := range map[string]struct {
		disc          Disc
		meets, leaves float64
	}{
		"head on":          {Disc{Vel: Vec{2, 0}, Radius: 1}, 3.5, 9.5},
		"moving away":      {Disc{Vel: Vec{-1, 0}, Radius: 1}, Never, 19},
		"passing by":       {Disc{Vel: Vec{0, 1}, Radius: 1}, Never, 19},
		"at rest":          {Disc{Radius: 1}, Never, Never},
		"touching, apart":  {Disc{Pos: Vec{7, 0}, Vel: Vec{-1, 0}, Radius: 1}, 0, 26},
		"leaving the wall": {Disc{Pos: Vec{19, 0}, Vel: Vec{-1, 0}, Radius: 1}, 6, 0},
	} {
		if meets, leaves := c.disc.Meets(&still), c.disc.Leaves(20); meets != c.meets || leaves != c.leaves {
			t.Errorf("%s: meets at %v and leaves at %v, want %v and %v", name, meets, leaves, c.meets, c.leaves)
		}
	}
}

// searchAll is the plain search that a Crowd must agree with.
func searchAll(discs []Disc, gone []bool, wall float64) (first, second int, soonest float64) {
	soonest = Never
	for i := range discs {
		for j := i; j < len(discs) && !gone[i]; j++ {
			other, time := j, discs[i].Meets(&discs[j])
			if j == i {
				other, time = Wall, discs[i].Leaves(wall)
			}
			if time < soonest && !gone[j] {
				first, second, soonest = i, other, time
			}
		}
	}
	return first, second, soonest
}

func TestACrowdFindsWhatASearchOfAllPairsDoes(t *testing.T) {
	const wall = 70
	dice := rand.New(rand.NewPCG(1, 2))
	later := 0
	for round := range 300 {
		var crowd Crowd
		discs, gone := make([]Disc, 1+round%MaxCrowd), make([]bool, MaxCrowd)
		deal := func(i int) {
			discs[i] = randomDisc(dice)
			if round%3 == 0 { // whole numbers make ties, and discs that only just graze
				discs[i] = Disc{discs[i].Pos.Round(), discs[i].Vel.Scale(0.1).Round().Scale(10), 3}
			}
		}
		for i := range discs {
			deal(i)
			crowd.Add(&discs[i], wall, 1)
		}
		for left := 1.0; ; {
			i, j, time := crowd.Next()
			wantI, wantJ, want := searchAll(discs, gone, wall)
			if time > left && want > left {
				break
			} else if i != wantI || j != wantJ || time != want {
				t.Fatalf("round %d: %d meets %d at %v, want %d and %d at %v", round, i, j, time, wantI, wantJ, want)
			} else if time > 0 {
				later++
			}
			crowd.Advance(time)
			left -= time
			if dice.IntN(8) == 0 {
				gone[i] = true
				crowd.Remove(i)
			} else {
				deal(i)
				crowd.Update(i, left)
			}
		}
	}
	if later < 500 {
		t.Errorf("only %d collisions came after the start", later)
	}
}

func TestAlongUndoesRotate(t *testing.T) {
	v, quarter := Vec{3, 4}, Compass(4)[1]
	if turned := v.Rotate(quarter); turned != (Vec{-4, 3}) || turned.Along(quarter) != v {
		t.Errorf("a quarter turn gives %v, and back %v", turned, turned.Along(quarter))
	}
}

func TestSteerAllowsForDriftAndKeepsToItsLimit(t *testing.T) {
	d := Disc{Vel: Vec{0, 3}}
	if change := d.Steer(Vec{8, 0}, 2, 10); change != (Vec{4, -3}) {
		t.Errorf("the change is %v, want {4 -3}", change)
	}
	if change := d.Steer(Vec{8, 0}, 2, 2.5); change != (Vec{2, -1.5}) {
		t.Errorf("the limited change is %v, want {2 -1.5}", change)
	}
}

func TestAShortlistIsTheStartOfAStableSort(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	for count := range 40 {
		var list Shortlist
		items, costs := make([]int, count), make([]float64, count)
		for i := range items {
			items[i], costs[i] = i, float64(dice.IntN(10))
			list.Offer(i, costs[i])
		}
		slices.SortStableFunc(items, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
		for _, n := range []int{0, 3, 8} {
			if got := list.Best(n); !slices.Equal(got, items[:min(n, count)]) {
				t.Errorf("the best %d of %v are %v", n, costs, got)
			}
		}
	}
}
