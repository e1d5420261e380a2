package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

const (
	// sameRuns is how many runs in a row must show a difference before the port is blamed for it.
	// A referee that rolls its own dice may well repeat itself once.
	sameRuns = 4
	// mostChanges is how often the runs may vary in the current mode, where a busy machine makes a bot late.
	mostChanges = 5
	// A referee ignores the seed if it repeats itself on otherSeeds seeds that change the port's game.
	otherSeeds, mostSeedsTried = 6, 100
)

// RefereeError is a referee that the port cannot be compared with.
type RefereeError struct {
	Seed  int64
	Cause error
}

func (e *RefereeError) Error() string {
	return fmt.Sprintf("the referee is at fault, not the port: on seed %d it %v", e.Seed, e.Cause)
}

// run is one play of a script by the referee.
type run struct {
	*transcript
	spot
	input []string // what the referee gave at the spot
}

func (r run) agrees() bool { return r.spot == spot{} }

// play runs the referee once. Its error is never the referee's doing.
func (c *Check) play(ctx context.Context, s script) (r run, err error) {
	if c.Old {
		r.transcript, err = c.playOld(ctx, s)
	} else {
		r.transcript, err = c.playCurrent(ctx, s)
	}
	if err != nil {
		return r, err
	}
	r.spot, r.input = compare(s, r.transcript)
	return r, ctx.Err()
}

// fault says what is wrong with a referee that gave no result, though all that it asked was answered.
func (r run) fault(s script) error {
	answers := 0
	for seat, requests := range r.seats {
		if r.departs(s, seat) {
			return nil
		}
		answers += len(requests)
	}
	cause := r.failure
	switch {
	case cause == nil && answers > 0:
		return nil
	case cause == nil:
		cause = errors.New("played nothing: it gave a result without asking any player")
	case answers > 0 && r.Kind == kindUnasked:
		cause = fmt.Errorf("agreed up to turn %d, and then %w", r.Turn, cause)
	case answers > 0:
		cause = fmt.Errorf("agreed on every turn, and then %w", cause)
	}
	for seat, name := range s.game.Names {
		if name == forfeitAgent && s.game.Faults[seat] != "" && len(r.seats[seat]) == len(s.seats[seat]) {
			cause = fmt.Errorf("%w; player %d's last answer was invalid on purpose (name other agents to avoid that)", cause, seat)
		}
	}
	if r.stderr != "" {
		cause = fmt.Errorf("%w; its stderr says %.300q", cause, r.stderr)
	}
	return &RefereeError{s.seed, cause}
}

// examine has the referee play a script. If it departs, more runs tell who is to blame, and where.
func (c *Check) examine(ctx context.Context, s script) (_ *Difference, retried bool, err error) {
	r, retried, err := c.settle(ctx, s)
	if err != nil || r.agrees() {
		return nil, retried, err
	}
	fault := r.fault(s)
	if fault == nil && !r.waited() {
		if err := c.checkSeeding(ctx, s, r); err != nil {
			return nil, false, err
		}
	}
	if !c.Old {
		exact, found, err := c.countLines(ctx, s, r)
		if err != nil {
			return nil, false, err
		}
		if found {
			r, fault = exact, nil
		}
	}
	if fault != nil {
		return nil, false, fault
	}
	return newDifference(s, r), false, nil
}

// waited reports whether the referee was waiting for a bot, which was waiting for the rest of its input.
func (r run) waited() bool {
	return errors.Is(r.failure, errHung) && r.Kind == kindInput && r.Line > len(r.input)
}

// settle plays a script until the referee agrees, fails, or has shown the same difference often enough.
func (c *Check) settle(ctx context.Context, s script) (last run, retried bool, err error) {
	for runs, same, changes := 1, 0, 0; ; runs++ {
		r, err := c.play(ctx, s)
		if err != nil || r.fault(s) != nil || r.waited() {
			return r, false, err
		}
		if runs > 1 && r.spot != last.spot {
			same = 0
			changes++
		}
		same++
		switch {
		case c.Old && changes > 0:
			return r, false, &RefereeError{s.seed, errors.New(
				`ignores the seed: the same seed and answers gave different games. Make it read "###Seed N"`)}
		case r.agrees() || same == sameRuns:
			return r, runs > 1, nil
		case changes == mostChanges:
			return r, false, &RefereeError{s.seed, errors.New("ignores the seed: the same seed and answers gave" +
				` different games. Make it read "-d seed=N", or if it does, raise its time limits`)}
		}
		last = r
	}
}

// checkSeeding returns a *RefereeError if the referee departs only because it does not take the seed.
func (c *Check) checkSeeding(ctx context.Context, s script, r run) error {
	repeats := 0
	for n := 1; n <= mostSeedsTried && repeats < otherSeeds; n++ {
		other := s
		other.seed = nthSeed(s.seed, n)
		if !s.departsOn(other.seed, r.spot) {
			continue
		}
		again, err := c.play(ctx, other)
		if err != nil || again.spot != r.spot || !slices.Equal(again.input, r.input) {
			return err
		}
		repeats++
	}
	if repeats == otherSeeds {
		return &RefereeError{s.seed, fmt.Errorf(
			"ignores the seed: it played the same game on %d other seeds, each of which changes the port's", repeats)}
	}
	if repeats > 0 || !c.Old {
		return nil
	}
	// A game that needs no seed may still have a referee that is put off by one.
	s.seedless = true
	again, err := c.play(ctx, s)
	if err == nil && again.agrees() {
		return &RefereeError{s.seed, errors.New(`misreads the seed: it agrees only without the line "###Seed N"`)}
	}
	return err
}

// countLines looks for a difference in a number of lines that lies before the spot. A referee in the
// current mode says neither where an input ends nor how long an answer is, so such a difference shows late.
func (c *Check) countLines(ctx context.Context, s script, r run) (exact run, found bool, err error) {
	if r.Kind == kindInput && r.Line == 1 || r.Kind == kindAsked {
		// What the player reads while it holds back its answer before this one belongs to that turn.
		if held := s.before(r.Player, r.Turn) - 1; held >= 0 {
			t, err := c.playCurrent(ctx, s.cut(r.Player, held))
			if err != nil || len(t.seats[r.Player]) <= held {
				return r, false, err
			}
			asked, expected := t.seats[r.Player][held], s.seats[r.Player][held]
			if len(asked.input) > len(expected.Input) {
				return run{t, compareRequest(r.Player, asked, expected), asked.input}, true, nil
			}
		}
	}
	// A referee that gets further with longer answers was waiting for more lines.
	answered := 0
	for seat, exchanges := range s.seats {
		for _, e := range exchanges[:min(len(exchanges), len(r.seats[seat]))] {
			if e.Turn < r.Turn || e.Turn == r.Turn && (r.Kind == kindUnasked || r.Kind == kindScores) {
				answered = max(answered, e.Turn)
			}
		}
	}
	if answered == 0 || r.waited() {
		return r, false, nil
	}
	again, err := c.play(ctx, s.padded(answered))
	further := again.agrees() || again.Turn > r.Turn || r.Kind == kindUnasked && again.spot != r.spot
	if err != nil || !further || again.fault(s) != nil && again.Turn <= r.Turn {
		return r, false, err
	}
	r.spot, r.input = spot{Kind: kindAnswer, Turn: answered, Player: nobody}, nil
	return r, true, nil
}
