package train

import (
	"context"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
)

func TestItLearnsThePuzzle(t *testing.T) {
	job := tinyJob(t, shadows.Spec(), 60_000)
	job.Settings.EvalEvery, job.Settings.EvalGames = 30_000, 8
	start := job
	start.Dir, start.Settings.Steps = t.TempDir(), 1
	finish(t, start)
	mention(t, finish(t, job), "left", "k/s", "entropy", "score", "new best")
	first, last := start.records()[0], job.records()[len(job.records())-1]
	if before, after := first.Scores[metrics.Solo].Score, last.Scores[metrics.Solo].Score; after < 0.9 ||
		after < before+0.1 || last.Entropy > first.Entropy-1 {
		t.Errorf("the score went from %v to %v, and entropy from %v to %v", before, after, first.Entropy, last.Entropy)
	}
}

func TestSelfPlayBeatsTheUntrainedPolicy(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 100_000)
	s := &job.Settings
	s.Opponents, s.Batch, s.ActorSteps, s.ActorGames, s.EvalEvery, s.EvalGames = nil, 256, 512, 8, 1e9, 60
	finish(t, job)
	for name, score := range job.records()[len(job.records())-1].Scores {
		if score.Score < 0.7 {
			t.Errorf("%+v against %s", score, name)
		}
	}
}

func TestTheSeedAloneDecidesTheWeights(t *testing.T) {
	var jobs [3]Job
	for i := range jobs {
		jobs[i] = tinyJob(t, caribbean.Spec(), 2500)
		jobs[i].Settings.Workers, jobs[i].Settings.Batch, jobs[i].Settings.ActorSteps = 4, 512, 400
		jobs[i].Settings.Seed = int64(i / 2)
		finish(t, jobs[i])
	}
	sameRun(t, jobs[0], jobs[1])
	if slices.Equal(jobs[0].savedState().Average, jobs[2].savedState().Average) {
		t.Error("another seed gives the same weights")
	}
}

// interrupter cancels a run at its nth line of log.
type interrupter struct {
	lines  int
	cancel func()
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.lines--
	if w.lines == 0 {
		w.cancel()
	}
	return len(p), nil
}

func interruptAt(t *testing.T, line int) (context.Context, io.Writer) {
	ctx, cancel := context.WithCancel(t.Context())
	return ctx, &interrupter{line, cancel}
}

func TestStoppedAndContinuedEqualsUnbroken(t *testing.T) {
	for _, spec := range []env.Spec{caribbean.Spec(), shadows.Spec()} {
		t.Run(spec.Name, func(t *testing.T) {
			const steps = 5000
			whole, broken := tinyJob(t, spec, steps), tinyJob(t, spec, steps)
			finish(t, whole)
			if st := whole.savedState(); st.Champion.Steps == 0 ||
				spec.Players > 1 && (len(st.Pool.Past) != 2 || len(st.Pool.Edges) == 0) {
				t.Fatalf("the run is too short to try the champion and the pool: %+v", st.Pool.Edges)
			}
			for _, line := range []int{1, 2, 4} { // the first is before any training
				job := broken
				var ctx context.Context
				ctx, job.Log = interruptAt(t, line)
				summary, err := Run(ctx, job)
				succeed(t, err)
				if summary.Steps != job.savedState().Steps || summary.Steps >= steps {
					t.Fatalf("an interrupted run reports step %d and saved step %d", summary.Steps, job.savedState().Steps)
				}
				if best := must(models.Load(summary.BestPath)); best.Steps != summary.BestSteps {
					t.Errorf("the best model is from step %d, not %d", best.Steps, summary.BestSteps)
				}
			}
			// One stop falls just where an evaluation is due, and the last start has nothing left to do.
			for _, stop := range []int64{broken.savedState().NextEvaluation, 3700, steps, steps} {
				broken.Settings.Steps, broken.Settings.SaveEvery = stop, time.Duration(stop)*time.Minute
				mention(t, finish(t, broken), "continuing the run")
			}
			sameRun(t, broken, whole)
		})
	}
}

func TestTimeCountsFromThisStart(t *testing.T) {
	job := tinyJob(t, shadows.Spec(), 0)
	job.Settings.Time = time.Nanosecond
	finish(t, job)
	must(models.Load(job.file("best.msgpack")))
	st := job.savedState()
	st.Seconds = 1e6
	succeed(t, stateFormat.WriteFile(job.file("state.msgpack"), st))
	job.Settings.Time, job.Settings.Steps = time.Hour, 500
	finish(t, job)
	if job.savedState().Steps < 500 {
		t.Error("time that was spent before this start stopped the run")
	}
}

func TestARunStartsFromAModel(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 300)
	job.Init = job.newModel(64, 5, 7)
	job.Init.Steps, job.Init.Discount, job.Init.Reward[0] = 1000, 0.9, 0.3
	refuse(t, job, "64 and 5", "32 and 8")

	job.Settings.Adopt(job.Spec, job.Init)
	job.Settings.LearningRate = 0
	finish(t, job)
	got, st := must(models.Load(job.checkpoints()[0])), job.savedState()
	if !slices.Equal(got.Weights, job.Init.Weights) || !slices.Equal(got.Reward, job.Init.Reward) ||
		got.Discount != 0.9 || got.Steps != 1000+st.Steps {
		t.Errorf("at a rate of 0 the checkpoint is not the starting model with %d more steps", st.Steps)
	}
	if len(st.Pool.Past) == 0 {
		t.Error("the starting model is not in the pool")
	}
	mention(t, finish(t, job), "continuing")
	job.Init = job.newModel(64, 5, 8)
	refuse(t, job, "did not start from the model")
	job.Dir, job.Init = t.TempDir(), tinyJob(t, shadows.Spec(), 1).newModel(64, 5, 7)
	refuse(t, job, `for the game "shadows"`)
}

func TestAWorsePolicyDoesNotReplaceTheBest(t *testing.T) {
	job := tinyJob(t, shadows.Spec(), 1200)
	finish(t, job)
	st := job.savedState()
	st.Champion.Score = 2
	succeed(t, stateFormat.WriteFile(job.file("state.msgpack"), st))
	job.Settings.Steps = 3000
	finish(t, job)
	if best := must(models.Load(job.file("best.msgpack"))); best.Steps != st.Champion.Steps ||
		!slices.Equal(best.Weights, st.Champion.Weights) {
		t.Errorf("the best model is from step %d, not the unbeaten one from %d", best.Steps, st.Champion.Steps)
	}
}

func TestAnUnknownAgentIsRefusedBeforeTraining(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 1)
	job.Settings.Yardstick = "ruler"
	refuse(t, job, `yardstick "ruler"`)
	job.Settings.Opponents = []string{"nobody"}
	refuse(t, job, `opponent "nobody"`)
}
