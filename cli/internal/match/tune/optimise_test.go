package tune

import (
	"math"
	"math/rand/v2"
	"testing"
)

// peak is a lead in log-odds that is highest at the given distance from a range's end, and falls off by factors of it.
func peak(distance, best, width float64) float64 {
	away := math.Log10((distance+best/10)/(1.1*best)) / width
	return 3 * math.Exp(-away*away/2)
}

// climb tunes with the trials that 1,500 games give, and returns the values that it ends with. An opponent is given as its lead.
func climb(ranges []Range, lead func([]float64) float64, seed uint64, opponents ...float64) (best []float64) {
	rng, opponent := rand.New(rand.NewPCG(seed, 2)), lead(valuesAt(ranges, starts(ranges)))
	play := func(round [][2][]float64) ([][2]float64, error) {
		scores := make([][2]float64, len(round))
		for i, trial := range round {
			for side, values := range trial {
				p := chance(lead(values) - opponent)
				scores[i][side] = float64(flip(rng, p)+flip(rng, p)+2) / 4
			}
		}
		return scores, nil
	}
	keep := func(values []float64) error {
		best = values
		return nil
	}
	f := objective{try: play, favour: keep, raise: func() { opponent = lead(best) }}
	for _, named := range opponents {
		opponent, f.restore = named, func() { opponent = named }
	}
	_ = optimise(f, ranges, 300, seed) // neither function fails
	return best
}

func TestAPeakIsFoundAnywhereInARange(t *testing.T) {
	bump := func(x, top, width float64) float64 { return 3 * math.Exp(-(x-top)*(x-top)/(2*width*width)) }
	for _, c := range []struct {
		name, ranges string
		lead         func(x []float64) float64 // in log-odds; 3 scores 0.95
		want         float64
	}{
		{"near the low end", "a=0..0.4@0.3,b=0..1@1", func(x []float64) float64 { return peak(x[0], 0.003, 0.8) }, 0.94},
		{"starting on it", "a=0..0.4@0.003,b=0..1@1", func(x []float64) float64 { return peak(x[0], 0.003, 0.4) }, 0.93},
		{"narrower", "a=0..0.4@0.3,b=0..1@1", func(x []float64) float64 { return peak(x[0], 0.003, 0.4) }, 0.93},
		{"with no slope toward it", "a=0..1@0.8,b=0..1@1", func(x []float64) float64 { return bump(x[0], 0.02, 0.01) }, 0.85},
		{"near the high end", "a=0..1@0.5", func(x []float64) float64 { return peak(1-x[0], 0.01, 0.5) }, 0.9},
		{"in whole numbers", "a=0..1000@700", func(x []float64) float64 { return peak(x[0], 10, 0.5) }, 0.9},
		{"beside a second key", "a=0..0.4@0.3,b=0..1@1", func(x []float64) float64 {
			return peak(x[0], 0.003, 0.8) * (1 - x[1]/3)
		}, 0.9},
		{"in the middle", "a=0..1@0,b=0..1@1", func(x []float64) float64 { return bump(x[0], 0.6, 0.15) }, 0.9},
		{"narrow, in the middle", "a=0..1@0.2", func(x []float64) float64 { return bump(x[0], 0.6, 0.05) }, 0.85},
		{"at the far end", "a=0..1@0,b=0..1@1", func(x []float64) float64 { return 1.5 * (x[0] + 1 - x[1]) }, 0.92},
		{"on a gentle hill", "a=0..1@0,b=0..1@1", func(x []float64) float64 { // whose top scores 0.73, and foot 0.51
			return (bump(x[0], 0.6, 0.25) + bump(x[1], 0.3, 0.25)) / 6
		}, 0.65},
	} {
		const runs = 40
		ranges, err := ParseRanges(c.ranges)
		if err != nil {
			t.Fatal(err)
		}
		mean, worst := 0.0, 1.0
		for seed := range uint64(runs) {
			score := chance(c.lead(climb(ranges, c.lead, seed)))
			mean, worst = mean+score/runs, min(worst, score)
		}
		t.Logf("%s: %.3f, and at worst %.3f", c.name, mean, worst)
		if mean < c.want {
			t.Errorf("%s: the mean score is %.3f, want at least %.2f", c.name, mean, c.want)
		}
	}
}

// Against a hopeless start, all but the worst values win every game.
func TestTheSearchClimbsOnAfterItHasOutgrownTheUntunedAgent(t *testing.T) {
	const runs, top = 40, 20
	lead := func(x []float64) float64 { return top * (1 - math.Hypot(x[0]-0.6, x[1]-0.4)/math.Hypot(0.6, 0.4)) }
	ranges, err := ParseRanges("a=0..1@0,b=0..1@0")
	if err != nil {
		t.Fatal(err)
	}
	var score float64
	for seed := range uint64(runs) {
		score += chance(lead(climb(ranges, lead, seed))-top) / runs
	}
	if score < 0.38 {
		t.Errorf("the result scores %.3f against the best values", score)
	}
}

func TestARegionThatNeedsThreeKeysAtOnceIsFoundFromAPlateau(t *testing.T) {
	const runs = 40
	// Most values beat the start and draw with each other. A twentieth of them are far better.
	lead := func(x []float64) float64 {
		switch {
		case x[0] < 0.5 && x[1] > 0.2 && x[1] < 0.5 && x[2] > 0.2 && x[2] < 0.5 && x[0] > 0.05:
			return 20
		case x[0] < 0.05:
			return 0
		}
		return 10
	}
	for start, opponents := range map[string][]float64{"0": nil, "0.9": {23}} {
		ranges, err := ParseRanges("a=0..1@" + start + ",b=0..1@0.9,c=0..1@0.9")
		if err != nil {
			t.Fatal(err)
		}
		found := 0
		for seed := range uint64(runs) {
			if lead(climb(ranges, lead, seed, opponents...)) == 20 {
				found++
			}
		}
		if found < runs*2/3 {
			t.Errorf("against %v it was found in %d runs of %d", opponents, found, runs)
		}
	}
}
