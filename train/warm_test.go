package train

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
	"github.com/broadside/broadside/train/settings"
)

const backwards = "backwards/1"

// twoSets is tic-tac-toe with one more set, which numbers the features and
// actions from the other end, after a new feature that is always on and a new action that is never legal.
func twoSets() env.Spec {
	spec := uttt.Spec()
	own := spec.FeatureSets[0]
	reversed := func(names []string) []string {
		names = append(slices.Clone(names), "new")
		slices.Reverse(names)
		return names
	}
	set := env.FeatureSet{Name: backwards, Units: 1, Actions: reversed(own.Actions), Inputs: env.Inputs{
		Features: own.Features + 1, MaxActive: own.MaxActive + 1, FeatureNames: reversed(own.FeatureNames),
	}}
	spec.FeatureSets = append(spec.FeatureSets, env.Encode[uttt.Match, int, backwardsEncoder](set))
	return env.Define(spec, env.Hooks[uttt.Match, int]{})
}

var forwardFeatures = uint16(uttt.Spec().FeatureSets[0].Features)

type backwardsEncoder struct{ forward uttt.Encoder }

func (e *backwardsEncoder) Next(s *uttt.Match, plan *env.Plan[int]) (int, bool) {
	return e.forward.Next(s, plan)
}

func (e *backwardsEncoder) Observe(s *uttt.Match, plan *env.Plan[int], obs *env.Observation) {
	e.forward.Observe(s, plan, obs)
	for i, feature := range obs.Features {
		obs.Features[i] = forwardFeatures - feature
	}
	obs.Features = append(obs.Features, 0)
	for i, action := range obs.Actions {
		obs.Actions[i] = 81 - action
	}
	slices.Reverse(obs.Actions)
}

func (e *backwardsEncoder) Choose(s *uttt.Match, plan *env.Plan[int], action int) {
	e.forward.Choose(s, plan, 81-action)
}

// observe returns a seat's first decision.
func observe(set env.FeatureSet, seat env.Seat) (env.Controls, *env.Observation) {
	controls, obs := set.NewControls(), new(env.Observation)
	controls.Begin(seat)
	controls.Next()
	controls.Observe(obs)
	return controls, obs
}

// twoSetsJob has an opponent that plays the best model, and fails the test if any game ends in a forfeit.
func twoSetsJob(t *testing.T, steps int64) Job {
	job := tinyJob(t, twoSets(), steps)
	job.Settings.Opponents, job.Settings.Openings = []string{"policy"}, 2
	job.Spec.NewGame = func() env.Game { return longGame{uttt.Spec().NewGame(), t} }
	return job
}

type longGame struct {
	env.Game
	t *testing.T
}

func (g longGame) Step() {
	g.Game.Step()
	if g.Done() && g.Turn() < 17 { // no game can be won sooner
		g.t.Errorf("a game ended on turn %d", g.Turn())
	}
}

func TestARunPlaysAndContinuesInItsFeatureSet(t *testing.T) {
	job := twoSetsJob(t, 3000)
	job.Settings.Features = backwards
	finish(t, job)
	if best := must(models.Load(job.file("best.msgpack"))); best.FeatureSet != backwards || len(job.savedState().Pool.Past) == 0 {
		t.Errorf("the best model has the set %s", best.FeatureSet)
	}
	job.Settings, _, _ = RecordedSettings(job.Dir)
	job.Settings.Steps = 4000
	remote, worker := withWorker(job, 64)
	worker.worker.Resolve = job.Resolve
	mention(t, finish(t, remote), "continuing")
	job.Settings.Features = job.set.Name
	refuse(t, job, "features is backwards/1 there")
	job.Settings.Features = "backwards/2"
	refuse(t, job, "no feature set", "or backwards/1")
}

func TestInitCarriesWeightsByName(t *testing.T) {
	job := twoSetsJob(t, 300)
	job.Init = job.newModel(32, 8, 7)
	rng := env.Rand(1)
	for i := range job.Init.Weights {
		job.Init.Weights[i] += rng.Float32()/2 - 0.25 // the biases too, and no ties
	}
	job.Settings.Features, job.Settings.LearningRate, job.Settings.EvalGames = backwards, 0, 5
	features := job.set.Features
	mention(t, finish(t, job), fmt.Sprintf("%d of its %d features and 81 of its 81 actions; 1 and 1 are new", features, features))

	game := job.Spec.NewGame()
	parent := must(job.Init.Network()).NewEvaluator()
	child := must(must(models.Load(job.checkpoints()[0])).Network()).NewEvaluator()
	succeed(t, game.Reset(env.Setup{League: 3}))
	for ; !game.Done(); game.Step() {
		seat := game.Seat(game.Turn() % 2)
		_, other := observe(must(job.Spec.FeatureSet(backwards)), seat)
		controls, own := observe(job.Spec.FeatureSets[0], seat)
		parent.Run(own)
		child.Run(other)
		for i, action := range own.Actions {
			if got, want := child.Logit(len(own.Actions)-1-i), parent.Logit(i); got != want || child.Value() != parent.Value() {
				t.Fatalf("turn %d: action %d has the logit %v, and had %v", game.Turn(), action, got, want)
			}
		}
		controls.Choose(own.Draw(&rng))
	}
	if score := job.lastRecord().Scores[metrics.Parent]; score.Score != 0.5 || score.Games != 40 {
		t.Errorf("against a parent that plays alike, the score is %+v", score)
	}

	job = tinyJob(t, toys.Stones(), 1)
	job.Init, job.Settings.Features = job.newModel(32, 8, 7), toys.Coarse
	refuse(t, job, "no weights can be carried", "-teacher")
}

func TestInitWidensAModelButNeverNarrowsIt(t *testing.T) {
	job := twoSetsJob(t, 300)
	job.Init, job.Settings.Hidden1 = job.newModel(32, 4, 7), 64
	finish(t, job)
	wide := must(models.Load(job.checkpoints()[0]))
	if wide.Shape.Hidden1 != 64 || wide.Shape.Hidden2 != job.Settings.Hidden2 {
		t.Errorf("the run's model has the shape %+v", wide.Shape)
	}
	job = twoSetsJob(t, 300)
	job.Init = wide
	refuse(t, job, "cannot be made narrower", "-teacher")
}

func TestAProgramContinuesTheWarmStartThatItBeganInRelease1(t *testing.T) {
	job := twoSetsJob(t, 300)
	job.Init = job.newModel(32, 8, 7)
	job.Init.Steps, job.Init.Discount = 5e6, float32(job.Settings.Discount)
	finish(t, job)
	st, rate := job.savedState(), job.Settings.LearningRate
	st.Parent, st.Landmarks = nil, nil
	succeed(t, stateFormat.WriteFile(job.file("state.msgpack"), st))
	job.Settings.Adopt(job.Spec, job.Init)
	job.Settings.Steps = 600
	finish(t, job)
	if recorded, _, _ := RecordedSettings(job.Dir); recorded.LearningRate != rate {
		t.Errorf("the rate has changed from %v to %v", rate, recorded.LearningRate)
	}
}

func TestAStudentCopiesATeacherOfAnotherSizeAndSet(t *testing.T) {
	job := twoSetsJob(t, 20_000)
	set := must(job.Spec.FeatureSet(backwards))
	job.Teacher = models.New(job.Spec, set, 64, 5, 7)
	logits := models.Layers(job.Teacher.Shape, job.Teacher.Weights)[2].Bias
	logits[81-40], logits[82] = 6, 0.5                                 // it likes the centre, and its prospects
	job.Settings.Method, job.Settings.EvalEvery = settings.Search, 1e9 // the teacher takes the method's place
	finish(t, job)
	job.Teacher, job.Settings.Steps = nil, 30_000
	remote, worker := withWorker(job, 64)
	worker.worker.Resolve = job.Resolve
	mention(t, finish(t, remote), "the teacher has")

	game, student := job.Spec.NewGame(), must(must(models.Load(job.checkpoints()[1])).Network()).NewEvaluator()
	succeed(t, game.Reset(env.Setup{League: 3}))
	_, obs := observe(job.set, game.Seat(0))
	student.Run(obs)
	if lead := student.Logit(40) - student.Logit(0); lead < 1.5 || math.Abs(float64(student.Value())-0.5) > 0.15 {
		t.Errorf("the centre leads by %v, and the value is %v", lead, student.Value())
	}
	job.Teacher = models.New(job.Spec, set, 64, 5, 8)
	refuse(t, job, "the model given as teacher")
}
