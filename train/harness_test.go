package train

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rule"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/metrics"
)

// tinySettings fixes what the tests depend on, whatever the defaults become.
const tinySettings = `
workers = 1
save_every = "1h"
hidden1 = 32
hidden2 = 8
learning_rate = 0.01
decay_steps = 1000000
anneal_steps = 0
weight_decay = 0.01
averaging = 0.03
batch = 128
clip = 0.2
entropy = 0.01
value_weight = 1
discount = 0.95
lambda = 0.8
actors = 2
actor_games = 4
actor_steps = 128
opponent_share = 0.4
past_share = 0.4
past_policies = 2
eval_every = 1000
eval_games = 2
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func testAgent(name string, model *models.Model) (func() agents.Agent, error) {
	switch name {
	case "rule":
		return func() agents.Agent { return rule.New(rule.Defaults()) }, nil
	case "random":
		set := setOf(model)
		return func() agents.Agent { return random.New(set.NewControls(), random.Defaults()) }, nil
	case "policy":
		net, err := model.Network()
		return evaluation.PolicyAgent(setOf(model), net, policy.Defaults()), err
	}
	return nil, errors.New("no such agent")
}

// testGames are those that testAgent can play.
var testGames = append(toys.All(), caribbean.Spec(), shadows.Spec(), twoSets(), endless())

func setOf(model *models.Model) env.FeatureSet {
	return must(model.Fit(testGames[slices.IndexFunc(testGames, func(spec env.Spec) bool { return spec.Name == model.Game })]))
}

// newModel returns an untrained model of the job's feature set.
func (j Job) newModel(hidden1, hidden2 int, seed uint64) *models.Model {
	return models.New(j.Spec, j.set, hidden1, hidden2, seed)
}

// resolver has every string stand for a built-in agent without a model of its own.
func resolver(agent func(string, *models.Model) (func() agents.Agent, error)) Resolver {
	return func(text string, _ bool) (Rival, error) {
		return Rival{New: func(m *models.Model) (func() agents.Agent, error) { return agent(text, m) }}, nil
	}
}

func tinyJob(t testing.TB, spec env.Spec, steps int64) Job {
	return tinyJobIn(t, filepath.Join(t.TempDir(), "run"), spec, steps)
}

func tinyJobIn(t testing.TB, dir string, spec env.Spec, steps int64) Job {
	job := Job{Spec: spec, Dir: dir, Settings: DefaultSettings(spec), Resolve: resolver(testAgent)}
	succeed(t, job.Settings.ReadTOML(strings.NewReader(tinySettings)))
	job.Settings.Steps = steps
	if spec.Players > 1 {
		job.Settings.Opponents, job.Settings.Yardstick = []string{"policy"}, "random"
	}
	if spec.Name == "caribbean" { // its first set is the quicker to learn
		job.Settings.Opponents, job.Settings.Features = []string{"rule", "policy"}, "caribbean/1"
	}
	succeed(t, job.settle(""))
	return job
}

// finish runs a job that must succeed, and returns its log.
func finish(t testing.TB, job Job) string {
	t.Helper()
	var log strings.Builder
	job.Log = &log
	_, err := Run(t.Context(), job)
	succeed(t, err)
	return log.String()
}

// refuse runs a job that must fail with all the words in its error, and leave the folder as it was.
func refuse(t *testing.T, job Job, words ...string) {
	t.Helper()
	before := contents(job.Dir)
	_, err := Run(t.Context(), job)
	if err == nil {
		t.Fatalf("no error; want %q", words)
	}
	mention(t, err.Error(), words...)
	if !maps.Equal(before, contents(job.Dir)) {
		t.Errorf("the folder changed, despite: %v", err)
	}
}

func mention(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is missing from: %s", word, text)
		}
	}
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	for _, path := range must(filepath.Glob(filepath.Join(dir, "[a-z]*"))) {
		data, _ := os.ReadFile(path) // a folder counts as empty
		files[filepath.Base(path)] = string(data)
	}
	return files
}

func (j Job) file(name string) string { return filepath.Join(j.Dir, name) }

func (j Job) checkpoints() []string { return must(filepath.Glob(j.file("checkpoint-*.msgpack"))) }

func (j Job) records() []metrics.Record { return must(metrics.ReadFile(j.file(metrics.FileName))) }

func (j Job) lastRecord() metrics.Record { return j.records()[len(j.records())-1] }

func shorten(t *testing.T, limit *time.Duration, to time.Duration) {
	was := *limit
	t.Cleanup(func() { *limit = was })
	*limit = to
}

func (j Job) savedState() *state {
	st := new(state)
	return must(st, stateFormat.ReadFile(j.file("state.msgpack"), st))
}

// sameRun compares all that two runs hold but their clocks and limits, and checks that no step is reported twice or never.
func sameRun(t *testing.T, got, want Job) {
	t.Helper()
	var essence [2][]byte
	for i, job := range []Job{got, want} {
		st, records := job.savedState(), job.records()
		var last metrics.Record
		for _, r := range records {
			// A record's rate is over its own steps and time, so a lost record would show here.
			if covered := r.StepsPerSecond * (r.Seconds - last.Seconds); r.Steps <= last.Steps ||
				int64(covered+0.5) != r.Steps-last.Steps {
				t.Fatalf("the record at step %d covers %.1f steps, after one at %d", r.Steps, covered, last.Steps)
			}
			last = r
		}
		if last.Steps != st.Steps {
			t.Errorf("the metrics end at step %d, and the run at %d", last.Steps, st.Steps)
		}
		st.Settings, st.Seconds, st.MetricsSize = "", 0, 0
		edges := st.Pool.Edges // msgpack leaves this kind of map unsorted
		st.Pool.Edges = nil
		essence[i] = append(must(stateFormat.Marshal(st)), must(json.Marshal(edges))...)
		essence[i] = append(essence[i], must(os.ReadFile(job.file("best.msgpack")))...)
	}
	if !bytes.Equal(essence[0], essence[1]) {
		t.Errorf("the runs differ; they are at steps %d and %d", got.savedState().Steps, want.savedState().Steps)
	}
	evaluations := map[int64]map[string]metrics.Score{}
	for _, r := range got.records() {
		evaluations[r.Steps] = r.Scores
	}
	for _, r := range want.records() {
		if r.Scores != nil && !maps.Equal(r.Scores, evaluations[r.Steps]) {
			t.Errorf("the scores at step %d are %v, want %v", r.Steps, evaluations[r.Steps], r.Scores)
		}
	}
}
