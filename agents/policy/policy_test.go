package policy_test

import (
	"math"
	"testing"

	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/models"
)

// tally is a seat that counts what its first unit is told.
type tally struct {
	env.Seat
	counts [env.MaxActions]int
}

func (t *tally) Choose(unit, action int) {
	if unit == 0 {
		t.counts[action]++
	}
}

func TestPlaysTheLikeliestActionOrDrawsInProportion(t *testing.T) {
	spec := caribbean.Spec()
	model := models.New(spec, 32, 8, 1)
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
		seat, agent := &tally{Seat: game.Seat(0)}, policy.New(net, policy.Config{Sample: sample})
		for range draws {
			agent.Decide(seat)
		}
		faster, waits := seat.counts[caribbean.Faster], seat.counts[caribbean.Wait]
		if faster+waits != draws || math.Abs(float64(faster)/draws-want) > 0.03 {
			t.Errorf("sample=%v: sped up %d times and waited %d of %d, want a share of %v", sample, faster, waits, draws, want)
		}
	}
}
