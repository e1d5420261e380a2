package selfplay

import (
	"math"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/kernels"
)

// PPO's ratio starts at 1 only if a recorded probability is the network's own for the recorded position.
func TestPPOActsOnTurnedPositions(t *testing.T) {
	spec := uttt.Spec()
	config, policy := untrained(spec, 32, 8, 2000)
	layers := models.Layers(config.Shape, policy.Weights)
	layers[2].Bias[1] = 20 // so every game would open with this move, which has eight images
	actor := newActor(config, 64)
	b := collect(t, actor, policy)

	var net forward
	outputs := net.run(&layers, b, 0)
	for i, recorded := range b.Probabilities {
		obs := b.Observation(i, len(spec.Actions))
		legal := obs.AppendLegal(nil)
		chances := make([]float32, len(legal))
		kernels.Softmax(chances, outputs[i*(len(spec.Actions)+1):], legal)
		if want := chances[slices.Index(legal, uint16(b.Action(i)))]; math.Abs(float64(recorded/want-1)) > 1e-4 {
			t.Fatalf("decision %d is recorded with the probability %v, and the network gives %v", i, recorded, want)
		}
	}
	openings := map[uint8]bool{}
	for _, game := range actor.state.Games {
		openings[game.Actions[0]] = true
	}
	if len(openings) != 8 {
		t.Errorf("the games open with %v, want the eight images of one move", openings)
	}
	for _, outcome := range b.Outcomes {
		if outcome.Turns < 17 {
			t.Errorf("a game was forfeited on turn %d", outcome.Turns)
		}
	}
}

func TestThePlainPositionIsSeenEvenIfOnlyItsMirrorIsListed(t *testing.T) {
	config, policy, _ := newToy(10, 600)
	config.Spec.Symmetries = func() []env.Symmetry {
		return []env.Symmetry{{Features: []uint16{0, 1, 2}, Actions: []uint16{0, 1, 3, 2}}}
	}
	b := collect(t, newActor(config, 4), policy)
	if !slices.Contains(b.Legal, toyLegal) || !slices.Contains(b.Legal, 0b0111) {
		t.Errorf("the legal actions are always %b", b.Legal[0])
	}
}
