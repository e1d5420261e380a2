package learner

import (
	"math"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nibble"
	"github.com/broadside/broadside/train/internal/selfplay"
)

var testHyper = Hyper{Objective: testObjective, LearningRate: 0.01, WeightDecay: 0.01}

func TestEachDecisionIsDealtOnceWithAStandardisedAdvantage(t *testing.T) {
	b := experience(t, sea, models.New(sea, seaSet, 32, 8, 1), 500)
	d := deck{shape: models.ShapeFor(seaSet, 32, 8)}
	rng, seen, m := env.Rand(1), map[*uint16]int{}, minibatch{rows: 37}
	var sum, squares, teams float64
	for d.shuffle([]*selfplay.Batch{b, b}, &rng); d.steps > 0; {
		d.fill(&m, d.cut(36, m.rows))
		if len(m.choices) > m.rows {
			t.Fatalf("%d decisions in %d rows", len(m.choices), m.rows)
		}
		for _, obs := range m.decisions {
			seen[&obs.Features[0]]++
		}
		for _, team := range m.teams {
			sum, squares, teams = sum+float64(team.advantage), squares+float64(team.advantage*team.advantage), teams+1
		}
	}
	for i, start := range b.FeatureStarts[:b.Steps()] {
		if n := seen[&b.Features[start]]; n != 2 {
			t.Fatalf("decision %d of a batch given twice was dealt %d times", i, n)
		}
	}
	if !(math.Abs(sum/teams) < 1e-3 && math.Abs(squares/teams-1) < 1e-3) {
		t.Errorf("the advantages have mean %v and mean square %v", sum/teams, squares/teams)
	}
}

func TestThreadsRepeatExactlyAndAgreeWithOne(t *testing.T) {
	m := models.New(sea, seaSet, 32, 8, 1)
	b := experience(t, sea, m, 500)
	learn := func(batch, threads int) []float32 {
		state := NewState(slices.Clone(m.Weights), 1)
		if stats := must(must(New(m.Shape, &state, batch, threads)).Learn([]*selfplay.Batch{b},
			testHyper)); stats.Steps != int64(b.Steps()) {
			t.Fatalf("%d threads learned from %d of %d decisions", threads, stats.Steps, b.Steps())
		}
		return slices.Concat(state.Mean, state.Weights)
	}
	one := learn(600, 1)
	for _, threads := range []int{2, 3, 7} {
		if !slices.Equal(learn(70, threads), learn(70, threads)) {
			t.Errorf("%d threads do not repeat", threads)
		}
		if !slices.EqualFunc(learn(600, threads), one, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-4 }) {
			t.Errorf("one step on %d threads is not the step on one", threads)
		}
	}
}

func TestLearningLowersBothLosses(t *testing.T) {
	m := models.New(sea, seaSet, 32, 8, 1)
	batches, state := []*selfplay.Batch{experience(t, sea, m, 300)}, NewState(m.Weights, 1)
	l := must(New(m.Shape, &state, 100, 1))
	first := must(l.Learn(batches, testHyper))
	last := first
	for range 40 {
		last = must(l.Learn(batches, testHyper))
	}
	if !(last.ValueError < first.ValueError/2 && last.PolicyLoss < first.PolicyLoss-0.02*float64(first.Steps)) {
		t.Errorf("from %+v to %+v", first, last)
	}
}

func TestATaughtMoveIsLearnedInEverySymmetry(t *testing.T) {
	m := models.New(sea, env.FeatureSet{Inputs: env.Inputs{Features: 2}, Actions: make([]string, 300)}, 32, 8, 1)
	mirror := env.Symmetry{Renumbering: env.Renumbering{Features: []uint16{1, 0}}, Actions: make([]uint16, 300)}
	same := env.Symmetry{Renumbering: env.Renumbering{Features: []uint16{0, 1}}, Actions: make([]uint16, 300)}
	mirror.Actions[0], same.Actions[299] = 299, 299
	var b selfplay.Batch
	b.Clear()
	for range 64 {
		b.Teach(&m.Shape, observation([]uint16{0}, 0, 299), 1, []float32{0.1, 0.9})
		b.EndTeam(0.5)
	}
	state, hyper := NewState(m.Weights, 1), testHyper
	l := must(New(m.Shape, &state, 80, 1))
	l.Turn([]env.Symmetry{same, mirror})
	hyper.Passes = 300
	if stats := must(l.Learn([]*selfplay.Batch{&b}, hyper)); stats.Steps != 64 {
		t.Errorf("%d steps were counted", stats.Steps)
	}
	for feature, action := range []int32{299, 0} {
		p, value := referenceChances(m.Shape, widen(m.Weights), observation([]uint16{uint16(feature)}, action, 299-action))
		if math.Abs(p[0]-0.9) > 0.01 || math.Abs(value-0.5) > 0.02 {
			t.Errorf("feature %d gives action %d a chance of %v, and the value %v", feature, action, p[0], value)
		}
	}
}

func TestATeamLargerThanAThreadsShareIsLearnedFrom(t *testing.T) {
	spec := toys.Swarm()
	m := models.New(spec, must(spec.FeatureSet(toys.SwarmEach)), 32, 8, 1)
	b, state := experience(t, spec, m, 700), NewState(m.Weights, 1)
	if stats := must(must(New(m.Shape, &state, 16, 2)).Learn([]*selfplay.Batch{b}, testHyper)); stats.Steps != int64(b.Steps()) {
		t.Errorf("%d of %d decisions were learned from", stats.Steps, b.Steps())
	}
}

func TestRoundingEndsWithTheFirstLayerAsPackHasIt(t *testing.T) {
	m := models.New(sea, seaSet, 32, 8, 1)
	batches, state, hyper := []*selfplay.Batch{experience(t, sea, m, 300)}, NewState(m.Weights, 1), testHyper
	hyper.LearningRate = 1e-4
	table, pinned := models.Layers(m.Shape, m.Weights)[0].Matrix, 0
	for _, hyper.Rounding = range []float64{0.1, 0.5, 1} {
		l := must(New(m.Shape, &state, 100, 1)) // as after a restart
		must(l.Learn(batches, hyper))
		if len(l.pins) <= pinned || hyper.Rounding < 1 && len(l.pins) == len(table) {
			t.Fatalf("at %v, %d weights are pinned, after %d", hyper.Rounding, len(l.pins), pinned)
		}
		pinned = len(l.pins)
	}
	for row := range slices.Chunk(table, m.Shape.Hidden1) {
		if step := nibble.BestStep(row); slices.ContainsFunc(row, func(w float32) bool { return step.Round(w) != w }) {
			t.Fatalf("packing would change the row %v", row)
		}
	}
}

func TestCoarseRoundingMeetsItsBitsAndSparesWhatMatters(t *testing.T) {
	const rows, width, bits = 400, 32, 2.2
	rng := env.Rand(1)
	table, squares := random(&rng, rows*width, 0.4), make([]float32, rows*width)
	for i := range squares {
		squares[i] = []float32{1, 9}[i/width%2]
	}
	steps := chooseSteps(table, squares, width, bits)
	if got := entropy(table, steps); math.Abs(got-bits) > 0.05 {
		t.Errorf("a weight takes %v bits", got)
	}
	if ratio := float64(steps[0]) / float64(steps[1]); math.Abs(ratio-3) > 0.2 {
		t.Errorf("a row with three times the gradient has a step of %d, against %d", steps[1], steps[0])
	}
	for i, row := range slices.Collect(slices.Chunk(table, width)) {
		for j, w := range row {
			row[j] = nibble.Step(steps[i]).Round(w)
		}
		if step := nibble.BestStep(row); slices.ContainsFunc(row, func(w float32) bool { return step.Round(w) != w }) {
			t.Fatalf("packing would change the row %v", row)
		}
	}
}

// Action 1 wins where feature 1 is on and loses elsewhere, but the policy has given it up everywhere.
func TestMinUseFindsAnActionThatHasDiedOut(t *testing.T) {
	chanceWhereItWins := func(minUse float32) float64 {
		m := models.New(sea, env.FeatureSet{Inputs: env.Inputs{Features: 2}, Actions: make([]string, 2)}, 32, 8, 1)
		models.Layers(m.Shape, m.Weights)[2].Bias[1] = -12
		state, rng := NewState(m.Weights, 1), env.Rand(1)
		l, hyper := must(New(m.Shape, &state, 200, 1)), testHyper
		hyper.Entropy, hyper.MinUse = 0.01, minUse
		chance := func(feature int) float64 {
			p, _ := referenceChances(m.Shape, widen(m.Weights), observation([]uint16{uint16(feature)}, 0, 1))
			return p[1]
		}
		for range 400 {
			var b selfplay.Batch
			b.Clear()
			chances := [2]float32{float32(chance(0)), float32(chance(1))}
			for i := range 190 {
				feature, action := min(i%10, 1)^1, 0
				if rng.Float32() < chances[feature] {
					action = 1
				}
				b.Teach(&m.Shape, observation([]uint16{uint16(feature)}, 0, 1), action, nil)
				b.EndTeam(0)
				b.Probabilities[i] = [2]float32{1 - chances[feature], chances[feature]}[action]
				b.Advantages[i] = float32(action*(2*feature-1)) + rng.Float32()
			}
			must(l.Learn([]*selfplay.Batch{&b}, hyper))
		}
		if p := chance(0); p > 0.1 {
			t.Errorf("with %v, the action has a chance of %v where it loses", minUse, p)
		}
		return chance(1)
	}
	if with, without := chanceWhereItWins(0.02), chanceWhereItWins(0); with < 0.8 || without > 0.01 {
		t.Errorf("where it wins, the action has a chance of %v with MinUse, and %v without", with, without)
	}
}
