package models

import (
	"math"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
)

func TestAWidenedModelGivesTheOldOutputs(t *testing.T) {
	in := named("a b c", "x y")
	obs := env.Observation{Facts: factsOf(in), Actions: []int32{0}, Candidates: []env.Facts{factsOf(in)}}
	for _, set := range []env.FeatureSet{{Inputs: in, Actions: []string{"l", "r"}}, {Inputs: in, Candidate: in, MaxCandidates: 1}} {
		for seed, size := range [][2]int{{32, 8}, {64, 8}, {32, 9}, {128, 50}} {
			m := New(toy, set, 32, 8, uint64(seed))
			old := reference(m, &obs)
			wide, err := m.Widen(size[0], size[1], 1)
			if err != nil || wide.Shape != ShapeFor(set, size[0], size[1]) {
				t.Fatalf("%v: got %v (error %v)", size, wide, err)
			}
			if now := reference(wide, &obs); !slices.EqualFunc(old, now, func(x, y float64) bool { return math.Abs(x/y-1) < 1e-4 }) {
				t.Errorf("%v: the outputs go from %v to %v", size, old, now)
			}
		}
	}
}

// Two units with the same weights both in and out would get the same gradients for ever.
func TestNoTwoUnitsOfAWidenedModelAreAlike(t *testing.T) {
	wide, err := New(toy, toy.FeatureSets[0], 32, 8, 1).Widen(96, 24, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, layer := range Layers(wide.Shape, wide.Weights)[Hidden : Output+1] {
		for unit := range layer.Inputs {
			for other := range unit {
				if slices.Equal(layer.row(unit), layer.row(other)) {
					t.Fatalf("inputs %d and %d of the %s layer have the same weights", unit, other, layer.Name)
				}
			}
		}
	}
}

func TestWhatCannotBeWidenedIsRefused(t *testing.T) {
	m := New(toy, toy.FeatureSets[0], 64, 8, 1)
	for _, size := range [][2]int{{32, 24}, {96, 7}} {
		_, err := m.Widen(size[0], size[1], 1)
		wantError(t, err, "64 and 8 units cannot be made narrower")
	}
	m.Shape.Shallow = true
	_, err := m.Widen(96, 8, 1)
	wantError(t, err, "shallow")
}
