package selfplay

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/stones"
	"github.com/broadside/broadside/models"
)

type collector interface{ Collect(*Batch, *Policy) error }

func turnBasedSpecs(t *testing.T) []env.Spec {
	coarse, err := stones.Spec().With(stones.Coarse)
	if err != nil {
		t.Fatal(err)
	}
	return []env.Spec{uttt.Spec(), stones.Spec(), coarse}
}

var randomOpponent = Opponent{Name: "random", Share: 0.5, New: func() agents.Agent { return random.New(random.Defaults()) }}

func TestTurnBasedGamesGiveSoundBatchesAndGoOnFromTheirState(t *testing.T) {
	for _, spec := range turnBasedSpecs(t) {
		config, policy := untrained(spec, 32, 8, 150)
		policy.Opponents = []Opponent{randomOpponent}
		for method, start := range map[string]func(*State) collector{
			"ppo":    func(s *State) collector { return NewActor(config, s) },
			"search": func(s *State) collector { return NewSearcher(config, 4, s) },
		} {
			var runs [2][]byte
			for restarts := range runs {
				state, finished := NewState(2, 1), 0
				actor := start(&state)
				for range 4 {
					var b Batch
					if err := cmp.Or(actor.Collect(&b, policy), b.Check(spec)); err != nil {
						t.Fatalf("%s by %s: %v", spec.FeatureSet, method, err)
					}
					runs[restarts], finished = append(runs[restarts], encode(t, &b)...), finished+len(b.Outcomes)
					if restarts == 1 {
						actor = start(&state)
					}
				}
				if finished < 4 {
					t.Errorf("%s by %s: %d games finished", spec.FeatureSet, method, finished)
				}
			}
			if !bytes.Equal(runs[0], runs[1]) {
				t.Errorf("%s by %s: a restart changes the experience", spec.FeatureSet, method)
			}
		}
	}
}

// With no discount and a value of 0, every return is the result that the player went on to get.
func TestAWaitingPlayerIsCreditedWithTheEnding(t *testing.T) {
	config, policy := untrained(uttt.Spec(), 32, 8, 400)
	config.Discount, config.Lambda = 1, 1
	clear(policy.Weights)
	b := collect(t, newActor(config, 1), policy)
	returns := b.Returns
	for _, outcome := range b.Outcomes {
		for turn, got := range returns[:outcome.Turns] {
			if want := float32(outcome.Result * (1 - turn%2*2)); got != want {
				t.Fatalf("turn %d of %+v has the return %v", turn, outcome, got)
			}
		}
		returns = returns[outcome.Turns:]
	}
	if !slices.ContainsFunc(b.Outcomes, func(o Outcome) bool { return o.Result != 0 }) {
		t.Error("no game was won")
	}
}

// nearlyOver is stones with a small pile, which one move can take.
type nearlyOver struct{ env.Game }

func (g nearlyOver) Reset(setup env.Setup) error {
	err := g.Game.Reset(setup)
	for left := stones.FullPile - int(setup.Seed&1023) - 7; left > 0; left -= stones.MostTaken {
		for player := range 2 {
			g.Seat(player).Choose(0, min(left, stones.MostTaken)-1)
		}
		g.Step()
	}
	return err
}

func TestASearchTeachesAWinningMoveAndItsValue(t *testing.T) {
	config, policy := untrained(stones.Spec(), 32, 8, 64)
	config.Spec.NewGame = func() env.Game { return nearlyOver{stones.Spec().NewGame()} }
	state, b := NewState(1, 1), new(Batch)
	if err := NewSearcher(config, 100, &state).Collect(b, policy); err != nil || b.Steps() != 64 {
		t.Fatal(b.Steps(), err)
	}
	targets := b.Targets
	for i := range b.Steps() {
		pile, taken := int(b.Features[i]), b.Action(i)+1
		// Taking them all wins, and so does earning another move.
		if taken != pile && taken%3 != 0 || targets[taken-1] < 0.5 || b.Returns[i] < 0.9 {
			t.Errorf("with %d stones, taking %d has the target %v and the value is %v", pile, taken, targets[taken-1], b.Returns[i])
		}
		targets = targets[pile:]
	}
}

func TestBothFloatNetworksAgree(t *testing.T) {
	config, policy := untrained(uttt.Spec(), 64, 50, 100)
	b, layers := collect(t, newActor(config, 2), policy), models.Layers(config.Shape, policy.Weights)
	var one single
	one.load(layers)
	outputs := new(forward).run(&layers, b, 0)
	for i := range b.Steps() {
		obs, logit, want := b.Observation(i, uttt.Cells), []float32{0}, outputs[i*(uttt.Cells+1):]
		value := one.Evaluate(obs.Features, []uint16{uint16(b.Action(i))}, logit)
		if !(math.Abs(float64(value-want[uttt.Cells]))+math.Abs(float64(logit[0]-want[b.Action(i)])) < 1e-5) {
			t.Fatalf("decision %d: %v and %v, want %v and %v", i, value, logit[0], want[uttt.Cells], want[b.Action(i)])
		}
	}
}

func TestATeacherOfAnotherSetLabelsActionsByName(t *testing.T) {
	specs := turnBasedSpecs(t)
	config, policy := untrained(specs[2], 32, 8, 100)
	config.Teacher, config.TeacherSpec = models.New(specs[1], 32, 8, 1), specs[1]
	clear(config.Teacher.Weights)
	bias := models.Layers(config.Teacher.Shape, config.Teacher.Weights)[2].Bias
	bias[100], bias[stones.MostTaken] = 20, 0.25 // take-101, and the value
	b := collect(t, newActor(config, 2), policy)
	targets := b.Targets
	for i := range b.Steps() {
		obs := b.Observation(i, config.Shape.Actions)
		legal := len(obs.AppendLegal(nil))
		if b.Returns[i] != 0.25 || targets[min(legal-1, 1)] < 0.99 {
			t.Fatalf("decision %d has the value %v and the targets %v", i, b.Returns[i], targets[:legal])
		}
		targets = targets[legal:]
	}
}
