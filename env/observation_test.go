package env

import (
	"slices"
	"testing"
)

func TestAnObservationListsJustWhatWasAllowed(t *testing.T) {
	var obs Observation
	for rng, trial := Rand(1), 0; trial < 200; trial++ {
		obs.Clear()
		var want []uint16
		for range rng.Intn(20) {
			action := rng.Intn(1 + rng.Intn(MaxWideActions))
			obs.Allow(action)
			want = append(want, uint16(action))
		}
		slices.Sort(want)
		if got := obs.AppendLegal(nil); !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("got %v, want %v", got, want)
		}
		for action := -1; action <= MaxWideActions; action++ {
			if obs.Allows(action) != slices.Contains(obs.AppendLegal(nil), uint16(action)) {
				t.Fatalf("Allows(%d) disagrees with %v", action, obs.AppendLegal(nil))
			}
		}
	}
}
