package remote

import (
	"errors"
	"slices"
	"sync"

	"github.com/broadside/broadside/train/internal/selfplay"
)

// Run is as much of the learner's run as playing needs.
type Run struct {
	FeatureSet     string
	Weights, Games int // how many the network has, and how many an actor plays side by side
	Opponents      []selfplay.Opponent
	NewActor       func(*selfplay.State) selfplay.Collector
}

// Adopt reads what Config.Setup wrote. A Worker makes one call at a time.
type Adopt func(setup []byte) (*Run, error)

// Worker answers the orders of one Source. It is safe for concurrent use.
type Worker struct {
	mu      sync.Mutex
	last    Order // names the attachments that run and weights came from
	run     *Run
	weights []float32
	idle    []*player
}

type player struct {
	actor      selfplay.Collector
	batch      selfplay.Batch
	featureSet string
}

// Play plays one batch on the calling goroutine, and returns the answer to the order.
func (w *Worker) Play(data []byte, attachments map[string][]byte, adopt Adopt) ([]byte, error) {
	var o Order
	if err := OrderFormat.Unmarshal(data, &o); err != nil {
		return nil, err
	}
	p, policy, err := w.take(o, attachments, adopt)
	if err != nil {
		return nil, err
	}
	if err := p.actor.Collect(&p.batch, policy); err != nil {
		return nil, err
	}
	answer, err := ExperienceFormat.Marshal(Experience{p.featureSet, &p.batch})
	w.mu.Lock()
	defer w.mu.Unlock()
	w.idle = append(w.idle, p)
	return answer, err
}

// take returns an idle player, and what it is to play with.
func (w *Worker) take(o Order, attachments map[string][]byte, adopt Adopt) (*player, *selfplay.Policy, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.run == nil || o.Setup != w.last.Setup {
		run, err := adopt(attachments[o.Setup])
		if err != nil {
			return nil, nil, err
		}
		w.run, w.last.Setup = run, o.Setup
	}
	if w.weights == nil || o.Weights != w.last.Weights {
		var playing Weights
		if err := WeightsFormat.Unmarshal(attachments[o.Weights], &playing); err != nil {
			return nil, nil, err
		}
		w.weights, w.last.Weights = playing.Weights, o.Weights
	}
	if len(w.weights) != w.run.Weights || len(o.Shares) != len(w.run.Opponents) {
		return nil, nil, errors.New("an order does not match the run's settings")
	}
	policy := &selfplay.Policy{Weights: w.weights, Updates: o.Updates, Stage: o.Stage, Opponents: slices.Clone(w.run.Opponents)}
	for i, share := range o.Shares {
		policy.Opponents[i].Share = share
	}
	if len(w.idle) == 0 {
		state := selfplay.NewState(w.run.Games, o.Seed)
		return &player{actor: w.run.NewActor(&state), featureSet: w.run.FeatureSet}, policy, nil
	}
	p := w.idle[0]
	w.idle = slices.Delete(w.idle, 0, 1)
	return p, policy, nil
}
