package train

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/train/internal/remote"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// nearby is a Remote whose one Worker is in this process.
type nearby struct {
	worker Worker
	before func(context.Context, remote.Order) // may hold an order up

	mu       sync.Mutex
	steps    int64
	outcomes map[string]bool // by opponent
}

func withWorker(job Job, maxLag int64) (Job, *nearby) {
	n := &nearby{
		worker: Worker{Spec: job.Spec, Resolve: resolver(testAgent)}, before: func(context.Context, remote.Order) {}, outcomes: map[string]bool{},
	}
	job.Remote, job.MaxLag = n, maxLag
	return job, n
}

func (n *nearby) Cores() int { return 1 }

func (n *nearby) Do(ctx context.Context, data []byte, attachments map[string][]byte, accept func([]byte) error) error {
	var o remote.Order
	if err := remote.OrderFormat.Unmarshal(data, &o); err != nil {
		return err
	}
	n.before(ctx, o)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	answer, err := n.worker.Play(data, attachments)
	if err != nil {
		return err
	}
	var e remote.Experience
	if err := remote.ExperienceFormat.Unmarshal(answer, &e); err != nil {
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.steps += int64(e.Batch.Steps())
	for _, outcome := range e.Batch.Outcomes {
		n.outcomes[strings.TrimRight(outcome.Opponent, "0123456789")] = true
	}
	return accept(answer)
}

func TestWorkersPlayTheWholePoolAndARunCanChangeSource(t *testing.T) {
	local := tinyJob(t, caribbean.Spec(), 600)
	local.Settings.EvalEvery = 5000 // games outlast the roster otherwise
	finish(t, local)
	before := local.savedState()
	job, workers := withWorker(local, 64)
	job.Settings.Steps = 15_000
	finish(t, job)
	for _, kind := range []string{"", "rule@", "past-"} {
		if !workers.outcomes[kind] {
			t.Errorf("no game against %q was finished, only %v", kind, workers.outcomes)
		}
	}
	learned := job.savedState().Steps - before.Steps
	for _, batch := range before.Pending {
		learned -= int64(batch.Steps())
	}
	if learned <= 0 || learned > workers.steps {
		t.Errorf("learned from %d steps, and the worker played %d", learned, workers.steps)
	}
	local.Settings.Steps = job.savedState().Steps + 1
	mention(t, finish(t, local), "continuing")
}

func TestAWorkerPlaysWhatALocalActorWould(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 2000)
	finish(t, job)
	job.Remote = new(nearby)
	learner := newTrainer(job, job.savedState())
	policy := &selfplay.Policy{Weights: learner.state.Learner.Weights, Updates: 5, Opponents: must(learner.roster())}
	learner.state.Pool.share(policy.Opponents, 0.9)
	source := learner.newRemoteSource()
	defer source.Close()
	o, attachments, err := source.Prepare(policy)
	succeed(t, err)

	worker, state := Worker{Spec: job.Spec, Resolve: resolver(testAgent)}, selfplay.NewState(job.Settings.ActorGames, o.Seed)
	actor := learner.newActor(&state)
	var roster []string
	for _, opponent := range policy.Opponents {
		roster = append(roster, opponent.Name)
	}
	for i := range 8 {
		var want selfplay.Batch
		succeed(t, actor.Collect(&want, policy))
		answer := must(worker.Play(must(remote.OrderFormat.Marshal(o)), attachments))
		if got := must(source.Decode(answer, 5, roster)); !reflect.DeepEqual(got, &want) {
			t.Fatalf("batch %d differs", i)
		}
	}
}

func TestStaleExperienceIsDroppedAndReported(t *testing.T) {
	const maxLag = 4
	job, workers := withWorker(tinyJob(t, shadows.Spec(), 4000), maxLag)
	var orders, late atomic.Int64
	stale, replaced := make(chan struct{}), make(chan struct{})
	workers.before = func(_ context.Context, o remote.Order) {
		switch {
		case orders.Add(1) == 1:
			<-stale
		case o.Updates <= 2*maxLag:
		case late.Add(1) == 1:
			// Two orders are in flight, so the next one shows that the first has been dealt with.
			close(stale)
			<-replaced
		case late.Load() == 2:
			close(replaced)
		}
	}
	finish(t, job)
	var dropped int64
	for _, record := range job.records() {
		dropped += record.StaleSteps
		if record.Lag > 2*maxLag {
			t.Errorf("the lag at step %d is %v", record.Steps, record.Lag)
		}
	}
	if learned := job.savedState().Steps; dropped == 0 || learned+dropped > workers.steps {
		t.Errorf("of %d steps, %d were learned from and %d reported stale", workers.steps, learned, dropped)
	}
}

func TestARunWithoutWorkersStillStopsAndSaves(t *testing.T) {
	job, workers := withWorker(tinyJob(t, shadows.Spec(), 1e9), 0)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	workers.before = func(ctx context.Context, o remote.Order) {
		if o.Updates > 5 {
			cancel()
			<-ctx.Done()
		}
	}
	if summary, err := Run(ctx, job); err != nil || summary.Steps == 0 || job.savedState().Steps != summary.Steps {
		t.Errorf("got %+v (error %v)", summary, err)
	}
}

func (j Job) decoder() *remote.Source {
	return &remote.Source{Config: remote.Config{Set: j.set, Settings: &j.Settings}}
}

// firstOrder returns a new run's first order, and its attachments.
func firstOrder(t testing.TB, job Job) (remote.Order, map[string][]byte) {
	st, _, err := newState(&job)
	succeed(t, err)
	job.Remote = new(nearby)
	learner := newTrainer(job, st)
	source := learner.newRemoteSource()
	defer source.Close()
	o, attachments, err := source.Prepare(&selfplay.Policy{Weights: learner.state.Average, Opponents: must(learner.roster())})
	succeed(t, err)
	return o, attachments
}

func TestAWorkerRefusesAnOrderThatDoesNotFit(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 1)
	for want, spoil := range map[string]func(*Worker, *remote.Order, map[string][]byte){
		`want caribbean/2`: func(w *Worker, _ *remote.Order, _ map[string][]byte) {
			w.Spec.FeatureSets = w.Spec.FeatureSets[:1]
		},
		"setup is cut short":   func(_ *Worker, o *remote.Order, _ map[string][]byte) { o.Setup = "missing" },
		"order does not match": func(_ *Worker, o *remote.Order, _ map[string][]byte) { o.Shares = nil },
		"does not match the run": func(_ *Worker, o *remote.Order, attachments map[string][]byte) {
			attachments[o.Weights] = must(remote.WeightsFormat.Marshal(remote.Weights{Weights: []float32{1}}))
		},
	} {
		worker := &Worker{Spec: job.Spec, Resolve: resolver(testAgent)}
		o, attachments := firstOrder(t, job)
		spoil(worker, &o, attachments)
		if _, err := worker.Play(must(remote.OrderFormat.Marshal(o)), attachments); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheLearnerRefusesExperienceThatDoesNotFit(t *testing.T) {
	job := tinyJob(t, shadows.Spec(), 1)
	o, attachments := firstOrder(t, job)
	answer := must((&Worker{Spec: job.Spec}).Play(must(remote.OrderFormat.Marshal(o)), attachments))
	for want, spoil := range map[string]func(*remote.Experience){
		`the feature set "older"`: func(e *remote.Experience) { e.FeatureSet = "older" },
		"is missing":              func(e *remote.Experience) { e.Batch = nil },
		"do not agree":            func(e *remote.Experience) { e.Batch.Legal = nil },
		"not the one":             func(e *remote.Experience) { e.Batch.Updates++ },
		"impossible outcome": func(e *remote.Experience) {
			e.Batch.Outcomes = slices.Concat(e.Batch.Outcomes, []selfplay.Outcome{{Opponent: "stranger"}})
		},
	} {
		var e remote.Experience
		succeed(t, remote.ExperienceFormat.Unmarshal(answer, &e))
		spoil(&e)
		if _, err := job.decoder().Decode(must(remote.ExperienceFormat.Marshal(e)), 0, nil); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
