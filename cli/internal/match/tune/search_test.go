package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

// chance is the score that a lead in log-odds gives.
func chance(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }

func flip(rng *rand.Rand, p float64) int {
	if rng.Float64() < p {
		return 1
	}
	return -1
}

func TestTheSearchClimbsThroughNoise(t *testing.T) {
	bowl := func(width float64, top ...float64) func([]float64) float64 {
		return func(x []float64) (lead float64) {
			for k := range x {
				lead -= (x[k] - top[k]) * (x[k] - top[k]) / (width * width)
			}
			return lead
		}
	}
	for name, c := range map[string]struct {
		start []float64
		lead  func([]float64) float64
		want  float64 // the mean score, of which the best possible is 0.5
	}{
		"from a corner":      {[]float64{0, 1}, bowl(0.6, 0.7, 0.2), 0.46},
		"to an edge":         {[]float64{0.9}, func(x []float64) float64 { return -4 * x[0] }, 0.47},
		"a narrow top":       {[]float64{0.5}, bowl(0.1, 0.2), 0.47},
		"ten keys":           {slices.Repeat([]float64{0.5}, 10), bowl(0.6, .2, .8, .3, .7, .4, .6, .2, .8, .5, .5), 0.40},
		"thirty, tuned well": {slices.Repeat([]float64{0.4}, 30), bowl(0.8, slices.Repeat([]float64{0.4}, 30)...), 0.46},
	} {
		const runs = 20
		var mean float64
		for seed := range uint64(runs) {
			s, rng := newSearch(c.start, 300, seed), rand.New(rand.NewPCG(seed, 2))
			for round := s.ask(); round != nil; round = s.ask() {
				scores := make([][2]float64, len(round))
				for i, trial := range round {
					for side, point := range trial {
						p := chance(c.lead(point))
						scores[i][side] = float64(flip(rng, p)+flip(rng, p)+2) / 4
					}
				}
				s.tell(scores)
			}
			mean += chance(c.lead(s.best())) / runs
		}
		t.Logf("%s: %.3f from %.3f", name, mean, chance(c.lead(c.start)))
		if mean < c.want {
			t.Errorf("%s: the mean score is %.3f, want at least %.2f", name, mean, c.want)
		}
	}
}

func TestAGainIsClaimedWhenThereIsOneAndSeldomOtherwise(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	claims := func(headToHead bool, maps int, tuned, untuned float64) (share float64) {
		const runs = 1000
		for range runs {
			c := comparison{headToHead: headToHead}
			for range maps {
				for who, p := range []float64{tuned, untuned} {
					if who == 0 || !headToHead {
						c.add(who, pairOf(rng.Uint64(), flip(rng, p), flip(rng, p)))
					}
				}
			}
			if c.closing().Verdict == Better {
				share += 1.0 / runs
			}
		}
		return share
	}
	for _, maps := range []int{1, 5, 20, 100} {
		if met, apart := claims(true, maps, 0.5, 0.5), claims(false, maps, 0.7, 0.7); max(met, apart) > 0.04 {
			t.Errorf("on %d maps, equal agents get a claim %.3f and %.3f of the time", maps, met, apart)
		}
	}
	if met, apart := claims(true, 100, 0.7, 0), claims(false, 100, 0.7, 0.5); min(met, apart) < 0.9 {
		t.Errorf("a gain of 0.2 is found only %.3f and %.3f of the time", met, apart)
	}
}

func TestRepeatedGamesProveNothing(t *testing.T) {
	for _, headToHead := range []bool{true, false} {
		c := comparison{headToHead: headToHead}
		for range 100 {
			c.add(0, pairOf(1, 1, 1))
			if !headToHead {
				c.add(1, pairOf(3, -1, -1))
			}
		}
		if got := c.closing(); got.Verdict != Unproven || !strings.Contains(got.text(nil), "Only 2 ") {
			t.Errorf("got %+v", got)
		}
	}
}

func pairOf(id uint64, results ...int) series.Pair {
	pair := series.Pair{Efforts: make([]arena.Effort, 2)}
	for i, result := range results {
		pair.Games = append(pair.Games, series.PairGame{ID: id + uint64(i), Place: stats.Versus(result)})
	}
	return pair
}

// The tuned agent loses one fixed pair on 80% of the maps and wins the rest. The untuned one scores a half.
func TestRepeatedLossesCountAgainstTheTunedAgent(t *testing.T) {
	for _, headToHead := range []bool{true, false} {
		c := comparison{headToHead: headToHead}
		for i := range uint64(500) {
			if i%5 == 0 {
				c.add(0, pairOf(2+2*i, 1, 1))
			} else {
				c.add(0, pairOf(0, -1, -1))
			}
			if !headToHead {
				c.add(1, pairOf(2*i, 1, -1))
			}
		}
		if got := c.closing(); got.Verdict != Worse {
			t.Errorf("got %+v", got)
		}
	}
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"a=0..1":          "a from 0 to 1, starting at NaN; 0 0.3 1",
		" a = -2 .. 8 @3": "a from -2 to 8 in whole numbers, starting at 3; -2 1 8",
		"a=-1.0..2.5":     "a from -1 to 2.5, starting at NaN; -1 0.05 2.5",
		"a=1e-4..1":       "a from 0.0001 to 1 on a log scale, starting at NaN; 0.0001 0.00158 1",
		"a=010..5k":       "a from 10 to 5000 in whole numbers on a log scale, starting at NaN; 10 65 5000",
		"a=-3..7":         "a from -3 to 7 in whole numbers, starting at NaN; -3 0 7",
		"a=-0.3..0.69999": "a from -0.3 to 0.69999, starting at NaN; -0.3 0 0.69999",
		"a":               "want KEY=LOW..HIGH",
		"a=0-1":           "want KEY=LOW..HIGH",
		"a=0...5":         "want KEY=LOW..HIGH",
		"a=1..1":          "LOW must be less",
		"a=0..inf":        "want a number",
		"a=0..1e300":      "must lie within",
		"a=0..1@2":        "START must lie",
	} {
		var got string
		if r, err := parseRange(text); err != nil {
			got = err.Error()
		} else {
			got = r.String() + "; " + format(r.value(0)) + " " + format(r.value(0.3)) + " " + format(r.value(1))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// FuzzRanges checks that every value of an accepted range lies in it.
func FuzzRanges(f *testing.F) {
	for _, text := range []string{"a=0..1", "a=1e-9..5k@3,b=-4..4", "a=5e-324..1e15", "a=0..5e-324"} {
		f.Add(text, 0.3)
	}
	f.Fuzz(func(t *testing.T, text string, position float64) {
		ranges, _ := ParseRanges(text)
		for _, r := range ranges {
			position = clamp(position, 0, 1)
			if math.IsNaN(position) {
				return
			}
			for _, r.stretched = range []bool{false, true} {
				value := r.value(position)
				if back := r.position(value); !(value >= r.Low && value <= r.High && back >= 0 && back <= 1) {
					t.Errorf("%v has %v at %v, which it places at %v", r, value, position, back)
				}
			}
		}
	})
}
