// Package remote has a run's games played elsewhere: a Source orders batches, and Workers play them.
package remote

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/selfplay"
	"github.com/broadside/broadside/train/settings"
)

// Config is what a Source needs of a run.
type Config struct {
	// Do and Cores are those of train.Remote.
	Do    func(ctx context.Context, order []byte, attachments map[string][]byte, accept func(answer []byte) error) error
	Cores func() int
	// Setup encodes the run for its workers. It is called whenever the opponents have changed.
	Setup func() ([]byte, error)
	// Stale is told of the steps that came too late to use.
	Stale func(steps int64)

	Set      env.FeatureSet
	Settings *settings.Settings
	MaxLag   int64
}

// Source orders one batch at a time, and only as many as the learner will
// soon use. That is what bounds the queues and the age of the experience.
type Source struct {
	Config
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

// NewSource returns a source that has ordered nothing yet.
func NewSource(c Config) *Source {
	// Half of MaxLag passes while a batch waits for the others. The rest is slack for slow workers.
	most := min(c.MaxLag, 1<<20) * int64(c.Settings.Batch) / int64(c.Settings.ActorSteps) / 2
	s := &Source{Config: c, arrivals: make(chan arrival, min(max(int(most), c.Settings.Actors), maxInFlight))}
	s.stopped, s.stop = context.WithCancel(context.Background())
	return s
}

const maxInFlight = 2048

// Close abandons the orders in flight.
func (s *Source) Close() {
	s.stop()
	s.running.Wait()
}

// Play starts on a round of batches, and calls ended once they have come.
func (s *Source) Play(ctx context.Context, policy *selfplay.Policy, ended func([]*selfplay.Batch, error)) {
	go func() { ended(s.collect(ctx, policy)) }()
}

// collect returns a short round if ctx ends, since there may be no worker to finish it.
func (s *Source) collect(ctx context.Context, policy *selfplay.Policy) (batches []*selfplay.Batch, err error) {
	o, attachments, err := s.Prepare(policy)
	if err != nil {
		return nil, err
	}
	for len(batches) < s.Settings.Actors {
		// Two orders a core: one is played while the other travels.
		for ; s.inFlight < min(2*max(s.Cores(), 1), cap(s.arrivals)); s.inFlight++ {
			roster := s.roster
			s.running.Go(func() { s.arrivals <- s.fetch(o, attachments, roster) })
		}
		select {
		case <-ctx.Done():
			return batches, nil
		case a := <-s.arrivals:
			s.inFlight--
			switch {
			case a.err != nil:
				return batches, a.err
			case policy.Updates-a.batch.Updates > s.MaxLag:
				s.Stale(int64(a.batch.Steps()))
			default:
				batches = append(batches, a.batch)
			}
		}
	}
	return batches, nil
}

// Prepare encodes a round's order. The setup is large and seldom changes.
func (s *Source) Prepare(policy *selfplay.Policy) (o Order, attachments map[string][]byte, err error) {
	var roster []string
	for _, opponent := range policy.Opponents {
		roster, o.Shares = append(roster, opponent.Name), append(o.Shares, opponent.Share)
	}
	if s.setup == nil || !slices.Equal(roster, s.roster) {
		if s.setup, err = s.Setup(); err != nil {
			return o, nil, err
		}
		s.roster, s.setupName = roster, fmt.Sprintf("setup-%016x", rand.Uint64())
	}
	weights, err := WeightsFormat.Marshal(Weights{policy.Weights})
	o.Setup, o.Weights, o.Updates = s.setupName, fmt.Sprintf("weights-%016x", rand.Uint64()), policy.Updates
	o.Stage = policy.Stage
	return o, map[string][]byte{o.Setup: s.setup, o.Weights: weights}, err
}

func (s *Source) fetch(o Order, attachments map[string][]byte, roster []string) (a arrival) {
	o.Seed = rand.Uint64() // not the run's generator, or a restarted learner would order the same games again
	data, err := OrderFormat.Marshal(o)
	if err != nil {
		return arrival{err: err}
	}
	a.err = s.Do(s.stopped, data, attachments, func(answer []byte) (err error) {
		a.batch, err = s.Decode(answer, o.Updates, roster)
		return err
	})
	return a
}

// Decode returns the batch in an answer, if it is the one that was ordered and is safe to learn from.
func (s *Source) Decode(answer []byte, updates int64, roster []string) (*selfplay.Batch, error) {
	var e Experience
	if err := ExperienceFormat.Unmarshal(answer, &e); err != nil {
		return nil, err
	}
	if e.FeatureSet != s.Set.Name {
		return nil, fmt.Errorf("it has the feature set %.40q, and the run has %q", e.FeatureSet, s.Set.Name)
	}
	if err := e.Batch.Check(s.Set); err != nil {
		return nil, err
	}
	if steps := e.Batch.Steps(); steps == 0 || steps > s.Settings.LargestBatch(s.Set) || e.Batch.Updates != updates {
		return nil, errors.New("a batch is not the one that was ordered")
	}
	for _, o := range e.Batch.Outcomes {
		if !(o.Result >= -1 && o.Result <= 1) || o.Turns < 0 || o.Opponent != "" && !slices.Contains(roster, o.Opponent) {
			return nil, errors.New("a batch has an impossible outcome")
		}
	}
	return e.Batch, nil
}
