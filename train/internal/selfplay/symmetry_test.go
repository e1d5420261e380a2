package selfplay

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/forward"
)

// PPO's ratio starts at 1 only if a recorded probability is the network's own for the recorded position.
// This runs one decision at a time, as a search does, and the actor ran many.
func checkProbabilities(t *testing.T, config Config, policy *Policy, b *Batch) {
	var net forward.Pass
	net.Load(config.Shape, policy.Weights)
	for i, recorded := range b.Probabilities {
		var obs env.Observation
		b.Read(&config.Shape, i, &obs)
		net.Run(&obs)
		if want := net.Chances(nil, 0)[obs.Index(b.Action(i))]; !(math.Abs(float64(recorded/want-1)) < 1e-4) {
			t.Fatalf("%s: decision %d is recorded with the probability %v, and the network gives %v", config.Set.Name, i, recorded, want)
		}
	}
}

func TestABatchHoldsWhatThePolicySaw(t *testing.T) {
	for _, spec := range toys.All() {
		config, policy := untrained(spec, "", 64, 50, 200)
		checkProbabilities(t, config, policy, collect(t, newActor(config, 3), policy))
	}
}

func TestTurnMovesValuesAndCandidates(t *testing.T) {
	swap := env.Renumbering{Features: []uint16{1, 0}, Values: []uint16{1, 2, 0}, Negated: []bool{true, false, false}}
	facts := env.Facts{Features: []uint16{0, 0}, Values: []float32{1, 2, 3}}
	want := env.Facts{Features: []uint16{1, 1}, Values: []float32{3, -1, 2}}
	var image env.Observation
	Turn(&image, &env.Observation{Facts: facts, Actions: []int32{-7}, Candidates: []env.Facts{facts}},
		&env.Symmetry{Renumbering: swap, Candidate: swap})
	if !reflect.DeepEqual(append(image.Candidates, image.Facts), []env.Facts{want, want}) || image.Actions[0] != -7 {
		t.Errorf("got %+v", image)
	}
}

func TestPPOActsOnTurnedPositions(t *testing.T) {
	config, policy := untrained(uttt.Spec(), "", 32, 8, 2000)
	layers := models.Layers(config.Shape, policy.Weights)
	layers[2].Bias[1] = 20 // so every game would open with this move, which has eight images
	actor := newActor(config, 64)
	b := collect(t, actor, policy)

	checkProbabilities(t, config, policy, b)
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
	config, policy := newToy(10, 600)
	config.Set.Symmetries = func() []env.Symmetry {
		return []env.Symmetry{{Renumbering: env.Renumbering{Features: []uint16{0, 1, 2}}, Actions: []uint16{0, 1, 3, 2}}}
	}
	b := collect(t, newActor(config, 4), policy)
	if !slices.Contains(b.Legal, toyLegal) || !slices.Contains(b.Legal, 0b0111) {
		t.Errorf("the legal actions are always %b", b.Legal[0])
	}
}
