package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/learner"
	"github.com/broadside/broadside/train/internal/rundir"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// trainer is a Job under way.
type trainer struct {
	Job
	dir   *rundir.Dir
	state *state
	start time.Time

	cores     cores
	threads   int // the learner's share of the cores
	learner   *learner.Learner
	source    source
	opponents []selfplay.Opponent
	playing   []float32 // the weights that the actors read while the learner changes its own

	meter     meter
	bestSteps int64
	saved     time.Time
}

func (t *trainer) model(weights []float32, steps int64) *models.Model {
	s := &t.Settings
	return &models.Model{
		Game: t.Spec.Name, FeatureSet: t.Spec.FeatureSet, League: s.League, Steps: t.state.OriginSteps + steps,
		Shape: s.shape(t.Spec), Discount: float32(s.Discount), Reward: s.rewardWeights(t.Spec), Weights: weights,
	}
}

func (t *trainer) train(ctx context.Context) (err error) {
	s, st := &t.Settings, t.state
	// Learning is under half of the work, and a thread needs a few hundred decisions to be worth waking.
	t.cores, t.threads = make(cores, s.Workers), max(min(s.Workers/2, s.Batch/256), 1)
	if t.Remote == nil {
		t.source = newLocalSource(t.newActor, st.Actors, t.cores)
	} else {
		remote := newRemoteSource(t)
		defer remote.close()
		t.source, t.threads = remote, max(min(s.Workers, s.Batch/256), 1)
	}
	if t.learner, err = t.newLearner(); err != nil {
		return err
	}
	if s.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, t.start.Add(s.Time))
		defer cancel()
	}
	t.meter.reset(st.Steps)
	for startSteps := st.Steps; ctx.Err() == nil && (s.Steps == 0 || st.Steps < s.Steps); {
		if err := t.betweenRounds(st.Steps > startSteps); err != nil {
			return err
		}
		if err := t.round(ctx); err != nil {
			return err
		}
	}
	return t.finish()
}

// betweenRounds does what is due. Only saves go by the clock, since they change nothing.
func (t *trainer) betweenRounds(trained bool) (err error) {
	st := t.state
	switch {
	case st.Steps >= st.NextEvaluation && st.Steps > 0:
		err = t.evaluate()
	case st.Steps-t.meter.steps >= max(t.Settings.EvalEvery/5, st.Steps/500):
		err = t.report(t.measure())
	}
	if err == nil && trained && time.Since(t.saved) >= t.Settings.SaveEvery {
		err = t.save()
	}
	return err
}

// round learns from the pending experience while the next is played.
func (t *trainer) round(ctx context.Context) error {
	s, st := &t.Settings, t.state
	st.Pool.share(t.opponents[:len(s.Opponents)], s.OpponentShare)
	st.Pool.share(t.opponents[len(s.Opponents):], s.PastShare)
	t.playing = append(t.playing[:0], st.Learner.Weights...)
	policy := &selfplay.Policy{Weights: t.playing, Updates: st.Learner.Updates, Opponents: t.opponents}

	var next []*selfplay.Batch
	var collectErr error
	var collecting sync.WaitGroup
	t.cores.take(t.threads)
	collecting.Go(func() { next, collectErr = t.source.collect(ctx, policy) })
	err := t.learn(st.Pending)
	t.cores.give(t.threads)
	collecting.Wait()
	st.Pending = next
	return errors.Join(err, collectErr)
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
	if total := t.average(stats.Steps) + stats.PolicyLoss + stats.ValueError + stats.Entropy; math.IsNaN(total) || math.IsInf(total, 0) {
		return fmt.Errorf("the loss or the weights became NaN or infinite at step %d; the last save is untouched; try a lower learning_rate in a new folder", st.Steps)
	}
	return nil
}

// average moves the running average toward the weights, and returns its sum, to
// show up a NaN. The average has the calm of a low learning rate at any moment,
// so a run needs no schedule that knows when it will end.
func (t *trainer) average(steps int64) float64 {
	st := t.state
	rate := float32(min(float64(steps)/(t.Settings.Averaging*float64(st.Steps)+1), 1))
	return float64(learner.Blend(st.Average, st.Learner.Weights, rate))
}

// evaluate is the scheduled evaluation, which also renews the champion and the pool.
func (t *trainer) evaluate() (err error) {
	s, st := &t.Settings, t.state
	record := t.measure()
	if st.Champion, err = t.challenge(&record); err != nil {
		return err
	}
	st.NextEvaluation = st.Steps + max(s.EvalEvery, st.Steps/100)
	if t.Spec.Players > 1 && s.PastShare > 0 {
		st.Pool.add(st.Steps, t.model(st.Average, st.Steps), s.PastPolicies)
	}
	if t.opponents, err = t.roster(); err != nil {
		return err
	}
	if err := t.saveBest(st.Champion); err != nil {
		return err
	}
	return t.report(record)
}

// finish gives the latest policy its chance to be the best, and saves. It leaves
// the champion as it is, so that a stop has no effect on the rest of the run.
func (t *trainer) finish() error {
	if t.state.Steps == t.meter.steps && t.state.Steps == t.bestSteps {
		return t.save()
	}
	record := t.measure()
	best, err := t.challenge(&record)
	if err == nil {
		err = t.saveBest(best)
	}
	if err == nil {
		err = t.report(record)
	}
	if err != nil {
		return err
	}
	return t.save()
}
