package train

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/metrics"
)

type agentFunc func(env.Seat)

func (f agentFunc) Decide(seat env.Seat) { f(seat) }

// withYardstick gives the job a yardstick that calls turn, and then waits.
func withYardstick(job Job, turn func()) Job {
	job.Settings.Yardstick = "slow"
	job.Resolve = resolver(func(name string, model *models.Model) (func() agents.Agent, error) {
		if name == "slow" {
			return func() agents.Agent { return agentFunc(func(env.Seat) { turn() }) }, nil
		}
		return testAgent(name, model)
	})
	return job
}

func TestAStopEndsAnEvaluationAndBoundsTheClosingOne(t *testing.T) {
	shorten(t, &closingGrace, 100*time.Millisecond)
	whole := withYardstick(tinyJob(t, caribbean.Spec(), 2000), func() {})
	finish(t, whole)

	ctx, cancel := context.WithCancel(t.Context())
	job := withYardstick(tinyJob(t, caribbean.Spec(), 2000), func() { cancel(); <-t.Context().Done() })
	var log strings.Builder
	job.Log = &log
	summary, err := Run(ctx, job) // which would never end if it waited for the yardstick
	succeed(t, err)
	if summary.BestSteps == 0 || summary.BestSteps != summary.Steps || job.savedState().Champion.Steps != 0 {
		t.Errorf("the run ends with %+v, and a champion from step %d", summary, job.savedState().Champion.Steps)
	}
	mention(t, log.String(), "did not finish its games against", "slow")

	finish(t, withYardstick(job, func() {}))
	if got, want := job.savedState(), whole.savedState(); evaluation.Fingerprint(&models.Model{Weights: got.Average}) !=
		evaluation.Fingerprint(&models.Model{Weights: want.Average}) || got.Champion.Steps != want.Champion.Steps {
		t.Error("the stop changed the rest of the run")
	}
}

func TestTheTimeLimitEndsAnEvaluation(t *testing.T) {
	shorten(t, &closingGrace, 50*time.Millisecond)
	var turns atomic.Int64
	job := withYardstick(tinyJob(t, caribbean.Spec(), 0), func() { turns.Add(1); time.Sleep(time.Millisecond) })
	job.Settings.Time, job.Settings.EvalGames = 200*time.Millisecond, 100_000
	finish(t, job)
	if turns.Load() > 1000 {
		t.Errorf("the yardstick played %d turns of a millisecond", turns.Load())
	}
}

func TestOpeningsKeepATurnBasedEvaluationHonest(t *testing.T) {
	var scores [2]metrics.Score
	for i, openings := range []int{0, 4} {
		job := tinyJob(t, uttt.Spec(), 300)
		job.Settings.Opponents, job.Settings.Openings, job.Settings.EvalGames = nil, openings, 25
		finish(t, job)
		scores[i] = job.lastRecord().Scores[metrics.Champion]
	}
	if s := scores[0]; s.Games != 200 || s.Distinct != 2 || s.High-s.Low < 0.7 {
		t.Errorf("two games played a hundred times give %+v", s)
	}
	if s := scores[1]; s.Games != 200 || s.Distinct != 0 || s.High-s.Low > 0.2 {
		t.Errorf("with openings the score is %+v", s)
	}
	job := tinyJob(t, uttt.Spec(), 300)
	job.Settings.Openings = 90
	refuse(t, job, "openings", "too long")
}

func TestTheNumberOfCoresDoesNotChangeAScore(t *testing.T) {
	var jobs [2]Job
	for i := range jobs {
		jobs[i] = tinyJob(t, caribbean.Spec(), 2000)
		jobs[i].Settings.Workers = 1 + 6*i // a batch this small has one learner thread either way
		finish(t, jobs[i])
	}
	sameRun(t, jobs[0], jobs[1])
}

func TestARunSaysWhetherItsLastStretchGained(t *testing.T) {
	for _, spec := range []env.Spec{caribbean.Spec(), shadows.Spec()} {
		for _, rate := range []float64{0, 0.01} {
			job := tinyJob(t, spec, 50_000)
			s := &job.Settings
			s.Opponents, s.Yardstick, s.LearningRate, s.EvalEvery, s.EvalGames = nil, "", rate, 1e9, 30
			if spec.Players == 1 {
				s.Steps, s.EvalEvery = 1500, 500 // a gain needs an earlier score
			}
			finish(t, job)
			stretch, measured := metrics.LastStretch(job.records())
			if !measured || stretch.To != job.savedState().Steps || 4*stretch.From > 3*stretch.To {
				t.Fatalf("%s: the last stretch is %+v", spec.Name, stretch)
			}
			if rate == 0 && (stretch.Gained() || stretch.Gain != 0) || rate > 0 && spec.Players == 2 && !stretch.Gained() {
				t.Errorf("%s at a rate of %v: %v", spec.Name, rate, stretch)
			}
		}
	}
}

func TestOnlyAClearLeadIsCalledANewBest(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 4000)
	job.Settings.LearningRate = 0
	log := finish(t, job)
	mention(t, log, "no clear lead", "gained nothing measurable")
	if strings.Contains(log, "new best") {
		t.Errorf("a run that learns nothing says: %s", log)
	}
}

func TestASaveLeavesNoUntrainedBest(t *testing.T) {
	job := tinyJob(t, shadows.Spec(), 1000)
	job.Settings.EvalEvery, job.Settings.SaveEvery = 1e9, 1
	job.Saved = func() {
		if best := must(models.Load(job.file("best.msgpack"))); best.Steps != job.savedState().Steps {
			t.Errorf("at step %d the best model is from step %d", job.savedState().Steps, best.Steps)
		}
	}
	finish(t, job)
	job = tinyJob(t, shadows.Spec(), 0)
	job.Settings.Time = 1
	mention(t, finish(t, job), "best.msgpack is untrained")
}
