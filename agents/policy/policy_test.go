package policy_test

import (
	"math"
	"testing"

	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/models"
)

func TestPlaysTheLikeliestActionOrDrawsInProportion(t *testing.T) {
	spec := caribbean.Spec()
	model := models.New(spec, spec.FeatureSets[0], 32, 8, 1)
	output := models.Layers(model.Shape, model.Weights)[2]
	clear(output.Matrix)
	// A ship at rest may wait, speed up or turn, but not slow down.
	for action := range output.Bias {
		output.Bias[action] = -20
	}
	output.Bias[caribbean.Wait], output.Bias[caribbean.Faster], output.Bias[caribbean.Slower] = 0, float32(math.Log(3)), 9
	net, err := model.Network()
	game := spec.NewGame()
	if err != nil || game.Reset(env.Setup{League: env.DefaultLeague}) != nil {
		t.Fatal("cannot set up the game:", err)
	}
	const draws = 4000
	for sample, want := range map[bool]float64{false: 1, true: 0.75} {
		seat, counts := game.Seat(0).(*caribbean.Seat), map[caribbean.Action]int{}
		agent := policy.New(spec.FeatureSets[0].NewControls(), net, policy.Config{Sample: sample})
		for range draws {
			agent.Decide(seat)
			counts[seat.Orders[0].Action]++
		}
		faster, waits := counts[caribbean.Faster], counts[caribbean.Wait]
		if faster+waits != draws || math.Abs(float64(faster)/draws-want) > 0.03 {
			t.Errorf("sample=%v: sped up %d times and waited %d of %d, want a share of %v", sample, faster, waits, draws, want)
		}
	}
}
