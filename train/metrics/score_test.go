package metrics

import (
	"math"
	"strings"
	"testing"
)

func TestAScoreWithoutAnIntervalGetsWilsons(t *testing.T) {
	// From Newcombe's 1998 comparison of seven intervals: 81 of 263, and 0 of 20.
	for score, want := range map[Score][2]float64{
		{Score: 81.0 / 263, Games: 263}: {0.2553, 0.3662},
		{Score: 0, Games: 20}:           {0, 0.1611},
		{}:                              {0, 1},
		{Score: 0.1, Games: 20, Low: 0, High: 0.25}: {0, 0.25},
	} {
		if low, high := score.Interval(); math.Abs(low-want[0]) > 1e-4 || math.Abs(high-want[1]) > 1e-4 {
			t.Errorf("%+v: got %v to %v, want %v", score, low, high, want)
		}
	}
}

func TestTheLastStretchHasAVerdict(t *testing.T) {
	if _, found := LastStretch([]Record{{}}); found {
		t.Error("a stretch was found in a run that measured none")
	}
	for want, stretch := range map[string]Stretch{
		"still gained":              {Gain: 0.1, Low: 0.01, High: 0.2},
		"gained nothing measurable": {Gain: 0.1, Low: -0.01, High: 0.2},
		"lost ground":               {Gain: -0.1, Low: -0.2, High: -0.01},
	} {
		got, found := LastStretch([]Record{{Stretch: new(Stretch)}, {Stretch: &stretch}, {}})
		if !found || !strings.Contains(got.String(), want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
