package train

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/learner"
	"github.com/broadside/broadside/train/internal/rundir"
	"github.com/broadside/broadside/train/internal/selfplay"
	"github.com/broadside/broadside/train/settings"
)

// trainer is a Job under way.
type trainer struct {
	Job
	dir   *rundir.Dir
	state *state
	start time.Time

	cores      *cores
	threads    int // the learner's share of the cores
	learner    *learner.Learner
	source     source
	opponents  []selfplay.Opponent
	rivals     map[string]Rival // by their strings in the settings
	outsiders  []*outsider
	sparring   []*sparring
	teacher    *models.Model // what Job.Teacher was when the run began, or nil
	examples   examples
	curriculum []settings.Stage
	// The next round to learn from, if it is not in state.Pending yet. Actors change their state until it is.
	ahead   *round
	playing [2][]float32 // the weights that two rounds of actors read while the learner changes its own

	meter     meter
	bestSteps int64
	saved     time.Time
}

func newTrainer(job Job, st *state) *trainer {
	if job.Resolve == nil {
		job.Resolve = func(string, bool) (Rival, error) { return Rival{}, errors.New("no Resolve is set") }
	}
	return &trainer{Job: job, state: st, start: time.Now(), rivals: map[string]Rival{}}
}

func (t *trainer) model(weights []float32, steps int64) *models.Model {
	s := &t.Settings
	reward := s.RewardWeights(t.Spec)
	if stage := settings.StageAt(t.curriculum, steps); stage > 0 { // it says what the model's value means
		reward = t.curriculum[stage-1].Reward
	}
	return &models.Model{
		Game: t.Spec.Name, FeatureSet: t.set.Name, League: s.League, Steps: t.state.OriginSteps + steps,
		Shape: s.Shape(t.set), Discount: float32(s.Discount), Reward: reward, Weights: weights,
	}
}

// equip makes the learner, and the actors that play on this machine unless there is a cluster.
func (t *trainer) equip() (err error) {
	s := &t.Settings
	t.cores, t.threads = &cores{free: s.Workers}, max(min(s.Workers, s.Batch/256), 1)
	if t.Remote == nil {
		// Learning is under half of the work, and a thread needs a few hundred decisions to be worth waking.
		t.source, t.threads = newLocalSource(t.newActor, t.state.Actors, t.cores), max(min(s.Workers/2, s.Batch/256), 1)
	}
	t.learner, err = t.newLearner()
	return err
}

func (t *trainer) train(ctx context.Context) error {
	s, st := &t.Settings, t.state
	if err := t.equip(); err != nil {
		return err
	}
	if t.Remote != nil {
		workers := t.newRemoteSource()
		defer workers.Close()
		t.source = workers
	}
	if s.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, t.start.Add(s.Time))
		defer cancel()
	}
	t.meter.reset(st.Steps)
	startSteps := st.Steps
	if err := cmp.Or(t.loop(ctx), t.catchUp()); err != nil {
		return err
	}
	if err := t.finish(ctx); err != nil {
		return err
	}
	t.reportOutsiders(st.Steps - startSteps)
	return nil
}

// loop trains until a limit is reached.
func (t *trainer) loop(ctx context.Context) error {
	s, st := &t.Settings, t.state
	defer t.startSparring(ctx)()
	for startSteps := st.Steps; ctx.Err() == nil && (s.Steps == 0 || st.Steps < s.Steps); {
		if err := t.betweenRounds(ctx, st.Steps > startSteps); err != nil {
			return err
		}
		if st.evaluationDue() {
			break // it was stopped, and must come before the next round
		}
		if err := t.round(ctx); err != nil {
			return err
		}
	}
	return nil
}

// betweenRounds does what is due. Only saves go by the clock, since they change nothing.
func (t *trainer) betweenRounds(ctx context.Context, trained bool) error {
	st, err := t.state, t.dir.Check()
	switch {
	case err != nil:
	case st.evaluationDue():
		if err = t.catchUp(); err == nil {
			err = t.evaluate(ctx)
		}
	case st.Steps-t.meter.steps >= max(t.Settings.EvalEvery/5, st.Steps/500):
		err = t.report(t.measure(), false)
	}
	if err == nil && trained && ctx.Err() == nil && time.Since(t.saved) >= t.Settings.SaveEvery {
		if err = t.catchUp(); err == nil {
			err = t.save()
		}
	}
	return err
}

// round learns from the pending experience while the next is played.
func (t *trainer) round(ctx context.Context) error {
	st := t.state
	t.shareGames()
	t.playing = [2][]float32{append(t.playing[1][:0], st.Learner.Weights...), t.playing[0]}
	policy := &selfplay.Policy{Weights: t.playing[0], Updates: st.Learner.Updates, Opponents: slices.Clone(t.opponents)}
	policy.Stage = settings.StageAt(t.curriculum, st.Steps)
	sparred, err := t.spar(policy)
	if err != nil {
		return err
	}
	var ended func([]*selfplay.Batch, error)
	pending := t.ahead
	if pending == nil {
		pending, ended = t.newRound()
		ended(st.Pending, nil)
	}
	t.ahead, ended = t.newRound()
	t.source.Play(ctx, policy, ended)
	batches, err := pending.wait()
	if err == nil {
		err = t.learn(slices.Concat(batches, sparred))
	}
	t.cores.give(t.threads)
	if t.Remote != nil { // which keeps its own orders ahead, and reads the state to make them
		return errors.Join(err, t.catchUp())
	}
	return err
}

// catchUp waits for the round that is being played, and so brings the state to rest.
func (t *trainer) catchUp() (err error) {
	if t.ahead != nil {
		t.state.Pending, err = t.ahead.wait()
		t.ahead = nil
		t.cores.give(t.threads)
	}
	return err
}

func (t *trainer) learn(batches []*selfplay.Batch) error {
	st := t.state
	if len(batches) == 0 {
		return nil
	}
	t.meter.countBatches(batches, st.Learner.Updates)
	stats, err := t.teach(batches)
	if err != nil {
		return err
	}
	t.meter.stats.Add(stats)
	st.Steps += stats.Steps
	for _, batch := range batches {
		st.Games += int64(len(batch.Outcomes))
		for _, outcome := range batch.Outcomes {
			st.Pool.record(outcome)
		}
	}
	return t.checkSound(stats, t.average(stats.Steps))
}

// average moves the running average toward the weights, and returns its sum, to
// show up a NaN. The average has the calm of a low learning rate at any moment,
// so a run needs no schedule that knows when it will end.
func (t *trainer) average(steps int64) float64 {
	st := t.state
	rate := float32(min(float64(steps)/(t.Settings.Averaging*float64(st.Steps)+1), 1))
	return float64(learner.Blend(st.Average, st.Learner.Weights, rate))
}
