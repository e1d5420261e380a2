package train

import (
	"context"
	"errors"
	"sync"

	"github.com/broadside/broadside/train/internal/selfplay"
)

// source is where experience comes from.
type source interface {
	// collect returns a round of batches, played with this policy or a recent
	// one. They stay valid until the call after the next returns. It runs while
	// the learner works on the round before, and must not keep policy.Weights.
	collect(ctx context.Context, policy *selfplay.Policy) ([]*selfplay.Batch, error)
}

// cores is a semaphore that the learner and the actors share, so that a core
// turns to playing as soon as it has finished learning.
type cores chan struct{}

func (c cores) take(n int) {
	for range n {
		c <- struct{}{}
	}
}

func (c cores) give(n int) {
	for range n {
		<-c
	}
}

// localSource plays in this process. Each actor has its own generator, so the
// experience does not depend on which core plays it, or when.
type localSource struct {
	cores   cores
	actors  []actor
	batches [2][]*selfplay.Batch // one round is learned from while the other is filled
}

func newLocalSource(newActor func(*selfplay.State) actor, states []selfplay.State, cores cores) *localSource {
	s := &localSource{cores: cores}
	for i := range states {
		s.actors = append(s.actors, newActor(&states[i]))
		s.batches[0], s.batches[1] = append(s.batches[0], new(selfplay.Batch)), append(s.batches[1], new(selfplay.Batch))
	}
	return s
}

// collect always finishes its round, which takes a moment, so that a stop falls between rounds.
func (s *localSource) collect(_ context.Context, policy *selfplay.Policy) ([]*selfplay.Batch, error) {
	s.batches[0], s.batches[1] = s.batches[1], s.batches[0]
	errs := make([]error, len(s.actors))
	var group sync.WaitGroup
	for i, actor := range s.actors {
		group.Go(func() {
			s.cores.take(1)
			defer s.cores.give(1)
			errs[i] = actor.Collect(s.batches[0][i], policy)
		})
	}
	group.Wait()
	return s.batches[0], errors.Join(errs...)
}
