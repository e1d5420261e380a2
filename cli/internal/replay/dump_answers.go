package replay

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

// guessAnswers finds answers of the bot's own with which a seat can read the whole dump.
func (d *dump) guessAnswers() error {
	if _, ok := d.spec.NewSeat(d.league).(*caribbean.Seat); ok {
		return d.followShips()
	}
	d.memory = probeMemory(d.spec, d.league)
	// A search that goes wrong early seldom recovers, so many short ones in new orders beat one long one.
	s := answerSearch{dump: d, rng: rand.New(rand.NewPCG(1, 1))}
	for spent, budget := 0, firstBudget; spent < totalBudget; spent, budget = spent+budget, budget+budget/8 {
		s.budget = budget
		if over := s.extend(nil, nil); s.found {
			d.unsure = d.unsure || over && d.memory.needed // the search for a second history was cut off
			return nil
		} else if !over {
			return s.refusal("fit")
		}
	}
	return s.refusal("were found to fit")
}

// How many turns answerSearch may read: in its first try, and in all of them, which takes under a second.
const firstBudget, totalBudget = 500, 300_000

// confirmBudget is how many more it may read in looking for a second history, once it has one.
const confirmBudget = 100_000

// answerSearch tries answers depth first. A seat cannot be copied, so each try reads from the start.
type answerSearch struct {
	*dump
	rng     *rand.Rand
	budget  int
	found   bool
	known   []uint16 // the features of every turn of the first history found
	deepest int
	err     error // of the try that read furthest
}

// refusal adds the likely cause to the error of a turn that does not follow from those before it.
func (s *answerSearch) refusal(fit string) error {
	if s.deepest == 1 || !s.memory.needed || errors.Is(s.err, errTooLong) || errors.Is(s.err, errCutShort) {
		return s.err
	}
	return fmt.Errorf("%w (no answers of the bot's own %s: the input skips a turn, starts in mid-game or has "+
		"other text, and %s needs every turn from the bot's first)", s.err, fit, s.spec.Name)
}

// extend tries the histories that start with some answers, and reports whether the search is over.
// seen has the features of the turns that those answered.
func (s *answerSearch) extend(answers []ownAnswer, seen []uint16) (over bool) {
	var seat env.Seat
	turns := len(answers) + 1
	if turns > maxEntries {
		s.err = errTooLong
		return false
	}
	ends, err := s.follow(answers, turns, func(_ int, visited env.Seat) error {
		seat = visited
		return nil
	})
	if s.budget -= turns; err != nil {
		if turns > s.deepest {
			s.deepest, s.err = turns, err
		}
		return s.budget < 0
	}
	options, features := choices(seat)
	features = slices.Concat(seen, features)
	if len(ends) < turns || ends[turns-1] == len(s.lines) {
		if !s.found {
			s.budget = confirmBudget
			s.found, s.answers, s.known = true, slices.Clone(answers), features
		}
		s.unsure = !slices.Equal(features, s.known)
		return s.unsure || s.budget < 0
	}
	s.rng.Shuffle(len(options), reflect.Swapper(options))
	return slices.ContainsFunc(options, func(answer ownAnswer) bool {
		return s.extend(append(answers, answer), features)
	})
}

// choices returns the answers to try on a seat, and what its units observe. Only the first unit's action varies.
func choices(seat env.Seat) (options []ownAnswer, features []uint16) {
	var units []int
	var legal [env.MaxUnits][]uint16
	for unit := range env.MaxUnits {
		if seat.Active(unit) {
			var obs env.Observation
			seat.Observe(unit, &obs)
			units, legal[unit], features = append(units, unit), obs.AppendLegal(nil), append(features, obs.Features...)
		}
	}
	if len(units) == 0 {
		return []ownAnswer{func(env.Seat) {}}, nil
	}
	for _, action := range legal[units[0]] {
		options = append(options, func(seat env.Seat) {
			seat.Choose(units[0], int(action))
			for _, unit := range units[1:] {
				seat.Choose(unit, int(legal[unit][0]))
			}
		})
	}
	return options, features
}
