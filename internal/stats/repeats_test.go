package stats

import (
	"math/rand/v2"
	"testing"
)

func TestRepeatsNeitherNarrowAnIntervalNorMoveATest(t *testing.T) {
	rng, test := rand.New(rand.NewPCG(1, 2)), SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.05}
	for range 100 {
		var tally Tally
		var seen Seen
		play := func(ids ...uint64) {
			tally.AddPair([]int{int(ids[0]%3) - 1, int(ids[1]%3) - 1}, seen.Repeats(ids...))
		}
		var played []uint64
		for range 1 + rng.IntN(20) {
			played = append(played, rng.Uint64(), rng.Uint64())
			play(played[len(played)-2:]...)
		}
		before := tally
		for range 100 {
			play(played[0], played[1])
			play(played[0], rng.Uint64()) // only the second game is new
		}
		lo, hi := tally.Interval()
		oldLo, oldHi := before.Interval()
		if test.LLR(tally) != test.LLR(before) || lo > oldLo || hi < oldHi || lo > tally.Score() || hi < tally.Score() {
			t.Fatalf("%+v became %+v, with the interval %v to %v", before, tally, lo, hi)
		}
		if tally.Games() != len(played)+400 || tally.Distinct() != len(played)+100 {
			t.Fatalf("%d distinct games of %d, after %d", tally.Distinct(), tally.Games(), len(played))
		}
	}
}
