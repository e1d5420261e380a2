package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCopiesOfAMatchAddNothing(t *testing.T) {
	rng, test := rand.New(rand.NewPCG(1, 2)), SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.05}
	for range 100 {
		var once, often Tally
		var seen Seen
		for pair := range uint64(1 + rng.IntN(20)) {
			places := versus(rng.IntN(3)-1, rng.IntN(3)-1)
			once.Add(places, 0)
			for range 30 {
				often.Add(places, seen.Repeats(2*pair, 2*pair+1))
			}
		}
		lo, hi := often.Interval()
		wantLo, wantHi := once.Interval()
		if test.LLR(often) != test.LLR(once) || lo != wantLo || hi != wantHi || often.Distinct() != once.Games() {
			t.Fatalf("%+v became %+v, with the interval %v to %v", once, often, lo, hi)
		}
	}
}

// The player has a main line that always ends alike, and its other games go the other way.
func TestRepeatsCountTowardEstimatesAndOnlyLowerConfidence(t *testing.T) {
	rng, test := rand.New(rand.NewPCG(2, 3)), SPRT{Elo0: -10, Elo1: 10, Alpha: 0.05, Beta: 0.05}
	for range 100 {
		var tally, allNew Tally
		var seen Seen
		share, mainLine := 0.6+0.3*rng.Float64(), 2*rng.IntN(2)-1
		for range 500 {
			results, ids := []int{mainLine, mainLine}, []uint64{0, 1}
			for seat := range results {
				if rng.Float64() > share {
					results[seat], ids[seat] = -mainLine, rng.Uint64()
				}
			}
			tally.Add(versus(results...), seen.Repeats(ids...))
			allNew.addResults(results...)
		}
		lo, hi := tally.Interval()
		newLo, newHi := allNew.Interval()
		if kept := test.LLR(tally) / test.LLR(allNew); kept <= 0 || kept >= 1 || lo >= newLo || hi <= newHi {
			t.Fatalf("%v of the LLR, and %v to %v, for %+v", kept, lo, hi, tally)
		}
		rate := func(tally Tally) Rating { return Ratings([][]Tally{{{}, tally}, {tally.Reversed(), {}}})[0] }
		if got, want := rate(tally), rate(allNew); math.Abs(got.Elo/want.Elo-1) > 0.1 || got.Margin <= want.Margin {
			t.Fatalf("rated %+v, and %+v were no game a repeat", got, want)
		}
	}
}
