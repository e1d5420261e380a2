package train

import (
	"context"
	"slices"
	"time"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/metrics"
)

func (t *trainer) championModel() *models.Model {
	return t.model(t.state.Champion.Weights, t.state.Champion.Steps)
}

// challenge evaluates the latest policy, and fills in the record's scores. See evaluation.Run.Evaluate for the deadline.
func (t *trainer) challenge(ctx context.Context, record *metrics.Record, deadline time.Time) (v evaluation.Verdict, err error) {
	st := t.state
	run := evaluation.Run{
		Spec: t.Spec, Settings: &t.Settings, Model: t.model, Accuracy: t.accuracy,
		Latest: st.Average, Steps: st.Steps, Champion: st.Champion, Landmarks: st.Landmarks,
		Warm: st.Origin != 0, Parent: st.Parent,
	}
	insiders := t.insiders()
	for i, text := range insiders {
		run.Pool = append(run.Pool, evaluation.Opponent{Name: text, New: t.opponents[i].New})
	}
	if text := t.Settings.Yardstick; text != "" && t.outsider(text) == nil && !slices.Contains(insiders, text) {
		yardstick, err := t.agent(text)
		if err != nil {
			return v, t.Settings.Blame(text, err)
		}
		run.Others = append(run.Others, evaluation.Opponent{Name: text, New: yardstick})
	}
	programs := t.affordablePrograms(!deadline.IsZero())
	run.Others = append(run.Others, programs...)
	if v, err = run.Evaluate(ctx, deadline); err != nil {
		return v, err
	}
	t.chargePrograms(programs, v)
	record.Scores, record.Stretch, record.Best = v.Scores, v.Stretch, v.Best.Steps == st.Steps
	record.Counters = v.Counters
	return v, nil
}

// evaluate is the scheduled evaluation, which also renews the champion and the pool.
// One that is stopped changes nothing.
func (t *trainer) evaluate(ctx context.Context) error {
	s, st := &t.Settings, t.state
	record := t.measure()
	v, err := t.challenge(ctx, &record, time.Time{})
	var exploiter *models.Model
	if err == nil && ctx.Err() == nil && t.exploiterDue() {
		exploiter, err = t.trainExploiter(ctx)
	}
	if err != nil || ctx.Err() != nil {
		return err
	}
	if exploiter != nil {
		st.Pool.addExploiter(st.Steps, exploiter, s.PastPolicies)
	}
	st.Champion, st.NextEvaluation = v.Best, st.Steps+max(s.EvalEvery, st.Steps/100)
	st.Landmarks = v.Landmarks
	if t.meetsItsPast() && s.PastShare > 0 {
		st.Pool.add(st.Steps, t.model(st.Average, st.Steps), s.PastPolicies)
	}
	if t.opponents, err = t.roster(); err != nil {
		return err
	}
	if err := t.saveBest(st.Champion); err != nil {
		return err
	}
	if err := t.report(record, v.Clear); err != nil {
		return err
	}
	if record.Stretch != nil {
		t.logf("%v", record.Stretch)
	}
	return nil
}
