package train

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// Worker plays the games of one run whose Job has a Remote. It is safe for
// concurrent use, and keeps unfinished games from one order to the next.
type Worker struct {
	Spec env.Spec
	// Resolve is as in Job. The strings that it is given come from the learner, and are all kept ones.
	Resolve Resolver

	mu      sync.Mutex
	last    order    // names the attachments that run and weights came from
	run     *trainer // as much of the learner's as playing needs
	weights []float32
	idle    []*player
}

type player struct {
	actor      actor
	batch      selfplay.Batch
	featureSet string
}

// Play plays one batch on the calling goroutine, and returns the answer to the order.
func (w *Worker) Play(data []byte, attachments map[string][]byte) ([]byte, error) {
	var o order
	if err := orderFormat.Unmarshal(data, &o); err != nil {
		return nil, err
	}
	p, policy, err := w.take(o, attachments)
	if err != nil {
		return nil, err
	}
	if err := p.actor.Collect(&p.batch, policy); err != nil {
		return nil, err
	}
	answer, err := experienceFormat.Marshal(experience{p.featureSet, &p.batch})
	w.mu.Lock()
	defer w.mu.Unlock()
	w.idle = append(w.idle, p)
	return answer, err
}

// take returns an idle player, and what it is to play with.
func (w *Worker) take(o order, attachments map[string][]byte) (*player, *selfplay.Policy, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.run == nil || o.Setup != w.last.Setup {
		if err := w.adopt(attachments[o.Setup]); err != nil {
			return nil, nil, err
		}
		w.last.Setup = o.Setup
	}
	if w.weights == nil || o.Weights != w.last.Weights {
		var playing playingWeights
		if err := weightsFormat.Unmarshal(attachments[o.Weights], &playing); err != nil {
			return nil, nil, err
		}
		w.weights, w.last.Weights = playing.Weights, o.Weights
	}
	if len(w.weights) != len(w.run.state.Champion.Weights) || len(o.Shares) != len(w.run.opponents) {
		return nil, nil, errors.New("an order does not match the run's settings")
	}
	policy := &selfplay.Policy{Weights: w.weights, Updates: o.Updates, Opponents: slices.Clone(w.run.opponents)}
	for i, share := range o.Shares {
		policy.Opponents[i].Share = share
	}
	if len(w.idle) == 0 {
		state := selfplay.NewState(w.run.Settings.ActorGames, o.Seed)
		return &player{actor: w.run.newActor(&state), featureSet: w.run.Spec.FeatureSet}, policy, nil
	}
	p := w.idle[0]
	w.idle = slices.Delete(w.idle, 0, 1)
	return p, policy, nil
}

// adopt builds the roster by the trainer's own code, so that the two cannot differ.
func (w *Worker) adopt(data []byte) (err error) {
	var s setup
	if err := setupFormat.Unmarshal(data, &s); err != nil {
		return err
	}
	spec, err := w.Spec.With(s.FeatureSet)
	if err != nil {
		return fmt.Errorf("this worker lacks the run's feature set: %w", err)
	}
	st := &state{
		Settings: s.Settings, FeatureSet: s.FeatureSet, Champion: s.Champion, Pool: pool{Past: s.Past},
		Rivals: s.Rivals, Teacher: s.Teacher,
	}
	run := newTrainer(Job{Spec: spec, Resolve: w.Resolve}, st)
	if run.Settings, err = st.settings(); err != nil {
		return err
	}
	if err := run.Settings.Check(spec); err != nil {
		return fmt.Errorf("the run's settings: %w", err)
	}
	if len(s.Champion.Weights) != models.WeightCount(run.Settings.Shape(spec)) ||
		len(s.Past) > run.Settings.PastPolicies {
		return errors.New("the run's policies do not match its settings")
	}
	if w.run != nil {
		if conflicts := run.Settings.Conflicts(&w.run.Settings); len(conflicts) > 0 {
			return fmt.Errorf("the order is from another run: %s", conflicts[0])
		}
		run.opponents = w.run.opponents // spares unpacking the past policies again
	}
	if err = run.prepare(); err == nil {
		w.run = run
	}
	return err
}
