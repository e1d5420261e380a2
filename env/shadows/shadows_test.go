package shadows

import (
	"math"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/envtest"
)

func FuzzSeat(f *testing.F) { envtest.FuzzSeat(f, Spec()) }

func truth(g env.Game) *State { return g.State().(*State) }

func jump(g env.Game, target Point) {
	g.Seat(0).(*Seat).Add(target)
	g.Step()
}

// newGame starts at 2,3 in a building 10 wide and 8 high, with 3 jumps.
func newGame(t testing.TB, bomb Point) env.Game {
	g := Spec().NewGame()
	if err := g.Reset(env.Setup{Options: []env.Option{
		{Name: OptionWidth, Value: 10}, {Name: OptionHeight, Value: 8}, {Name: OptionJumps, Value: 3},
		{Name: OptionStartX, Value: 2}, {Name: OptionStartY, Value: 3},
		{Name: OptionBombX, Value: bomb.X}, {Name: OptionBombY, Value: bomb.Y},
	}}); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestDirections(t *testing.T) {
	for word, want := range map[string]Box{
		"U": {Point{2, 0}, Point{2, 2}}, "UR": {Point{3, 0}, Point{9, 2}},
		"R": {Point{3, 3}, Point{9, 3}}, "DR": {Point{3, 4}, Point{9, 7}},
		"D": {Point{2, 4}, Point{2, 7}}, "DL": {Point{0, 4}, Point{1, 7}},
		"L": {Point{0, 3}, Point{1, 3}}, "UL": {Point{0, 0}, Point{1, 2}},
	} {
		g := newGame(t, want.Max)
		if got := string(g.AppendInput(nil, 0)); got != "10 8\n3\n2 3\n"+word+"\n" || truth(g).Box != want {
			t.Errorf("bomb at %v: input %q and box %v, want %s and %v", truth(g).Bomb, got, truth(g).Box, word, want)
		}
	}
}

func TestEndings(t *testing.T) {
	for _, test := range []struct {
		name          string
		jumps         []Point
		result, score int
	}{
		{"at once", []Point{{7, 5}}, 1, 3},
		{"on the last jump", []Point{{0, 0}, {9, 7}, {7, 5}}, 1, 1},
		{"known but not reached", []Point{{6, 5}, {8, 5}, {8, 5}}, -1, 0},
		{"outside the building", []Point{{10, 5}}, -1, 0},
		{"unfinished", []Point{{6, 5}, {8, 5}}, 0, 0},
	} {
		g := newGame(t, Point{7, 5})
		for _, target := range test.jumps {
			jump(g, target)
		}
		if g.Result(0) != test.result || g.Score(0) != test.score || g.Done() != (test.result != 0) {
			t.Errorf("%s: result %d, score %d, done %t", test.name, g.Result(0), g.Score(0), g.Done())
		}
	}
}

func TestTerms(t *testing.T) {
	g := newGame(t, Point{7, 5})
	jump(g, Point{4, 5}) // leaves 5 of the 80 windows
	var terms [3]float32
	g.Measure(0, terms[:])
	if terms != [3]float32{4, 2, 0} {
		t.Errorf("got %v, want 4 bits, 2 jumps and no result", terms)
	}
}

func TestAnswers(t *testing.T) {
	for line, valid := range map[string]bool{
		"9 7": true, " 0\t0 \r": true,
		"": false, "1": false, "1 2 3": false, "1,2": false, "1.0 2": false,
		"10 0": false, "0 8": false, "-1 0": false, "99999999999999999999 0": false,
	} {
		if err := newGame(t, Point{}).Answer(0, []string{line}); (err == nil) != valid {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("9 7")
	f.Fuzz(func(t *testing.T, line string) {
		g := newGame(t, Point{})
		err := g.Answer(0, []string{line})
		orders := g.Seat(0).(*Seat).Orders
		if (err != nil) != (len(orders) == 0) || err == nil && !truth(g).Building.Has(orders[0]) {
			t.Errorf("%q gives %v and the orders %v", line, err, orders)
		}
	})
}

func TestImpossibleInput(t *testing.T) {
	for input, want := range map[string]string{
		"0 8 3 0 0 R":     "from 1 to 10000",
		"10 8 3 10 0 L":   "from 0 to 9",
		"10 8 3 2 3 RU":   "want a direction",
		"10 8 3 0 0 L":    "no window",
		"10 8 3 2 3 R L":  "no window",
		"10 8 1 2 3 R R ": "no jump left",
	} {
		seat, scanner := Spec().NewSeat(0), env.NewScanner(strings.NewReader(input))
		err := seat.Read(scanner)
		if err == nil {
			err = seat.Read(scanner)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

func TestImpossibleOptions(t *testing.T) {
	for want, options := range map[string][]env.Option{
		"width is 10001":  {{Name: OptionWidth, Value: MaxSide + 1}},
		"height is -4":    {{Name: OptionHeight, Value: -4}},
		"jumps is 0":      {{Name: OptionJumps}},
		"bombX is 5":      {{Name: OptionWidth, Value: 5}, {Name: OptionBombX, Value: 5}},
		"than the start":  {{Name: OptionWidth, Value: 1}, {Name: OptionHeight, Value: 1}},
		`option "floors"`: {{Name: "floors"}},
	} {
		if err := Spec().NewGame().Reset(env.Setup{Options: options}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", options, err, want)
		}
	}
}

func TestGeneratedBuildings(t *testing.T) {
	const games = 20000
	var decades [5]float64
	g := Spec().NewGame()
	for seed := range int64(games) {
		if err := g.Reset(env.Setup{Seed: seed}); err != nil {
			t.Fatal(err)
		}
		v := truth(g).View
		w, h := v.Building.Width(), v.Building.Height()
		if want := max(2, int(math.Ceil(math.Log2(float64(max(w, h)))))); v.JumpsLeft != want {
			t.Fatalf("%d by %d has %d jumps, want %d", w, h, v.JumpsLeft, want)
		}
		if !v.Building.Has(v.Position) || !v.Box.Has(truth(g).Bomb) || v.Box.Has(v.Position) {
			t.Fatalf("%+v with the bomb at %v", v, truth(g).Bomb)
		}
		decades[int(math.Log10(float64(w)+0.5))] += 1.0 / games
	}
	for decade, share := range decades[:4] {
		if math.Abs(share-0.25) > 0.04 {
			t.Errorf("%.3f of the widths have %d digits, want about a quarter", share, decade+1)
		}
	}
}

func TestCutsStayInTheBoxAndOnlyTheMiddleOneAlwaysHalves(t *testing.T) {
	const actionCount = 7 * 7
	var misses [actionCount]int
	for size := 1; size <= MaxSide; size++ {
		s := State{View: View{Box: Box{Point{5, 9}, Point{4 + size, 8 + size}}, JumpsLeft: size % MaxJumps}}
		for action := range actionCount {
			var plan env.Plan[Point]
			Encoder{}.Choose(&s, &plan, action)
			target := plan.Orders[0]
			if !s.Box.Has(target) {
				t.Fatalf("action %d leaves %v for %v", action, s.Box, target)
			}
			if target != (Point{5 + (size-1)/2, 9 + (size-1)/2}) {
				misses[action]++
			}
		}
		if sizeBucket(size) >= sizes {
			t.Fatalf("size %d has no bucket of its own", size)
		}
	}
	for action, count := range misses {
		if (count == 0) != (action == actionCount/2) {
			t.Errorf("action %d misses the middle of %d sizes", action, count)
		}
	}
}

func TestGuessDrawsEveryPossibleBombAndNoOther(t *testing.T) {
	g, rng, seen := newGame(t, Point{0, 0}), env.Rand(1), map[Point]bool{}
	for range 200 {
		guess := *g.Seat(0).(*Seat).State
		guess.Guess(0, &rng)
		bomb := guess.Bomb
		seen[bomb] = true
		if !truth(g).Box.Has(bomb) {
			t.Fatalf("imagined %v outside %v", bomb, truth(g).Box)
		}
	}
	if len(seen) != 6 {
		t.Errorf("imagined %v, want all 6 windows", seen)
	}
}
