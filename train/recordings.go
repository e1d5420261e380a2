package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/imitate"
	"github.com/broadside/broadside/train/metrics"
)

// Recording is a saved game to learn from.
type Recording struct {
	Start env.Game // before its first turn; the trainer plays it on
	// Answers has the lines that each player wrote, by turn and then by player.
	// With three players or more, one who is asked and has none forfeits.
	Answers [][][]string
	Opening int   // how many of the first turns were no player's choice
	Players []int // whose moves to learn
	// Seed is the game's, or 0 if unknown. Games that share one are held out together.
	Seed int64
}

// examples is what a run that imitates has made of its recordings.
type examples struct {
	taught, heldOut *imitate.Store

	split *imitate.Split

	games, orders, inexact, unmapped, skipped, unwanted int
}

const skipsShown = 100

func (x *examples) close() {
	for _, store := range []*imitate.Store{x.taught, x.heldOut} {
		if store != nil {
			store.Close()
		}
	}
}

// add stores a game. A copy is learned from again, as its player's habit, but would add nothing to a test.
func (x *examples) add(game *imitate.Labelled, seed int64) error {
	x.games++
	switch heldOut, isCopy := x.split.Place(game.ID(), seed); {
	case !heldOut:
		return x.taught.Add(game.Examples)
	case !isCopy:
		return x.heldOut.Add(game.Examples)
	}
	return nil
}

// readRecordings labels the job's recordings, for at most half of its time.
func (t *trainer) readRecordings(ctx context.Context) (err error) {
	s, x := &t.Settings, &t.examples
	if x.taught, err = imitate.NewStore(filepath.Join(t.Dir, ".examples"), t.set); err != nil {
		return err
	}
	if x.heldOut, err = imitate.NewStore(filepath.Join(t.Dir, ".examples-held-out"), t.set); err != nil {
		return err
	}
	x.split = imitate.NewSplit(t.state.Taught)
	var group []func() (Recording, error)
	shown := time.Now()
	for open := range t.Recordings {
		group = append(group, open)
		if len(group) < 4*s.Workers {
			continue
		}
		if err := t.label(group); err != nil {
			return err
		}
		group = nil
		if ctx.Err() != nil {
			break
		} else if s.Time > 0 && x.games > 0 && time.Since(t.start) > s.Time/2 {
			t.logf("warning: reading has taken half of the time, so the rest of %s is left out", s.Imitate)
			break
		} else if time.Since(shown) > 5*time.Second {
			t.logf("read %d games", x.games)
			shown = time.Now()
		}
	}
	if err := errors.Join(t.label(group), x.taught.Flush(), x.heldOut.Flush()); err != nil {
		return err
	}
	t.state.Taught = x.split.Taught()
	return cmp.Or(t.reportRecordings(), t.rescore())
}

// label shares some recordings among the cores, and stores them in order.
func (t *trainer) label(group []func() (Recording, error)) error {
	s, x := &t.Settings, &t.examples
	labeller := imitate.Labeller{Spec: t.Spec, Set: t.set, Reward: s.RewardWeights(t.Spec), Discount: float32(s.Discount)}
	games := make([]struct {
		imitate.Labelled
		seed int64
		err  error
	}, len(group))
	var workers sync.WaitGroup
	for worker := range s.Workers {
		workers.Go(func() {
			for i := worker; i < len(group); i += s.Workers {
				g := &games[i]
				var r Recording
				if r, g.err = group[i](); g.err == nil && len(r.Players) > 0 {
					g.seed = r.Seed
					g.Labelled, g.err = labeller.Label(r.Start, r.Answers, r.Opening, r.Players)
				}
			}
		})
	}
	workers.Wait()
	for _, g := range games {
		if g.err != nil {
			x.skipped++
			if x.skipped <= skipsShown {
				t.logf("skipping %s", g.err)
			}
			continue
		}
		x.orders, x.inexact, x.unmapped = x.orders+g.Orders, x.inexact+g.Inexact, x.unmapped+g.Unmapped
		if len(g.Examples) == 0 {
			x.unwanted++
		} else if err := x.add(&g.Labelled, g.seed); err != nil {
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
	t.logf("%s has %d games, of which %d distinct: learning from %d games (%d decisions), and holding out %d distinct; %s",
		s.Imitate, x.games, x.split.Distinct(), x.taught.Games, x.taught.Decisions, x.heldOut.Games, left)
	t.logf("%d of %d orders (%.1f%%) could not be mapped to an action, and are left out",
		x.unmapped, x.orders, 100*float64(x.unmapped)/float64(x.orders))
	if x.inexact > 0 {
		t.logf("%d orders have no exact action, and are learned as the nearest one", x.inexact)
	}
	if x.heldOut.Games == 0 {
		t.logf("warning: there are too few games to hold one out, so no accuracy is measured")
	}
	return nil
}

// rescore measures the policies that later ones are compared with, since the games may have changed between starts.
func (t *trainer) rescore() error {
	st := t.state
	if st.Champion.Rated {
		score, err := t.accuracy(t.championModel())
		if err != nil {
			return err
		}
		st.Champion.Score = score.Score
	}
	for i, l := range st.Landmarks {
		if l.Steps == 0 {
			continue
		}
		score, err := t.accuracy(t.model(l.Weights, l.Steps))
		if err != nil {
			return err
		}
		st.Landmarks[i] = evaluation.NewLandmark(l.Steps, l.Weights, score)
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
