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

// Limits are the times after which a bot forfeits.
type Limits struct{ FirstTurn, Turn time.Duration }

func (l Limits) of(turn int) time.Duration {
	if turn == 0 {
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
	Game   *games.Game
	Setup  env.Setup
	Limits Limits
	Names  []string
	Bots   []Bot
	Record bool // whether the outcome keeps every turn
}

// Outcome is a finished game. Its slices are in the order of the seats.
type Outcome struct {
	replay.Replay
	Results []int // 1, 0 or -1
	Efforts []Effort
}

// Play plays the game and closes the bots. It asks them one after the other,
// so a game needs one core. A bot's fault is an outcome, not an error.
func (t *Table) Play(ctx context.Context) (*Outcome, error) {
	spec, seats := t.Game.Spec, len(t.Bots)
	o := &Outcome{
		Replay:  replay.Replay{Row: t.Game, Game: spec.Name, Rules: spec.Rules, Setup: t.Setup, Names: t.Names, Faults: make([]string, seats)},
		Efforts: make([]Effort, seats),
	}
	defer func() {
		for seat, bot := range t.Bots {
			o.Efforts[seat].PeakMemory = bot.Close()
		}
	}()
	game := spec.NewGame()
	if err := game.Reset(t.Setup); err != nil {
		return nil, err
	}
	var input []byte
	for !game.Done() {
		var turn replay.Turn
		for seat := range seats {
			input = game.AppendInput(input[:0], seat)
			lines, err := t.ask(ctx, game, seat, input, &o.Efforts[seat])
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if err != nil {
				o.Faults[seat] = fmt.Sprintf("turn %d: %v", game.Turn()+1, err)
			}
			if t.Record {
				turn.Inputs, turn.Answers = append(turn.Inputs, string(input)), append(turn.Answers, slices.Clone(lines))
			}
		}
		if t.Record {
			o.Turns = append(o.Turns, turn)
		}
		for seat, fault := range o.Faults {
			if fault != "" {
				game.Forfeit(seat)
			}
		}
		game.Step()
	}
	for seat := range seats {
		o.Scores, o.Results = append(o.Scores, game.Score(seat)), append(o.Results, game.Result(seat))
	}
	return o, nil
}

// ask times a bot's answer and hands it to the game.
func (t *Table) ask(ctx context.Context, game env.Game, seat int, input []byte, effort *Effort) ([]string, error) {
	limit, start := t.Limits.of(game.Turn()), time.Now()
	lines, err := t.Bots[seat].Ask(ctx, input, game.Lines(seat), limit)
	took := time.Since(start)
	if err != nil {
		return nil, err
	}
	if game.Turn() == 0 {
		effort.FirstTurns.Add(took)
	} else {
		effort.Turns.Add(took)
	}
	if took > (Limits{t.Game.FirstTurnLimit, t.Game.TurnLimit}).of(game.Turn()) {
		effort.Late++
	}
	if took > limit {
		return nil, timeoutError(limit)
	}
	return lines, game.Answer(seat, lines)
}

func timeoutError(limit time.Duration) error {
	return fmt.Errorf("timed out: no answer within %v", limit)
}
