package replay

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// dump is the input that one bot read, for one turn or many. A seat also learns
// from its own answers, which a dump leaves out, so they have to be guessed.
type dump struct {
	spec   env.Spec
	league int
	lines  []string // with their ends; blank ones are kept, for the sake of line numbers

	answers []ownAnswer // one for each turn but the last
	unsure  bool
	memory  memory
	doubts  []string
}

// ownAnswer sets the answer on a seat.
type ownAnswer func(seat env.Seat)

// IsDump reports whether the replay is only the input of one bot, which is
// player 0. It has no answers, scores or seed, and cannot be played again.
func (r *Replay) IsDump() bool { return r.dump != nil }

// Guessed reports whether a dump fits several histories of the bot's own
// answers, which leave its seat knowing different things.
func (r *Replay) Guessed() bool { return r.IsDump() && r.dump.unsure }

// Unguessed returns a dump in which Follow leaves the visitor's answers standing, as they would in a real bot.
func (r *Replay) Unguessed() *Replay {
	other, d := *r, *r.dump
	other.dump, d.answers = &d, nil
	return &other
}

// SeatAt returns a new seat that has read a dump up to a turn, counted from 1.
func (r *Replay) SeatAt(turn int) (seat env.Seat, err error) {
	_, err = r.dump.follow(r.dump.answers, turn, func(_ int, s env.Seat) error {
		seat = s
		return nil
	})
	return seat, err
}

// readDump fills in a blank replay.
func readDump(text string, r *Replay) (*Replay, error) {
	d := &dump{spec: r.Row.Spec, league: r.Setup.League}
	for line := range strings.Lines(strings.TrimRight(text, " \t\r\n")) {
		d.lines = append(d.lines, strings.TrimRight(line, "\r\n")+"\n")
	}
	if err := d.guessAnswers(); err != nil {
		return nil, err
	}
	ends, err := d.follow(d.answers, maxEntries, nil)
	if err != nil {
		return nil, err
	}
	start := 0
	for _, end := range ends {
		turn := newTurn(len(r.Names))
		kept := slices.DeleteFunc(slices.Clone(d.lines[start:end]), func(line string) bool { return line == "\n" })
		turn.Inputs[0], start = strings.Join(kept, ""), end
		r.Turns = append(r.Turns, turn)
	}
	d.doubtHistory(r.Turns)
	r.dump = d
	copy(r.Names, []string{"the bot", "its opponent"})
	return r, nil
}

// follow has a new seat read at most some turns, and returns how many lines it had read after each.
// Where answers has none for a turn, what visit chose stands. visit may be nil.
func (d *dump) follow(answers []ownAnswer, turns int, visit SeatVisitor) (ends []int, _ error) {
	feed := &lineFeed{lines: d.lines}
	in, seat := env.NewScanner(feed), d.spec.NewSeat(d.league)
	var lists listCheck
	for turn := 1; turn <= turns; turn++ {
		if i := turn - 2; i >= 0 && i < len(answers) {
			answers[i](seat)
		}
		err := seat.Read(in)
		if err == nil {
			err = lists.check(seat)
		}
		if err == io.EOF {
			break
		} else if err != nil {
			return ends, d.explain(err, turn, feed.given)
		}
		if ends = append(ends, feed.given); visit != nil {
			if err := visit(turn, seat); err != nil {
				return ends, err
			}
		}
	}
	return ends, nil
}

var errCutShort = errors.New("cut short")

func (d *dump) explain(err error, turn, line int) error {
	const midGame = "the input starts in mid-game, and in %s the position cannot be known without every line " +
		"from the bot's first"
	switch {
	case turn == 1 && errors.As(err, new(shortList)):
		return fmt.Errorf(midGame+": %w%s", d.spec.Name, err, whichGame)
	case turn == 1 && d.memory.needed && !d.memory.mistakesStart && d.readsAsLaterTurn():
		return fmt.Errorf(midGame, d.spec.Name)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the input of %s is %w in turn %d, at line %d%s", d.spec.Name, errCutShort, turn, line,
			whichGame)
	case turn == 1 && d.memory.needed:
		return fmt.Errorf("not a replay, an API log or a bot's input in %s, unless its first lines are missing: "+
			"line %d: %w%s", d.spec.Name, line, err, whichGame)
	case turn == 1:
		return fmt.Errorf("not a replay, an API log or a bot's input in %s: line %d: %w%s", d.spec.Name, line, err,
			whichGame)
	}
	return fmt.Errorf("line %d, in turn %d of the input: %w", line, turn, err)
}

// lineFeed gives a line at a time, so that a Scanner does not read past its turn.
type lineFeed struct {
	lines []string
	given int
	rest  string
}

func (f *lineFeed) Read(p []byte) (int, error) {
	if f.rest == "" {
		if f.given == len(f.lines) {
			return 0, io.EOF
		}
		f.rest = f.lines[f.given]
		f.given++
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}
