// Package arena plays games between built-in agents and outside programs.
package arena

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/stats"
	"github.com/broadside/broadside/internal/opening"
	"github.com/broadside/broadside/internal/replay"
)

// Bot is one player in one game.
type Bot interface {
	// Ask gives the bot a turn's input and returns that many lines. An error
	// forfeits the game. Ask may give up once the limit has passed.
	Ask(ctx context.Context, input []byte, lines int, limit time.Duration) ([]string, error)
	// Close releases all that the bot holds, and returns its peak memory in bytes, or 0 if unknown.
	Close() int64
}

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
	Late              int64 // answers that CodinGame would not have waited for
	PeakMemory        int64 // in bytes; 0 if unknown
}

// Merge adds another effort.
func (e *Effort) Merge(other Effort) {
	e.FirstTurns.Merge(other.FirstTurns)
	e.Turns.Merge(other.Turns)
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

	trace    opening.Trace
	answered [env.MaxPlayers]bool
}

// Outcome is a finished game. Its slices are in the order of the seats.
type Outcome struct {
	replay.Replay
	ID      uint64 // the same for games that went alike; see opening.Trace
	Results []int  // 1, 0 or -1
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
		if process, ok := bot.(*Process); ok && t.Record {
			recordStderr(o.Turns, seat, process.Stderr)
		}
	}
	if err != nil {
		return nil, err
	}
	o.ID, o.Opening = t.trace.End(game, seats), min(o.Opening, len(o.Turns))
	for seat := range seats {
		o.Scores, o.Results = append(o.Scores, game.Score(seat)), append(o.Results, game.Result(seat))
	}
	return o, nil
}

func (t *Table) playTurns(ctx context.Context, game env.Game, o *Outcome) error {
	if err := game.Reset(t.Setup); err != nil {
		return err
	}
	var input []byte
	for !game.Done() {
		var turn replay.Turn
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
			if err == nil {
				err = game.Answer(seat, lines)
			}
			if err != nil {
				o.Faults[seat] = fmt.Sprintf("turn %d: %v", game.Turn()+1, err)
			}
			if t.Record {
				turn.Inputs[seat], turn.Answers[seat] = string(input), slices.Clone(lines)
			}
		}
		for seat, fault := range o.Faults {
			if fault != "" {
				game.Forfeit(seat)
			}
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
	first := !t.answered[seat]
	t.answered[seat] = true
	limit, start := t.Limits.of(first), time.Now()
	lines, err := t.Bots[seat].Ask(ctx, input, game.Lines(seat), limit)
	took := time.Since(start)
	if err != nil {
		return nil, err
	}
	if first {
		effort.FirstTurns.Add(took)
	} else {
		effort.Turns.Add(took)
	}
	if took > (Limits{t.Game.FirstTurnLimit, t.Game.TurnLimit}).of(first) {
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
