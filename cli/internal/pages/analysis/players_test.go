package analysis

import (
	"math"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/meanmax"
)

func TestASummaryOfThreePlayersScoresAsEvalDoes(t *testing.T) {
	r := randomGame("meanmax", 1)
	r.Names, r.Scores, r.Faults = []string{"a", "b", "c"}, []int{9, 5, 1}, []string{"stopped", "", ""}
	summary := Summary{Seat: -1}
	summary.Add("game", r, nil)
	got := strings.Join(strings.Fields(summary.String()), " ")
	// Mean Max leaves a player who forfeits its points.
	for _, want := range []string{"b and c any map 1 1 0 0 1.000", "a and c any map 1 0 0 1 0.500", "a and b any map 1 0 0 1 0.000"} {
		if !strings.Contains(got, want) {
			t.Errorf("the summary lacks %q:\n%s", want, summary.String())
		}
	}
}

func TestACandidateIsNamedWithoutItsZeros(t *testing.T) {
	set := meanmax.Spec().FeatureSets[0]
	var obs env.Observation
	obs.Clear(set.Values, set.Candidate.Values)
	facts := obs.Offer(0)
	facts.Features, facts.Values[1], facts.Values[2] = []uint16{0}, 0.5, float32(math.Copysign(0, -1))
	if got, want := ActionName(set, &obs, 0), "move-reaper-wait target-reaper-water=0.5"; got != want {
		t.Errorf("the name is %.200q, want %q", got, want)
	}
}
