package train

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
)

// modelSpy makes the tests' agents, and notes whether "policy" is ever given another model than want.
type modelSpy struct {
	want *models.Model

	mu          sync.Mutex
	same, other int
}

func (s *modelSpy) agent(name string, model *models.Model) (func() agents.Agent, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name, _, _ = strings.Cut(name, ",")
	if name == "policy" && slices.Equal(model.Weights, s.want.Weights) {
		s.same++
	} else if name == "policy" {
		s.other++
	}
	return testAgent(name, model)
}

// resolve gives the wanted model to a new string that names one, or fails to load it.
func (s *modelSpy) resolve(loadErr error) Resolver {
	return func(text string, kept bool) (Rival, error) {
		rival, _ := resolver(s.agent)(text, kept)
		if kept || !strings.Contains(text, "model=") {
			return rival, nil
		}
		rival.Model, rival.Agent = s.want, "policy"
		return rival, loadErr
	}
}

func TestANamedModelIsPlayedAndKept(t *testing.T) {
	for _, role := range []string{"opponent", "yardstick"} {
		job := tinyJob(t, caribbean.Spec(), 1500)
		job.Settings.Opponents, job.Settings.Yardstick = []string{"policy,model=a@b"}, ""
		if role == "yardstick" {
			job.Settings.Opponents, job.Settings.Yardstick = nil, "policy,model=a@b"
		}
		spy := &modelSpy{want: job.newModel(64, 5, 7)}
		job.Resolve = spy.resolve(errors.New("a@b is missing"))
		refuse(t, job, role, "a@b is missing")

		job.Resolve = spy.resolve(nil)
		whole := job
		whole.Dir, whole.Settings.Steps = t.TempDir(), 3000
		finish(t, whole)
		finish(t, job)
		job.Resolve, job.Settings.Steps = spy.resolve(errors.New("a@b has been deleted")), 3000
		mention(t, finish(t, job), "the copy of its model")
		sameRun(t, job, whole)
		if spy.same == 0 || spy.other > 0 {
			t.Errorf("the %s had its own model %d times, and another %d times", role, spy.same, spy.other)
		}
	}
}

func TestWorkersAreSentANamedModelButNoProgram(t *testing.T) {
	job, remote := withWorker(tinyJob(t, caribbean.Spec(), 1500), 64)
	spy := &modelSpy{want: job.newModel(64, 5, 7)}
	job.Settings.Opponents, remote.worker.Resolve = []string{"exec:bot", "policy,model=X"}, resolver(spy.agent)
	job.Resolve = func(name string, kept bool) (Rival, error) {
		if name == "exec:bot" {
			return Rival{Start: (&fakeBots{}).start}, nil
		}
		return spy.resolve(nil)(name, kept)
	}
	finish(t, job)
	if spy.same == 0 || spy.other > 0 {
		t.Errorf("the worker had the model %d times, and another %d times", spy.same, spy.other)
	}
}

func TestARelease1RunWithANamedModelGoesOnAsItPlayed(t *testing.T) {
	whole := tinyJob(t, caribbean.Spec(), 3000)
	spy := &modelSpy{want: whole.newModel(32, 8, 7)}
	whole.Settings.Opponents, whole.Resolve = []string{"policy,model=X"}, resolver(spy.agent)
	finish(t, whole)
	job := whole
	job.Dir, job.Settings.Steps = t.TempDir(), 1500
	finish(t, job)
	for _, run := range []Job{job, whole} {
		st := run.savedState()
		st.Rivals = nil // as in release 1
		succeed(t, stateFormat.WriteFile(run.file("state.msgpack"), st))
	}
	for _, err := range []error{nil, errors.New("X is missing")} {
		job.Resolve, job.Settings.Steps = spy.resolve(err), 3000
		mention(t, finish(t, job), "warning", "policy,model=X played with the run's own best model")
	}
	sameRun(t, job, whole)
	if spy.same > 0 {
		t.Error("the run changed its opponent")
	}
}

func TestAnExploiterPlaysOnlyItsTargetAndGains(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 80_000)
	s := &job.Settings
	s.Exploit = "policy,model=X"
	refuse(t, job, "takes no opponents")
	s.Opponents, s.Yardstick, s.EvalEvery, s.EvalGames, s.ActorSteps, s.Batch = nil, "", 60_000, 40, 512, 256
	job.Resolve = (&modelSpy{want: job.newModel(32, 8, 7)}).resolve(nil)
	finish(t, job)
	for _, actor := range job.savedState().Actors {
		for _, game := range actor.Games {
			if game.Opponent != "policy,model=X@0" {
				t.Errorf("a game is against %q", game.Opponent)
			}
		}
	}
	last := job.lastRecord()
	if score := last.Scores[s.Exploit]; len(last.Scores) != 1 || score.Low < 0.5 {
		t.Errorf("the scores are %v", last.Scores)
	}
	if _, measured := metrics.LastStretch(job.records()); !measured {
		t.Error("no stretch was measured")
	}
}
