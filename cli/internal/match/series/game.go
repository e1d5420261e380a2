// Package series plays a match between a catalog's agents and outside programs, and reports it.
package series

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena/clock"
	"github.com/broadside/broadside/internal/arena/opening"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/stats"
)

// Bot is one player in one game.
type Bot interface {
	// Ask gives the bot a turn's input and returns that many lines. An error
	// forfeits the game, unless it is an ErrNotPlayed. Ask may give up once the limit has passed.
	Ask(ctx context.Context, input []byte, lines int, limit time.Duration) ([]string, error)
	// Close releases all that the bot holds, and returns its peak memory in bytes, or 0 if unknown.
	Close() int64
}

// ErrNotPlayed marks a failure that is not the bot's doing, such as a lack of
// file handles or a rebuilt program. The game has no result.
var ErrNotPlayed = errors.New("the game was not played")

type notPlayed struct{ error }

func (e notPlayed) Unwrap() []error { return []error{e.error, ErrNotPlayed} }

// Limits are the times after which a bot forfeits. FirstTurn is for its own first answer.
type Limits struct{ FirstTurn, Turn time.Duration }

func (l Limits) of(first bool) time.Duration {
	if first {
		return l.FirstTurn
	}
	return l.Turn
}

// Effort is the time and memory that a player used.
type Effort struct {
	FirstTurns, Turns stats.Durations
	Valid             int64 // answers that the game accepted
	Late              int64 // answers that CodinGame would not have waited for
	PeakMemory        int64 // in bytes; 0 if unknown
}

// Merge adds another effort.
func (e *Effort) Merge(other Effort) {
	e.FirstTurns.Merge(other.FirstTurns)
	e.Turns.Merge(other.Turns)
	e.Valid += other.Valid
	e.Late += other.Late
	e.PeakMemory = max(e.PeakMemory, other.PeakMemory)
}

// Table is one game, ready to be played. Its slices are in the order of the seats.
type Table struct {
	Game    *games.Game
	Setup   env.Setup
	Opening opening.Opening // only for built-in agents
	Limits  Limits
	Names   []string
	Bots    []Bot
	Record  bool // whether the outcome keeps every turn

	clock    *clock.Clock
	trace    opening.Trace
	answered []bool
}

// Outcome is a finished game. Its slices are in the order of the seats.
type Outcome struct {
	replay.Replay
	ID      uint64 // the same for games that went alike; see opening.Trace
	Places  []stats.Place
	Efforts []Effort
}

// Play plays the game and closes the bots. It asks them one after the other,
// so a game needs one core. A bot's fault is an outcome, not an error.
func (t *Table) Play(ctx context.Context) (*Outcome, error) {
	spec, seats := t.Game.Spec, len(t.Bots)
	o := &Outcome{
		Replay: replay.Replay{
			Row: t.Game, Game: spec.Name, Rules: spec.Rules, Setup: t.Setup, Opening: len(t.Opening),
			Names: t.Names, Faults: make([]string, seats),
		},
		Efforts: make([]Effort, seats),
	}
	game := spec.NewGame()
	err := t.playTurns(ctx, game, o)
	for seat, bot := range t.Bots {
		o.Efforts[seat].PeakMemory = bot.Close()
		if process, ok := bot.(*Process); ok && err == nil {
			recordStderr(o.Turns, seat, process.Stderr)
			if err = process.excuse(o.Faults[seat] != ""); err != nil {
				err = fmt.Errorf("%s: %w", t.Names[seat], err)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	o.ID, o.Opening = t.trace.End(game, seats), min(o.Opening, len(o.Turns))
	for seat := range seats {
		o.Scores = append(o.Scores, game.Score(seat))
	}
	o.Places = places(game, seats)
	return o, nil
}

// places ranks the players of a finished game.
func places(game env.Game, seats int) []stats.Place {
	if seats == 1 {
		return []stats.Place{stats.Versus(game.Result(0))}
	}
	ranks := make([]int, seats)
	for seat := range ranks {
		ranks[seat] = game.Rank(seat)
	}
	return stats.Places(ranks)
}

func (t *Table) playTurns(ctx context.Context, game env.Game, o *Outcome) error {
	if err := game.Reset(t.Setup); err != nil {
		return err
	}
	t.clock, t.answered = clock.Start(), make([]bool, len(t.Bots))
	defer t.clock.Stop()
	var input []byte
	for !game.Done() {
		var turn replay.Turn
		var forfeits []int // held back, so that the others still answer this turn
		if t.Record {
			turn = replay.Turn{Inputs: make([]string, len(t.Bots)), Answers: make([][]string, len(t.Bots))}
			o.Turns = append(o.Turns, turn)
		}
		for seat := range t.Bots {
			if game.Lines(seat) == 0 {
				continue
			}
			input = game.AppendInput(input[:0], seat)
			t.trace.Input(input)
			lines, err := t.ask(ctx, game, seat, input, &o.Efforts[seat])
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if errors.Is(err, ErrNotPlayed) {
				return fmt.Errorf("%s: %w", t.Names[seat], err)
			}
			if err == nil {
				err = game.Answer(seat, lines)
			}
			if err == nil && game.Turn() >= len(t.Opening) {
				o.Efforts[seat].Valid++
			} else if err != nil {
				o.Faults[seat] = fmt.Sprintf("turn %d: %v", game.Turn()+1, err)
				forfeits = append(forfeits, seat)
			}
			if t.Record {
				turn.Inputs[seat], turn.Answers[seat] = string(input), slices.Clone(lines)
			}
		}
		for _, seat := range forfeits {
			game.Forfeit(seat)
		}
		game.Step()
	}
	return nil
}

// ask gets a bot's answer, and times it unless the opening dictates it.
func (t *Table) ask(ctx context.Context, game env.Game, seat int, input []byte, effort *Effort) ([]string, error) {
	if turn := game.Turn(); turn < len(t.Opening) {
		return t.Bots[seat].(*builtin).answerWith(input, func(s env.Seat) { t.Opening.Choose(turn, seat, s) })
	}
	if guest, ok := t.Bots[seat].(*builtin); ok && guest.untimed {
		return guest.Ask(ctx, input, game.Lines(seat), 0)
	}
	first := !t.answered[seat]
	t.answered[seat] = true
	limit, start := t.Limits.of(first), t.clock.Now()
	lines, err := t.Bots[seat].Ask(ctx, input, game.Lines(seat), limit)
	took := t.clock.Now() - start
	if err != nil {
		return nil, err
	}
	if first {
		effort.FirstTurns.Add(took)
	} else {
		effort.Turns.Add(took)
	}
	if took > (Limits{t.Game.Spec.FirstTurnLimit, t.Game.Spec.TurnLimit}).of(first) {
		effort.Late++
	}
	if took > limit {
		return nil, timeoutError(limit)
	}
	return lines, nil
}

func timeoutError(limit time.Duration) error {
	return fmt.Errorf("timed out: no answer within %v", limit)
}
