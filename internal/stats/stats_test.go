package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// rivals draws pairs. On a share of maps the seat decides, and on a share the
// second game repeats the first one's result, so games are far from independent.
type rivals struct {
	name                   string
	seatBound, copied, tie float64
}

var allRivals = []rivals{
	{name: "independent"},
	{name: "copied", copied: 1},
	{name: "seat-bound", seatBound: 0.7},
	{name: "drawish", tie: 0.5, copied: 0.3},
}

// pair returns two results whose expected score is the given one.
func (r rivals) pair(rng *rand.Rand, score float64) (first, second int) {
	if rng.Float64() < r.seatBound {
		return 1, -1
	}
	win := 0.5 + (score-0.5)/(1-r.seatBound)/(1-r.tie)
	game := func() int {
		switch {
		case rng.Float64() < r.tie:
			return 0
		case rng.Float64() < win:
			return 1
		}
		return -1
	}
	first = game()
	if rng.Float64() < r.copied {
		return first, first
	}
	return first, game()
}

func (r rivals) tally(rng *rand.Rand, score float64, pairs int) (t Tally) {
	for range pairs {
		t.addResults(r.pair(rng, score))
	}
	return t
}

func (t *Tally) addResults(results ...int) { t.Add(versus(results...), 0) }

func versus(results ...int) (places []Place) {
	for _, result := range results {
		places = append(places, Versus(result))
	}
	return places
}

// sweeps is a tally of pairs that were lost outright, split and won outright.
func sweeps(lost, split, won int) Tally {
	games := Tally{Wins: 2*won + split, Losses: 2*lost + split}
	return games.WithPairs(2, []int{lost, 0, split, 0, won}, nil)
}

func TestTally(t *testing.T) {
	var got Tally
	got.addResults(1, 1)
	got.addResults(1, 0)
	got.addResults(1, -1)
	got.addResults(-1)
	if want := []int{1, 0, 1, 1, 1}; !slices.Equal(got.Fresh.Counts(2), want) ||
		got.Wins != 4 || got.Draws != 1 || got.Losses != 2 || got.Score() != 4.5/7 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	var want Tally
	for _, results := range [][]int{{-1, -1}, {-1, 0}, {-1, 1}, {1}} {
		want.addResults(results...)
	}
	if got.Reversed() != want {
		t.Errorf("reversed: got %+v, want %+v", got.Reversed(), want)
	}
	if elo := Elo(10.0 / 11); math.Abs(elo-400) > 1e-9 || math.Abs(Expected(elo)-10.0/11) > 1e-12 {
		t.Errorf("odds of 10 to 1 are %v Elo", elo)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials = 2000
	rng := rand.New(rand.NewPCG(1, 1))
	for _, r := range allRivals {
		for _, pairs := range []int{10, 60, 300} {
			covered := 0
			for range trials {
				if lo, hi := r.tally(rng, 0.6, pairs).Interval(); lo <= 0.6 && 0.6 <= hi {
					covered++
				}
			}
			// With few pairs the interval errs on the wide side.
			if share := float64(covered) / trials; share < 0.935 || pairs == 300 && share > 0.975 {
				t.Errorf("%s, %d pairs: covered %.3f", r.name, pairs, share)
			}
		}
	}
}

func TestSweepsAndDrawsLeaveDoubtAndAreDecided(t *testing.T) {
	test := SPRT{0, 20, 0.05, 0.05}
	for _, c := range []struct {
		first, second int
		want          Verdict
	}{{0, 0, AcceptH0}, {1, -1, AcceptH0}, {-1, -1, AcceptH0}, {1, 1, AcceptH1}} {
		var tally Tally
		for test.Verdict(tally) == Undecided && tally.Games() < 200 {
			lo, hi := tally.Interval()
			if sane := lo < hi && lo <= tally.Score() && tally.Score() <= hi; !sane || math.IsNaN(test.LLR(tally)) {
				t.Fatalf("%+v: interval %v to %v, LLR %v", tally, lo, hi, test.LLR(tally))
			}
			tally.addResults(c.first, c.second)
		}
		if got := test.Verdict(tally); got != c.want || tally.Games() < 50 {
			t.Errorf("%+v: got %s, want %s", tally, got, c.want)
		}
	}
}

func TestLLROfWinsAndLossesIsTheBinomialOne(t *testing.T) {
	p0, p1 := Expected(-10), Expected(30)
	want := 70*math.Log(p1/p0) + 50*math.Log((1-p1)/(1-p0))
	if got := (SPRT{Elo0: -10, Elo1: 30}).LLR(sweeps(50, 0, 70)); math.Abs(got-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}

// errorRates runs the test to its end, under each hypothesis in turn.
func (r rivals) errorRates(test SPRT, trials int) (alpha, beta, meanGames float64) {
	rng, games := rand.New(rand.NewPCG(2, 2)), 0
	verdicts := map[Histogram]Verdict{} // early tallies recur
	rate := func(elo float64, wrong Verdict) float64 {
		count := 0
		for range trials {
			tally, verdict := Tally{}, Undecided
			for verdict == Undecided {
				tally.addResults(r.pair(rng, Expected(elo)))
				key := tally.Fresh
				verdict = verdicts[key]
				if verdict == "" {
					verdict = test.Verdict(tally)
					if len(verdicts) < 1<<18 {
						verdicts[key] = verdict
					}
				}
			}
			games += tally.Games()
			if verdict == wrong {
				count++
			}
		}
		return float64(count) / float64(trials)
	}
	alpha, beta = rate(test.Elo0, AcceptH1), rate(test.Elo1, AcceptH0)
	return alpha, beta, float64(games) / float64(2*trials)
}

func TestSPRTKeepsItsErrorRates(t *testing.T) {
	const trials = 1000
	test := SPRT{Elo0: -20, Elo1: 60, Alpha: 0.05, Beta: 0.1}
	for _, r := range allRivals {
		alpha, beta, _ := r.errorRates(test, trials)
		for stated, got := range map[float64]float64{test.Alpha: alpha, test.Beta: beta} {
			if got > stated+2*math.Sqrt(stated*(1-stated)/trials) {
				t.Errorf("%s: wrong in %.3f of trials, want at most %v", r.name, got, stated)
			}
		}
		if r.name == "independent" && alpha+beta < (test.Alpha+test.Beta)/2 {
			t.Errorf("rates of %v and %v mean that games are wasted", alpha, beta)
		}
	}
}

// BenchmarkSPRT reports the error rates of eval's default test, over b.N trials of each hypothesis.
func BenchmarkSPRT(b *testing.B) {
	for _, r := range allRivals {
		b.Run(r.name, func(b *testing.B) {
			alpha, beta, games := r.errorRates(SPRT{0, 20, 0.05, 0.05}, b.N)
			b.ReportMetric(alpha, "alpha")
			b.ReportMetric(beta, "beta")
			b.ReportMetric(games, "games")
		})
	}
}

func TestSPRTRefusesBadParameters(t *testing.T) {
	nan := math.NaN()
	for _, test := range []SPRT{{5, 5, 0.05, 0.05}, {0, 1e9, 0.05, 0.05}, {nan, 5, 0.05, 0.05}, {0, 5, 0, 0.05},
		{0, 5, 0.05, 0.5}, {0, 5, nan, 0.05}} {
		if test.Check() == nil {
			t.Errorf("accepted %+v", test)
		}
	}
}

func crossTable(n int, play func(i, j int) Tally) [][]Tally {
	results := make([][]Tally, n)
	for i := range results {
		results[i] = make([]Tally, n)
		for j := range i {
			results[i][j] = play(i, j)
			results[j][i] = results[i][j].Reversed()
		}
	}
	return results
}

func TestRatingIntervalsCoverTheTruth(t *testing.T) {
	const trials = 400
	rng, truth := rand.New(rand.NewPCG(3, 3)), []float64{-200, -50, 0, 100, 150}
	for _, r := range allRivals[:2] {
		covered := 0
		for range trials {
			results := crossTable(len(truth),
				func(i, j int) Tally { return r.tally(rng, Expected(truth[i]-truth[j]), 30) })
			for i, rating := range Ratings(results) {
				if math.Abs(rating.Elo-truth[i]) <= rating.Margin {
					covered++
				}
			}
		}
		if share := float64(covered) / float64(trials*len(truth)); share < 0.93 || share > 0.975 {
			t.Errorf("%s: covered %.3f", r.name, share)
		}
	}
}

func TestRatingsStayFinite(t *testing.T) {
	for name, tally := range map[string]Tally{"unplayed": {}, "level": sweeps(0, 1000, 0), "sweeps": sweeps(0, 0, 1e6)} {
		ratings, sum := Ratings(crossTable(12, func(int, int) Tally { return tally })), 0.0
		for i, rating := range ratings {
			sum += rating.Elo
			if finite := rating.Margin > 0 && rating.Margin < 1e4; !finite ||
				name == "sweeps" && i > 0 && rating.Elo <= ratings[i-1].Elo {
				t.Errorf("%s: player %d has %+v", name, i, rating)
			}
		}
		if centred := math.Abs(sum) < 1e-3; !centred {
			t.Errorf("%s: the ratings add up to %v", name, sum)
		}
	}
}

func TestDurationsMatchTheSortedList(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	var halves [2]Durations
	var all []time.Duration
	var sum time.Duration
	for i := range 50_000 {
		x := time.Duration(math.Exp(rng.Float64() * 20))
		all, sum = append(all, x), sum+x
		halves[i%2].Add(x)
	}
	d := halves[0]
	d.Merge(halves[1])
	slices.Sort(all)
	if d.Mean() != sum/50_000 || d.Max != all[len(all)-1] || len(d.Buckets) > 3000 {
		t.Errorf("mean %v, max %v, %d buckets", d.Mean(), d.Max, len(d.Buckets))
	}
	for _, share := range []float64{0.5, 0.999, 1} {
		if got, want := d.Quantile(share), all[int(share*50_000)-1]; got < want || float64(got) > 1.008*float64(want) {
			t.Errorf("quantile %v: got %v, want %v", share, got, want)
		}
	}
}
