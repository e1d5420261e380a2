// Package arena plays games between agents and outside bots, and says who sits where in a match.
// Every game that is measured or recorded is played here.
package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena/clock"
	"github.com/broadside/broadside/internal/arena/opening"
)

// Player fills one seat in one game. It has either Agent or Bot.
type Player struct {
	Name    string
	Agent   func() env.Agent
	Bot     Bot
	Untimed bool
}

// Table is one game, ready to be played.
type Table struct {
	Spec    env.Spec
	Setup   env.Setup
	Players []Player        // by seat
	Opening opening.Opening // a Bot cannot be handed one
	Limits  Limits
	// Measured is the seat of the player that a match measures. It is part of the game's identity.
	Measured int
	// Record has the outcome keep every turn.
	Record bool
	// Direct has agents play on the game's own seats, which is quicker and leaves no text to record.
	// Otherwise they read and write text, and so play exactly as their exported files do.
	Direct bool
}

// sitting is a game under way.
type sitting struct {
	*Table
	Outcome
	game     env.Game
	builtins []builtin
	clock    *clock.Clock // nil until someone is timed
	trace    opening.Trace
	asked    [env.MaxPlayers]bool // whether each seat has been yet

	input, answer []byte
}

// Play plays the game and closes the bots. It asks the players one after the other,
// so a game needs one core. A player's fault is an outcome, not an error.
func (t *Table) Play(ctx context.Context) (*Outcome, error) { return t.PlayOn(ctx, t.Spec.NewGame()) }

// PlayOn is Play with a game that it resets, so that many short games can share one.
func (t *Table) PlayOn(ctx context.Context, game env.Game) (*Outcome, error) {
	s := t.sit(game)
	err := game.Reset(t.Setup)
	for err == nil && !game.Done() {
		err = s.playTurn(ctx)
	}
	s.close()
	if err != nil {
		return nil, err
	}
	seats, outcome := len(t.Players), s.Outcome
	outcome.ID, outcome.Places = s.trace.End(game, seats), places(game, seats)
	for seat := range seats {
		outcome.Scores = append(outcome.Scores, game.Score(seat))
	}
	return &outcome, nil
}

func (t *Table) sit(game env.Game) *sitting {
	seats := len(t.Players)
	s := &sitting{Table: t, game: game, builtins: make([]builtin, seats), trace: opening.NewTrace(t.Measured)}
	s.Faults, s.Efforts = make([]string, seats), make([]Effort, seats)
	for seat, player := range t.Players {
		s.Efforts[seat] = Effort{Games: 1, Counts: make([]int64, len(t.Spec.Counters))}
		b := &s.builtins[seat]
		b.newAgent, b.seat = player.Agent, game.Seat(seat)
		if player.Bot == nil && !t.Direct {
			b.seat, b.scanner = t.Spec.NewSeat(t.Setup.League), env.NewScanner(&b.input)
		}
	}
	return s
}

func (s *sitting) close() {
	if s.clock != nil {
		s.clock.Stop()
	}
	for seat, player := range s.Players {
		if player.Bot != nil {
			s.Efforts[seat].PeakMemory = player.Bot.Close()
		}
	}
}

func (s *sitting) playTurn(ctx context.Context) error {
	var turn Turn
	if s.Record {
		turn = Turn{Inputs: make([]string, len(s.Players)), Answers: make([][]string, len(s.Players))}
		s.Turns = append(s.Turns, turn)
	}
	var forfeits []int // held back, so that the others still answer this turn
	for seat := range s.Players {
		if !s.game.Seat(seat).Moves() {
			continue
		}
		lines, err := s.askAndTrace(ctx, seat)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(err, ErrNotPlayed) {
			return fmt.Errorf("%s: %w", s.Players[seat].Name, err)
		}
		if err == nil {
			err = s.accept(seat, lines)
		}
		if err != nil {
			s.Faults[seat] = fmt.Sprintf("turn %d: %v", s.game.Turn()+1, err)
			forfeits = append(forfeits, seat)
		}
		if s.Record {
			turn.Inputs[seat], turn.Answers[seat] = string(s.input), slices.Clone(lines)
		}
	}
	for _, seat := range forfeits {
		s.game.Forfeit(seat)
	}
	s.game.Step()
	return nil
}

// askAndTrace spares writing an input that nobody reads, which would take half of a quick game's time.
// Without chance, a player's first input and its answers tell games apart as well as all its inputs do.
func (s *sitting) askAndTrace(ctx context.Context, seat int) ([]string, error) {
	byAnswers := s.Direct && s.Players[seat].Bot == nil && !s.Spec.Chance
	if !byAnswers || !s.asked[seat] {
		s.input = s.game.AppendInput(s.input[:0], seat)
		s.trace.Input(s.input)
	}
	s.asked[seat] = true
	lines, err := s.ask(ctx, seat)
	if byAnswers && err == nil {
		s.answer = s.game.Seat(seat).AppendAnswer(s.answer[:0])
		s.trace.Answer(s.answer)
	}
	return lines, err
}

// accept gives the game an answer, and credits the player with it unless the opening dictated it.
func (s *sitting) accept(seat int, lines []string) error {
	if !s.Direct || s.Players[seat].Bot != nil {
		if err := s.game.Answer(seat, lines); err != nil {
			return err
		}
	}
	if effort := &s.Efforts[seat]; s.game.Turn() >= len(s.Opening) {
		effort.Valid++
		for i, counter := range s.Spec.Counters {
			effort.Counts[i] += int64(counter.Count(s.game.Seat(seat)))
		}
	}
	return nil
}

// ask gets a player's answer, and times it unless the opening dictates it.
func (s *sitting) ask(ctx context.Context, seat int) ([]string, error) {
	if turn := s.game.Turn(); turn < len(s.Opening) {
		return s.builtins[seat].play(s.input, func(own env.Seat) { s.Opening.Choose(turn, seat, own) })
	}
	effort := &s.Efforts[seat]
	first := effort.Valid == 0
	limit := s.Limits.Of(first)
	answer := func() ([]string, error) {
		if bot := s.Players[seat].Bot; bot != nil {
			return bot.Ask(ctx, s.input, s.game.Lines(seat), limit)
		}
		return s.builtins[seat].play(s.input, s.builtins[seat].decide)
	}
	if s.Players[seat].Untimed {
		return answer()
	}
	if s.clock == nil {
		s.clock = clock.Start()
	}
	start := s.clock.Now()
	lines, err := answer()
	took := s.clock.Now() - start
	if err != nil {
		return nil, err
	}
	if first {
		effort.FirstTurns.Add(took)
	} else {
		effort.Turns.Add(took)
	}
	if took > LimitsOf(s.Spec).Of(first) {
		effort.Late++
	}
	if took > limit {
		return nil, Timeout(limit)
	}
	return lines, nil
}
