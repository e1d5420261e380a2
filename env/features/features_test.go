package features

import (
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
)

func TestAFeatureIsWhatItsNameSays(t *testing.T) {
	var layout Layout
	alive := layout.Flags("alive")
	fuel := layout.Flags("fuel", Labels("own", "enemy"), Buckets(1, 5, 20))
	lead := layout.Flags("lead", Range(-2, 2)).Named("ahead by %s")
	for _, test := range []struct {
		group *Group
		at    []int
		want  string
	}{
		{alive, nil, "alive"},
		{fuel, []int{0, 0}, "fuel-own-<1"}, {fuel, []int{1, 1}, "fuel-enemy-1+"}, {fuel, []int{0, 19}, "fuel-own-5+"},
		{fuel, []int{7, 20}, "fuel-enemy-20+"},
		{lead, []int{-9}, "ahead by -2"}, {lead, []int{1}, "ahead by 1"}, {lead, []int{3}, "ahead by 2"},
	} {
		var facts env.Facts
		test.group.On(&facts, test.at...)
		if got := layout.Set().FeatureNames[facts.Features[0]]; got != test.want {
			t.Errorf("%v gives %q, want %q", test.at, got, test.want)
		}
	}
}

func TestGroupsFillTheSetWithoutOverlap(t *testing.T) {
	dice := env.Rand(1)
	for range 100 {
		var layout Layout
		var facts env.Facts
		most := 0
		for range 1 + dice.Intn(5) {
			rows, columns := 1+dice.Intn(4), 1+dice.Intn(4)
			layout.Values("between", Count(rows))
			group := layout.Flags("group", Count(rows), Range(-1, columns-2))
			for i := range rows * columns {
				group.On(&facts, i/columns, i%columns-1)
			}
			most += rows
		}
		set := layout.Set()
		for i, feature := range facts.Features {
			if int(feature) != i || set.Features != len(facts.Features) || set.MaxActive != most || set.Values != most {
				t.Fatalf("%+v numbers its features %v", set.Groups, facts.Features)
			}
		}
	}
}

func TestBoundsAndCandidatesAreKeptApart(t *testing.T) {
	layout := Layout{MaxCandidates: 3}
	layout.Flags("cells", Count(9)).Most(4)
	layout.Candidate.Flags("near", Count(2)).Counting(5)
	layout.Candidate.Values("first")
	speed := layout.Candidate.Values("speed", Count(2))
	set := layout.Set()
	if set.MaxActive != 4 || set.Groups[0].Repeats != 1 || set.Candidate.Groups[0] != (env.FeatureGroup{
		Name: "near", Size: 2, Most: 5, Repeats: 5,
	}) {
		t.Errorf("got %+v and %+v", set.Groups, set.Candidate.Groups)
	}
	facts := env.Facts{Values: make([]float32, set.Candidate.Values)}
	speed.Set(&facts, 0.5, 1)
	if !slices.Equal(facts.Values, []float32{0, 0, 0.5}) || set.Candidate.ValueNames[2] != "speed-1" {
		t.Errorf("got %v for %q", facts.Values, set.Candidate.ValueNames)
	}
}

func TestASymmetryTurnsEachAxis(t *testing.T) {
	column := Axis{Size: 3, Turn: func(symmetry, place int) int { return place + symmetry*(2-2*place) }}
	xy := Axis{Size: 2, Negates: func(symmetry, place int) bool { return symmetry == 1 && place == 0 }}
	layout := Layout{Actions: column, Symmetries: 2}
	layout.Flags("alive")
	layout.Flags("cell", Count(2), column)
	layout.Values("speed", column, xy)
	all := layout.Set().Symmetries()
	if !slices.IsSorted(all[0].Features) || slices.Contains(all[0].Negated, true) {
		t.Errorf("the first symmetry is %+v", all[0])
	}
	if got := all[1]; !slices.Equal(got.Features, []uint16{0, 3, 2, 1, 6, 5, 4}) || !slices.Equal(got.Actions, []uint16{2, 1, 0}) ||
		!slices.Equal(got.Values, []uint16{4, 5, 2, 3, 0, 1}) || !slices.Equal(got.Negated, []bool{true, false, true, false, true, false}) {
		t.Errorf("the mirror is %+v", got)
	}
}

func TestTheWrongNumberOfPlacesNamesTheGroup(t *testing.T) {
	defer func() {
		if got := recover(); got != "the feature group cell needs one number for each of its axes" {
			t.Errorf("got %v", got)
		}
	}()
	new(Layout).Flags("cell", Count(2), Count(2)).On(new(env.Facts), 1)
}
