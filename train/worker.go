package train

import (
	"errors"
	"fmt"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/remote"
)

// Worker plays the games of one run whose Job has a Remote. It is safe for
// concurrent use, and keeps unfinished games from one order to the next.
type Worker struct {
	Spec env.Spec
	// Resolve is as in Job. The strings that it is given come from the learner, and are all kept ones.
	Resolve Resolver

	worker remote.Worker
	run    *trainer // as much of the learner's as playing needs
}

// Play plays one batch on the calling goroutine, and returns the answer to the order.
func (w *Worker) Play(order []byte, attachments map[string][]byte) ([]byte, error) {
	return w.worker.Play(order, attachments, w.adopt)
}

// adopt builds the roster by the trainer's own code, so that the two cannot differ.
func (w *Worker) adopt(data []byte) (*remote.Run, error) {
	var s setup
	if err := setupFormat.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	set, err := w.Spec.FeatureSet(s.FeatureSet)
	if err != nil {
		return nil, fmt.Errorf("this worker lacks the run's feature set: %w", err)
	}
	st := &state{
		Settings: s.Settings, FeatureSet: s.FeatureSet, Champion: s.Champion, Pool: pool{Past: s.Past, Exploiters: s.Exploiters},
		Rivals: s.Rivals, Teacher: s.Teacher,
	}
	run := newTrainer(Job{Spec: w.Spec, Resolve: w.Resolve, set: set}, st)
	if run.Settings, err = st.settings(); err != nil {
		return nil, err
	}
	if err := run.Settings.Check(w.Spec); err != nil {
		return nil, fmt.Errorf("the run's settings: %w", err)
	}
	if len(s.Champion.Weights) != models.WeightCount(run.Settings.Shape(set)) ||
		max(len(s.Past), len(s.Exploiters)) > run.Settings.PastPolicies {
		return nil, errors.New("the run's policies do not match its settings")
	}
	if w.run != nil {
		if conflicts := run.Settings.Conflicts(&w.run.Settings); len(conflicts) > 0 {
			return nil, fmt.Errorf("the order is from another run: %s", conflicts[0])
		}
		run.opponents = w.run.opponents // spares unpacking the past policies again
	}
	if err := run.prepare(); err != nil {
		return nil, err
	}
	w.run = run
	return &remote.Run{
		FeatureSet: set.Name, Weights: len(s.Champion.Weights), Games: run.Settings.ActorGames,
		Opponents: run.opponents, NewActor: run.newActor,
	}, nil
}
