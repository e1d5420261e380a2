package replay

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
)

// guessAnswers finds answers of the bot's own with which a seat can read the whole dump.
func (d *dump) guessAnswers() error {
	if !d.memory.ownAnswers {
		return d.answerAnyhow()
	}
	// A search that goes wrong early seldom recovers, so many short ones in new orders beat one long one.
	s := answerSearch{dump: d, rng: rand.New(rand.NewPCG(1, 1))}
	for spent, budget := 0, firstBudget; spent < totalBudget; spent, budget = spent+budget-s.budget, budget+budget/8 {
		s.budget = budget
		if over := s.extend(d.newCursor(), nil, 0); s.found {
			d.unsure = d.unsure || over && d.memory.needed // the search for a second history was cut off
			return nil
		} else if !over {
			return s.refusal("fit")
		}
	}
	return s.refusal("were found to fit")
}

// answerAnyhow is guessAnswers for a game in which any answers will do.
func (d *dump) answerAnyhow() error {
	s := answerSearch{dump: d}
	d.answers = nil
	for c := d.newCursor(); ; {
		err := c.read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			s.deepest, s.err = c.turn, d.explain(err, c)
			return s.refusal("fit")
		}
		answer := func(seat env.Seat) {
			decide(d.game.Spec, seat, func(obs *env.Observation) int32 { return obs.Actions[0] })
		}
		answer(c.seat)
		d.answers = append(d.answers, answer)
	}
}

// How many turns answerSearch may read: in its first try, and in all of them, which takes under a second.
const firstBudget, totalBudget = 500, 300_000

// confirmBudget is how many more it may read in looking for a second history, once it has one.
const confirmBudget = 100_000

// answerSearch tries answers depth first. After a failure it reads from the start.
type answerSearch struct {
	*dump
	rng     *rand.Rand
	budget  int
	found   bool
	known   uint64 // a hash of the features of every turn of the first history found
	deepest int
	err     error // of the try that read furthest
}

// refusal adds the likely cause to the error of a turn that does not follow from those before it.
func (s *answerSearch) refusal(fit string) error {
	if s.deepest == 1 || !s.memory.needed || errors.Is(s.err, errTooLong) || errors.Is(s.err, errCutShort) {
		return s.err
	}
	return fmt.Errorf("%w (no answers of the bot's own %s: the input skips a turn, starts in mid-game or has "+
		"other text, and %s needs every turn from the bot's first)", s.err, fit, s.game.Spec.Name)
}

// extend tries the histories that start with the answers that a cursor has given, and reports whether the
// search is over. seen is a hash of the features of the turns that those answered.
func (s *answerSearch) extend(c *cursor, answers []records.Answer, seen uint64) (over bool) {
	err := c.read()
	if err != nil && err != io.EOF {
		if c.turn > s.deepest {
			s.deepest, s.err = c.turn, s.explain(err, c)
		}
		s.budget -= c.work()
		return s.budget < 0
	}
	options, features := choices(s.game.Spec, c.seat)
	seen = (seen+1)*0x9e3779b97f4a7c15 ^ features
	if err == io.EOF || c.feed.given == len(s.lines) {
		if !s.found {
			s.budget = confirmBudget
			s.found, s.answers, s.known = true, slices.Clone(answers), seen
		}
		s.unsure, s.budget = seen != s.known, s.budget-c.work()
		return s.unsure || s.budget < 0
	}
	s.rng.Shuffle(len(options), reflect.Swapper(options))
	for i, answer := range options {
		history := append(answers, answer) // siblings may share the room, as they are tried one after the other
		if i == 0 {
			answer(c.seat)
		} else {
			c = s.cursorAfter(history)
		}
		if s.extend(c, history, seen) {
			return true
		}
	}
	return false
}

// cursorAfter returns a cursor that has read, and answered, turns that are known to be readable.
func (d *dump) cursorAfter(answers []records.Answer) *cursor {
	c := d.newCursor()
	for _, answer := range answers {
		_ = c.read()
		answer(c.seat)
	}
	return c
}

// choices returns the answers to try on a seat, and a hash of what its decisions observe. Only the first decision's action varies.
func choices(spec env.Spec, seat env.Seat) (options []records.Answer, seen uint64) {
	var first []int32
	decide(spec, seat, func(obs *env.Observation) int32 {
		if first == nil {
			first = slices.Clone(obs.Actions)
		}
		dice := agents.Dice{Seed: seen}
		seen = dice.For(obs).Uint64()
		return obs.Actions[0]
	})
	for _, action := range first {
		options = append(options, func(seat env.Seat) {
			taken := 0
			decide(spec, seat, func(obs *env.Observation) int32 {
				taken++
				if taken == 1 {
					return action
				}
				return obs.Actions[0]
			})
		})
	}
	if options == nil {
		options = []records.Answer{func(seat env.Seat) { decide(spec, seat, nil) }}
	}
	return options, seen
}

// decide answers through the default feature set, with an encoder that remembers nothing of earlier turns.
func decide(spec env.Spec, seat env.Seat, pick func(*env.Observation) int32) {
	var obs env.Observation
	controls := spec.FeatureSets[0].NewControls()
	controls.Begin(seat)
	for _, due := controls.Next(); due; _, due = controls.Next() {
		controls.Observe(&obs)
		controls.Choose(int(pick(&obs)))
	}
}
