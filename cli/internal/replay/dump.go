package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
)

// dump is the input that one bot read, for one turn or many. A seat also learns
// from its own answers, which a dump may leave out, so they have to be guessed.
type dump struct {
	game   *games.Game
	league int
	lines  []line

	answers []records.Answer // one for each turn but the last
	unsure  bool
	memory  memory
	doubts  []string
}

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

// readDump takes the highest league in which the text can be read.
func (rd Reader) readDump(text string) (*Replay, error) {
	lines, refusal := dumpLines(text)
	if refusal != nil {
		return nil, refusal
	}
	game := cmp.Or(rd.Game, rd.Table[0])
	for _, league := range rd.leagues(game) {
		d := &dump{game: game, league: league, lines: lines}
		r, err := d.replay()
		if err == nil {
			return r, nil
		}
		refusal = cmp.Or(refusal, err)
	}
	return nil, refusal
}

func (d *dump) replay() (*Replay, error) {
	if d.game.Records.Recall == nil {
		d.memory = probeMemory(d.game.Spec, d.league)
	}
	answered, err := d.sortConsole()
	switch {
	case err != nil:
	case d.game.Records.Recall != nil:
		err = d.recall()
	case !answered:
		err = d.guessAnswers()
	}
	if err != nil {
		return nil, err
	}
	r := newReplay(d.game)
	r.dump, r.Setup.League = d, d.league
	copy(r.Names, []string{"the bot", "its opponent"})
	for other := 1; len(r.Names) > 2 && other < len(r.Names); other++ {
		r.Names[other] = fmt.Sprint("opponent ", other)
	}
	start := 0
	err = d.follow(d.answers, func(c *cursor) error {
		var input strings.Builder
		for _, l := range d.lines[start:c.feed.given] {
			if l.text != "" {
				input.WriteString(l.text + "\n")
			}
		}
		turn := newTurn(len(r.Names))
		turn.Inputs[0], start = input.String(), c.feed.given
		r.Turns = append(r.Turns, turn)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(r.Turns) == 0 {
		return nil, fmt.Errorf("%w, an API log or a bot's input: it has no text", ErrNotAGame)
	}
	d.doubtHistory(r.Turns)
	return r, nil
}

// recall has the game work out the bot's answers.
func (d *dump) recall() (err error) {
	d.answers, d.doubts = d.game.Records.Recall(func(yield func(env.Seat) bool) {
		err = unlessStopped(d.follow(nil, func(c *cursor) error {
			if !yield(c.seat) {
				return ErrStop
			}
			return nil
		}))
	})
	return err
}

// follow has a new seat read every turn. Where answers has none for a turn, what visit chose stands.
func (d *dump) follow(answers []records.Answer, visit func(*cursor) error) error {
	c := d.newCursor()
	for {
		if err := c.read(); err == io.EOF {
			return nil
		} else if err != nil {
			return d.explain(err, c)
		}
		if err := visit(c); err != nil {
			return err
		}
		if c.turn <= len(answers) {
			answers[c.turn-1](c.seat)
		}
	}
}

var errCutShort = errors.New("cut short")

// explain adds the place and the likely cause to a cursor's error.
func (d *dump) explain(err error, c *cursor) error {
	const midGame = "the input starts in mid-game, and in %s the position cannot be known without every line " +
		"from the bot's first"
	name, turn, line := d.game.Spec.Name, c.turn, d.lines[max(c.feed.given-1, 0)].number
	switch {
	case errors.Is(err, errTooLong):
		return err
	case turn == 1 && errors.As(err, new(failedCheck)):
		return fmt.Errorf(midGame+": %w%s", name, err, whichGame)
	case turn == 1 && d.memory.needed && !d.memory.mistakesStart && d.readsAsLaterTurn():
		return fmt.Errorf(midGame, name)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the input of %s is %w in turn %d, at line %d%s", name, errCutShort, turn, line, whichGame)
	case turn == 1 && d.memory.needed:
		return fmt.Errorf("not a replay, an API log or a bot's input in %s, unless its first lines are missing: "+
			"line %d: %w%s", name, line, err, whichGame)
	case turn == 1:
		return fmt.Errorf("not a replay, an API log or a bot's input in %s: line %d: %w%s", name, line, err, whichGame)
	}
	return fmt.Errorf("line %d, in turn %d of the input: %w", line, turn, err)
}
