package models

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

func named(features, values string) env.Inputs {
	in := env.Inputs{FeatureNames: strings.Fields(features), ValueNames: strings.Fields(values)}
	in.Features, in.Values = len(in.FeatureNames), len(in.ValueNames)
	return in
}

// factsOf has every feature on, and the code of its letter as each value.
func factsOf(in env.Inputs) (facts env.Facts) {
	for f := range in.Features {
		facts.Features = append(facts.Features, uint16(f))
	}
	for _, name := range in.ValueNames {
		facts.Values = append(facts.Values, float32(name[0]%8)/4)
	}
	return facts
}

func TestACarriedModelGivesTheOldOutputs(t *testing.T) {
	before, after := named("a b", "x y"), named("x b c a", "z y a x")
	for note, c := range map[string]struct {
		from, to env.FeatureSet
		actions  [2][]int32
	}{
		"4 of its 4 features and 2 of its 2 actions; 4 and 1 are new": {
			env.FeatureSet{Inputs: before, Actions: []string{"l", "r"}},
			env.FeatureSet{Inputs: after, Actions: []string{"r", "new", "l"}}, [2][]int32{{0, 1}, {2, 0}},
		},
		"4 of its 4 features of candidates; 4 and 4 are new": {
			env.FeatureSet{Inputs: before, Candidate: before, MaxCandidates: 1},
			env.FeatureSet{Inputs: after, Candidate: after, MaxCandidates: 5}, [2][]int32{{0}, {0}},
		},
	} {
		m := New(toy, c.from, 32, 8, 1)
		carried, got, err := m.Carry(c.from, c.to)
		if err != nil || !strings.HasSuffix(got, note) {
			t.Fatalf("got %q (error %v), want %q", got, err, note)
		}
		outputs := func(m *Model, set env.FeatureSet, actions []int32) []float64 {
			obs := env.Observation{Facts: factsOf(set.Inputs), Actions: actions, Candidates: []env.Facts{factsOf(set.Candidate)}}
			return reference(m, &obs)
		}
		old, now := outputs(m, c.from, c.actions[0]), outputs(carried, c.to, c.actions[1])
		if !slices.EqualFunc(old, now, func(x, y float64) bool { return x != 0 && math.Abs(x-y) < 1e-9 }) {
			t.Errorf("%s: the outputs go from %v to %v", note, old, now)
		}
	}
}

func TestSetsThatShareNoNamesAreRefused(t *testing.T) {
	from := env.FeatureSet{Inputs: named("a", ""), Actions: []string{"l"}}
	for want, to := range map[string]env.FeatureSet{
		"0 features and 1 actions":                {Inputs: named("b", "a"), Actions: []string{"l"}},
		"1 features and 0 actions":                {Inputs: named("a", ""), Actions: []string{"r"}},
		"1 features and 0 features of candidates": {Inputs: named("a", ""), Candidate: named("l", ""), MaxCandidates: 2},
	} {
		_, _, err := New(toy, from, 32, 8, 1).Carry(from, to)
		wantError(t, err, want)
	}
}
