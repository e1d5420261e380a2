package train

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/broadside/broadside/train/internal/selfplay"
)

// Remote carries a run's orders to Workers, wherever they are. Its methods are called concurrently.
type Remote interface {
	// Do hands the order and its attachments to Worker.Play, and the answer to
	// accept. It returns nil once accept has, and never calls accept after that.
	// An attachment's name always stands for the same bytes, so it can be cached.
	Do(ctx context.Context, order []byte, attachments map[string][]byte, accept func(answer []byte) error) error
	// Cores is how many orders the workers can play at once just now.
	Cores() int
}

// remoteSource orders one batch at a time, and only as many as the learner will
// soon use. That is what bounds the queues and the age of the experience.
type remoteSource struct {
	t        *trainer
	running  sync.WaitGroup
	stopped  context.Context
	stop     context.CancelFunc
	arrivals chan arrival // has room for all that may be in flight
	inFlight int

	roster    []string // the opponents in setup
	setup     []byte
	setupName string
}

type arrival struct {
	batch *selfplay.Batch
	err   error
}

func newRemoteSource(t *trainer) *remoteSource {
	// Half of MaxLag passes while a batch waits for the others. The rest is slack for slow workers.
	most := min(t.MaxLag, 1<<20) * int64(t.Settings.Batch) / int64(t.Settings.ActorSteps) / 2
	s := &remoteSource{t: t, arrivals: make(chan arrival, min(max(int(most), t.Settings.Actors), maxInFlight))}
	s.stopped, s.stop = context.WithCancel(context.Background())
	return s
}

const maxInFlight = 2048

// close abandons the orders in flight.
func (s *remoteSource) close() {
	s.stop()
	s.running.Wait()
}

func (s *remoteSource) play(ctx context.Context, policy *selfplay.Policy, ended func([]*selfplay.Batch, error)) {
	go func() { ended(s.collect(ctx, policy)) }()
}

// collect returns a short round if ctx ends, since there may be no worker to finish it.
func (s *remoteSource) collect(ctx context.Context, policy *selfplay.Policy) (batches []*selfplay.Batch, err error) {
	o, attachments, err := s.prepare(policy)
	if err != nil {
		return nil, err
	}
	for len(batches) < s.t.Settings.Actors {
		// Two orders a core: one is played while the other travels.
		for ; s.inFlight < min(2*max(s.t.Remote.Cores(), 1), cap(s.arrivals)); s.inFlight++ {
			roster := s.roster
			s.running.Go(func() { s.arrivals <- s.fetch(o, attachments, roster) })
		}
		select {
		case <-ctx.Done():
			return batches, nil
		case a := <-s.arrivals:
			switch s.inFlight--; {
			case a.err != nil:
				return batches, a.err
			case policy.Updates-a.batch.Updates > s.t.MaxLag:
				s.t.meter.stale += int64(a.batch.Steps())
			default:
				batches = append(batches, a.batch)
			}
		}
	}
	return batches, nil
}

// prepare encodes a round's order. The setup is large and seldom changes.
func (s *remoteSource) prepare(policy *selfplay.Policy) (o order, attachments map[string][]byte, err error) {
	var roster []string
	for _, opponent := range policy.Opponents {
		roster, o.Shares = append(roster, opponent.Name), append(o.Shares, opponent.Share)
	}
	if s.setup == nil || !slices.Equal(roster, s.roster) {
		if s.setup, err = s.t.encodeSetup(); err != nil {
			return o, nil, err
		}
		s.roster, s.setupName = roster, fmt.Sprintf("setup-%016x", rand.Uint64())
	}
	weights, err := weightsFormat.Marshal(playingWeights{policy.Weights})
	o.Setup, o.Weights, o.Updates = s.setupName, fmt.Sprintf("weights-%016x", rand.Uint64()), policy.Updates
	return o, map[string][]byte{o.Setup: s.setup, o.Weights: weights}, err
}

func (s *remoteSource) fetch(o order, attachments map[string][]byte, roster []string) (a arrival) {
	o.Seed = rand.Uint64() // not the run's generator, or a restarted learner would order the same games again
	data, err := orderFormat.Marshal(o)
	if err != nil {
		return arrival{err: err}
	}
	a.err = s.t.Remote.Do(s.stopped, data, attachments, func(answer []byte) (err error) {
		a.batch, err = s.t.decodeExperience(answer, o.Updates, roster)
		return err
	})
	return a
}

// decodeExperience returns the batch in an answer, if it is the one that was ordered and is safe to learn from.
func (j *Job) decodeExperience(answer []byte, updates int64, roster []string) (*selfplay.Batch, error) {
	var e experience
	if err := experienceFormat.Unmarshal(answer, &e); err != nil {
		return nil, err
	}
	if e.FeatureSet != j.Spec.FeatureSet {
		return nil, fmt.Errorf("it has the feature set %.40q, and the run has %q", e.FeatureSet, j.Spec.FeatureSet)
	}
	if err := e.Batch.Check(j.Spec); err != nil {
		return nil, err
	}
	if steps := e.Batch.Steps(); steps == 0 || steps > j.mostSteps() || e.Batch.Updates != updates {
		return nil, errors.New("a batch is not the one that was ordered")
	}
	for _, o := range e.Batch.Outcomes {
		if o.Result < -1 || o.Result > 1 || o.Turns < 0 || o.Opponent != "" && !slices.Contains(roster, o.Opponent) {
			return nil, errors.New("a batch has an impossible outcome")
		}
	}
	return e.Batch, nil
}
