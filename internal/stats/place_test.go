package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAScoreIsTheShareOfTheOthersOutranked(t *testing.T) {
	var scores []float64
	var tally Tally
	for _, place := range Places([]int{1, 7, 0, 1}) {
		scores = append(scores, place.Score())
		tally.Add([]Place{place}, 0)
	}
	tally.Add(Places([]int{0, 0, 2, 3})[:1], 0)
	if !slices.Equal(scores, []float64{0.5, 0, 1, 0.5}) || tally.Wins != 1 || tally.Draws != 1 || tally.Losses != 3 {
		t.Errorf("got %v and %+v", scores, tally)
	}
	if got, want := tally.MeanRank(4), (2.5+4+1+2.5+1.5)/5; math.Abs(got-want) > 1e-12 {
		t.Errorf("the mean rank is %v, want %v", got, want)
	}
}

// race plays a pair in which the player outranks each rival with the chance that its lead in Elo gives.
func race(rng *rand.Rand, seats int, elo float64) (places []Place) {
	for range seats {
		ranks := []int{int(1e9 * rng.ExpFloat64() / math.Exp(elo/eloPerLogit))}
		for range seats - 1 {
			ranks = append(ranks, int(1e9*rng.ExpFloat64()))
		}
		places = append(places, Places(ranks)[0])
	}
	return places
}

func TestIntervalsAndTestsHoldForMoreSeats(t *testing.T) {
	const trials = 400
	test := SPRT{Elo1: 80, Alpha: 0.05, Beta: 0.05}
	for _, seats := range []int{3, 4} {
		for elo, wrong := range map[float64]Verdict{0: AcceptH1, 80: AcceptH0} {
			rng := rand.New(rand.NewPCG(uint64(seats), uint64(elo)))
			missed, mistaken := 0, 0
			for range trials {
				var fixed, sequential Tally
				for range 50 {
					fixed.Add(race(rng, seats, elo), 0)
				}
				if lo, hi := fixed.Interval(); lo > Expected(elo) || hi < Expected(elo) {
					missed++
				}
				for test.Verdict(sequential) == Undecided {
					sequential.Add(race(rng, seats, elo), 0)
				}
				if test.Verdict(sequential) == wrong {
					mistaken++
				}
			}
			if max(missed, mistaken) > trials*7/100 {
				t.Errorf("%d seats, %v Elo: %d intervals and %d verdicts were wrong", seats, elo, missed, mistaken)
			}
		}
	}
}

func TestATallyComesBackFromItsCounts(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for seats := 2; seats <= MaxSeats; seats++ {
		var want Tally
		for range 200 {
			var places []Place
			for range seats {
				places = append(places, Places([]int{rng.IntN(3), rng.IntN(3), rng.IntN(3), rng.IntN(3)}[:seats])[0])
			}
			want.Add(places, rng.IntN(2))
		}
		games := Tally{Wins: want.Wins, Draws: want.Draws, Losses: want.Losses, Repeats: want.Repeats}
		if got := games.WithPairs(seats, want.Fresh.Counts(seats), want.Repeated.Counts(seats)); got != want {
			t.Errorf("%d seats: got %+v, want %+v", seats, got, want)
		}
	}
}
