package train

import (
	"maps"
	"testing"

	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/train/metrics"
	"github.com/broadside/broadside/train/settings"
)

// forEachShape gives a test a short job for each toy game. Stones has its small feature set.
func forEachShape(t *testing.T, test func(t *testing.T, job Job)) {
	for _, spec := range toys.All() {
		t.Run(spec.Name, func(t *testing.T) {
			job := tinyJob(t, spec, 1200)
			if spec.Name == "stones" {
				job.Settings.Features = toys.Coarse
				succeed(t, job.settle(""))
			}
			test(t, job)
		})
	}
}

func TestEveryShapeContinuesExactlyAndOnWorkers(t *testing.T) {
	forEachShape(t, func(t *testing.T, whole Job) {
		finish(t, whole)
		broken := whole
		broken.Dir, broken.Settings.Steps = t.TempDir(), 300
		finish(t, broken)
		broken.Settings.Steps = whole.Settings.Steps
		finish(t, broken)
		sameRun(t, broken, whole)

		job, workers := withWorker(whole, 64)
		job.Settings.Steps = whole.savedState().Steps + 1200
		finish(t, job)
		if workers.steps == 0 {
			t.Error("the worker played nothing")
		}
	})
}

func TestEveryShapeStartsLevelWithItsParent(t *testing.T) {
	forEachShape(t, func(t *testing.T, job Job) {
		job.Init, job.Settings.LearningRate, job.Settings.Steps = job.newModel(32, 8, 7), 0, 1
		finish(t, job)
		if score := job.lastRecord().Scores[metrics.Parent]; score.Score != 0.5 || score.Games%job.Spec.Players != 0 {
			t.Errorf("against a parent that plays alike, the score is %+v", score)
		}
	})
}

func TestEveryShapeLearnsFromATeacherOfAnySet(t *testing.T) {
	forEachShape(t, func(t *testing.T, job Job) {
		for _, set := range job.Spec.FeatureSets {
			other := job
			other.set = set
			job.Dir, job.Teacher, job.Settings.Steps = t.TempDir(), other.newModel(32, 4, 7), 300
			mention(t, finish(t, job), "the feature set "+set.Name)
		}
	})
}

func TestLearningFromSearchIsRefusedWhereItIsNotSound(t *testing.T) {
	forEachShape(t, func(t *testing.T, job Job) {
		job.Settings.Method, job.Settings.Simulations, job.Settings.Steps = settings.Search, 4, 200
		if reason := tree.Suits(job.Spec); reason != nil {
			refuse(t, job, reason.Error(), "use ppo")
		} else {
			finish(t, job)
		}
	})
}

func TestAPolicyForFourOutranksRandomPlayers(t *testing.T) {
	job := tinyJob(t, toys.Knockout(), 6000)
	job.Settings.EvalGames = 98
	finish(t, job)
	if score := job.lastRecord().Scores["random"]; score.Score < 0.9 || score.Low < 0.5 || score.Games != 100 {
		t.Errorf("the score is %+v", score)
	}
}

func TestAnEvaluationRecordsEachSidesCounters(t *testing.T) {
	job := tinyJob(t, toys.Darts(), 1)
	job.Spec.Counters = []env.Counter{{Name: "throws", Count: func(env.Seat) int { return 1 }}}
	finish(t, job)
	got := map[string][2]float64{}
	for _, c := range job.lastRecord().Counters {
		got[c.Name+" against "+c.Against] = [2]float64{c.Policy, c.Opponent}
	}
	each := [2]float64{toys.DartsTurns, toys.DartsTurns}
	if !maps.Equal(got, map[string][2]float64{
		"throws against random": each, "throws against policy": each, "throws against " + metrics.Champion: each,
	}) {
		t.Errorf("got %v", got)
	}
}

// BenchmarkEvaluation is a run that is nearly all one evaluation.
func BenchmarkEvaluation(b *testing.B) {
	for _, spec := range []env.Spec{caribbean.Spec(), shadows.Spec()} {
		b.Run(spec.Name, func(b *testing.B) {
			for b.Loop() {
				job := tinyJob(b, spec, 1)
				job.Settings.EvalGames = 300
				finish(b, job)
			}
		})
	}
}
