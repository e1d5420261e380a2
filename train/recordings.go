package train

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"sync"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/imitate"
	"github.com/broadside/broadside/train/metrics"
)

// Recording is a saved game to learn from.
type Recording struct {
	Start   env.Game     // before its first turn; the trainer plays it on
	Answers [][][]string // the lines that each player wrote, by turn and then by player
	Opening int          // how many of the first turns were no player's choice
	Players []int        // whose moves to learn
	// Seed is the game's, or 0 if unknown. Games that share one are held out together.
	Seed int64
}

// examples is what a run that imitates has made of its recordings.
type examples struct {
	taught, heldOut *imitate.Store

	orders, unmapped, skipped, unwanted int
	firstKeys                           []uint64
}

const (
	heldOutOneIn = 10
	skipsShown   = 100
)

func (x *examples) close() {
	for _, store := range []*imitate.Store{x.taught, x.heldOut} {
		if store != nil {
			store.Close()
		}
	}
}

// storeFor holds a game out by its key alone, but sees that two keys are enough to fill both stores.
func (x *examples) storeFor(key uint64) *imitate.Store {
	if len(x.firstKeys) == 0 || len(x.firstKeys) == 1 && key != x.firstKeys[0] {
		x.firstKeys = append(x.firstKeys, key)
	}
	if key != x.firstKeys[0] && (key == x.firstKeys[1] || key%heldOutOneIn == 0) {
		return x.heldOut
	}
	return x.taught
}

func (r *Recording) key() uint64 {
	rng := env.Rand(r.Seed)
	if r.Seed == 0 {
		sum := fnv.New64a()
		_, _ = fmt.Fprint(sum, r.Answers) // a hash takes any write
		rng = env.Rand(sum.Sum64())
	}
	return rng.Uint64()
}

// readRecordings labels the job's recordings, for at most half of its time.
func (t *trainer) readRecordings(ctx context.Context) (err error) {
	s, x := &t.Settings, &t.examples
	if x.taught, err = imitate.NewStore(filepath.Join(t.Dir, ".examples"), t.Spec); err != nil {
		return err
	}
	if x.heldOut, err = imitate.NewStore(filepath.Join(t.Dir, ".examples-held-out"), t.Spec); err != nil {
		return err
	}
	var group []func() (Recording, error)
	shown := time.Now()
	for open := range t.Recordings {
		if group = append(group, open); len(group) < 4*s.Workers {
			continue
		}
		if err := t.label(group); err != nil {
			return err
		}
		games := x.taught.Games + x.heldOut.Games
		if group = nil; ctx.Err() != nil {
			break
		} else if s.Time > 0 && games > 0 && time.Since(t.start) > s.Time/2 {
			t.logf("warning: reading has taken half of the time, so the rest of %s is left out", s.Imitate)
			break
		} else if time.Since(shown) > 5*time.Second {
			t.logf("read %d games", games)
			shown = time.Now()
		}
	}
	if err := errors.Join(t.label(group), x.taught.Flush(), x.heldOut.Flush()); err != nil {
		return err
	}
	return t.reportRecordings()
}

// label shares some recordings among the cores, and stores them in order.
func (t *trainer) label(group []func() (Recording, error)) error {
	s, x := &t.Settings, &t.examples
	labeller := imitate.Labeller{Spec: t.Spec, Reward: s.rewardWeights(t.Spec), Discount: float32(s.Discount)}
	games := make([]struct {
		imitate.Labelled
		key uint64
		err error
	}, len(group))
	var workers sync.WaitGroup
	for worker := range s.Workers {
		workers.Go(func() {
			for i := worker; i < len(group); i += s.Workers {
				g := &games[i]
				var r Recording
				if r, g.err = group[i](); g.err == nil && len(r.Players) > 0 {
					g.key = r.key()
					g.Labelled, g.err = labeller.Label(r.Start, r.Answers, r.Opening, r.Players)
				}
			}
		})
	}
	workers.Wait()
	for _, g := range games {
		if g.err != nil {
			if x.skipped++; x.skipped <= skipsShown {
				t.logf("skipping %s", terminal.Printable(g.err.Error()))
			}
			continue
		}
		if x.orders, x.unmapped = x.orders+g.Orders, x.unmapped+g.Unmapped; len(g.Examples) == 0 {
			x.unwanted++
		} else if err := x.storeFor(g.key).Add(g.Examples); err != nil {
			return err
		}
	}
	return nil
}

func (t *trainer) reportRecordings() error {
	s, x := &t.Settings, &t.examples
	left := fmt.Sprintf("files skipped: %d; games with no move to learn: %d", x.skipped, x.unwanted)
	if x.taught.Games == 0 {
		return fmt.Errorf("%s has no usable game of %s (%s)", s.Imitate, t.Spec.Name, left)
	}
	t.logf("%s: learning from %d games (%d decisions), and holding out %d; %s",
		s.Imitate, x.taught.Games, x.taught.Decisions, x.heldOut.Games, left)
	t.logf("%d of %d orders (%.1f%%) could not be mapped to an action, and are left out",
		x.unmapped, x.orders, 100*float64(x.unmapped)/float64(x.orders))
	if x.heldOut.Games == 0 {
		t.logf("warning: there are too few games to hold one out, so no accuracy is measured")
	}
	return nil
}

// accuracy is how often a quantised model repeats the moves of the games that are held out.
func (t *trainer) accuracy(m *models.Model) (metrics.Score, error) {
	net, err := m.Network()
	if err != nil {
		return metrics.Score{}, err
	}
	return t.examples.heldOut.Accuracy(net)
}
