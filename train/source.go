package train

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/broadside/broadside/train/internal/selfplay"
)

// source is where experience comes from.
type source interface {
	// Play starts on a round of batches, with this policy or a recent one, and calls ended once they
	// are played. They and policy.Weights are in use until the call after the next.
	Play(ctx context.Context, policy *selfplay.Policy, ended func([]*selfplay.Batch, error))
}

// round is experience that is being played.
type round struct {
	played  sync.WaitGroup
	batches []*selfplay.Batch
	err     error
	claim   *sync.WaitGroup // of the cores to learn from it on
}

// newRound returns a round, and the function that ends it.
func (t *trainer) newRound() (*round, func([]*selfplay.Batch, error)) {
	r := new(round)
	r.played.Add(1)
	return r, func(batches []*selfplay.Batch, err error) {
		r.batches, r.err, r.claim = batches, err, t.cores.claim(t.threads, true)
		r.played.Done()
	}
}

// wait returns holding the learner's cores.
func (r *round) wait() ([]*selfplay.Batch, error) {
	r.played.Wait()
	r.claim.Wait()
	return r.batches, r.err
}

// localSource plays in this process. Each actor has its own generator, so the
// experience does not depend on which core plays it, or when.
type localSource struct {
	cores   *cores
	actors  []selfplay.Collector
	latest  []chan error         // each actor's last batch reports here
	batches [2][]*selfplay.Batch // one round is learned from while the other is filled
}

func newLocalSource(newActor func(*selfplay.State) selfplay.Collector, states []selfplay.State, cores *cores) *localSource {
	s := &localSource{cores: cores, latest: make([]chan error, len(states))}
	for i := range states {
		s.actors = append(s.actors, newActor(&states[i]))
		s.batches[0], s.batches[1] = append(s.batches[0], new(selfplay.Batch)), append(s.batches[1], new(selfplay.Batch))
	}
	return s
}

// Play lets each actor start as soon as it has finished its own part of the round before, so no core
// waits for the slowest. It always finishes, which takes a moment, so that a stop falls between rounds.
func (s *localSource) Play(_ context.Context, policy *selfplay.Policy, ended func([]*selfplay.Batch, error)) {
	s.batches[0], s.batches[1] = s.batches[1], s.batches[0]
	batches, errs := s.batches[0], make([]error, len(s.actors))
	var finished atomic.Int32
	for i, actor := range s.actors {
		before, done := s.latest[i], make(chan error, 1)
		s.latest[i] = done
		go func() {
			if before != nil {
				errs[i] = <-before
			}
			s.cores.take(1)
			defer s.cores.give(1) // after ended, so that the learner gets this core
			if errs[i] == nil {
				errs[i] = actor.Collect(batches[i], policy)
			}
			done <- errs[i]
			if int(finished.Add(1)) == len(errs) {
				ended(batches, errors.Join(errs...))
			}
		}()
	}
}
