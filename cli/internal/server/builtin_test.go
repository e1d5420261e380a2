package server

import (
	"slices"
	"testing"

	"github.com/broadside/broadside/models"
)

func TestBuiltinIsTheModelThatTheCommandsPlay(t *testing.T) {
	c := connect(t, 0)
	for set, want := range map[string]string{"": "caribbean/3", "caribbean/2": "caribbean/2", "caribbean/1": "caribbean/1"} {
		model := must(models.Decode(c.do(fields{"op": "builtin", "game": "caribbean", "feature_set": set}).Checkpoint))
		if model.FeatureSet != want {
			t.Errorf("for the set %q it is a model of %s, want %s", set, model.FeatureSet, want)
		}
	}
	c.do(fields{"op": "open", "game": "caribbean", "games": 32})
	choices := func(model string) []int32 {
		return c.do(fields{"op": "choices", "agent": "policy,model=" + model}).Actions
	}
	got := choices("builtin")
	if !slices.Equal(got, choices("builtin:caribbean/3")) || slices.Equal(got, choices("builtin:caribbean/1")) {
		t.Error("in an agent string, builtin does not choose as builtin:caribbean/3 does")
	}
}
