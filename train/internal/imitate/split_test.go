package imitate

import (
	"testing"

	"github.com/broadside/broadside/env"
)

func TestNoGameThatWasEverTaughtIsHeldOut(t *testing.T) {
	rng, taught := env.Rand(1), map[uint64]bool{}
	split, everHeldOut := NewSplit(nil), 0
	for range 5 { // each start finds other games, in another order and with other seeds
		split = NewSplit(split.Taught())
		sides := map[uint64]bool{}
		for range 300 {
			id := uint64(rng.Intn(400))
			heldOut, isCopy := split.Place(id, int64(rng.Intn(100)))
			if was, seen := sides[id]; seen != isCopy || seen && was != heldOut || heldOut && taught[id] {
				t.Fatalf("game %d: held out %v, a copy %v, taught before %v", id, heldOut, isCopy, taught[id])
			}
			sides[id], taught[id] = heldOut, !heldOut
			if heldOut {
				everHeldOut++
			}
		}
		if split.Distinct() != len(sides) {
			t.Errorf("%d games are counted as %d", len(sides), split.Distinct())
		}
	}
	if everHeldOut == 0 {
		t.Error("no game was held out")
	}
}
