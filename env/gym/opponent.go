package gym

import (
	"io"
	"strings"

	"github.com/broadside/broadside/env"
)

// Program is an opponent that speaks the game's text protocol, as an outside
// bot does. The gym calls Respond instead of Decide.
type Program interface {
	env.Agent
	// Respond returns that many lines for a turn's input. An error forfeits the game.
	Respond(input []byte, lines int) ([]string, error)
}

// Fallible is an opponent that may take masked actions, as one that plays through Controls can.
type Fallible interface {
	env.Agent
	// Masked reports whether its last answer has one. The game then reads that answer as text.
	Masked() bool
}

func (e *Env) opponent(player int) env.Agent {
	if e.opponents[player] == nil {
		e.opponents[player] = e.rules.config.OpponentFor(e.setup.Seed)
	}
	return e.opponents[player]
}

// Close lets go of the opponents. Only an io.Closer needs it, and only in mid-game.
func (e *Env) Close() {
	for player := range e.opponents {
		e.dismiss(player)
	}
}

func (e *Env) dismiss(player int) {
	if closer, ok := e.opponents[player].(io.Closer); ok {
		_ = closer.Close() // its game no longer matters
	}
	e.opponents[player] = nil
}

// askOpponent gets an opponent's answer, and reports whether the game accepts it.
func (e *Env) askOpponent(player int) bool {
	agent := e.opponent(player)
	program, ok := agent.(Program)
	if !ok {
		agent.Decide(e.game.Seat(player))
		fallible, ok := agent.(Fallible)
		return e.submit(player, ok && fallible.Masked())
	}
	lines, err := e.respond(program, e.game, player)
	answered := err == nil && len(lines) == e.game.Lines(player)
	if err == nil {
		err = e.game.Answer(player, lines)
	}
	if answered && len(lines) > 0 && e.rules.config.Record {
		e.answers = append(e.answers, strings.Join(lines, "\n")+"\n"...)
	}
	if err != nil {
		e.faults = append(e.faults, Fault{Turn: e.game.Turn(), Player: player, Reason: err.Error(), Answered: answered})
		e.dismiss(player)
	}
	return err == nil
}

func (e *Env) respond(program Program, game env.Game, player int) ([]string, error) {
	e.text = game.AppendInput(e.text[:0], player)
	return program.Respond(e.text, game.Lines(player))
}

// remind shows new opponents the game so far: Programs always, and the others if all is set.
// It overrules what they answer this time.
func (e *Env) remind(all bool) {
	var reminded [env.MaxPlayers]bool
	for player := range e.rules.Spec.Players {
		if e.rules.opposes(player) && !hasFault(e.faults, player) {
			_, isProgram := e.opponent(player).(Program)
			reminded[player] = all || isProgram
		}
	}
	past := e.rules.Spec.NewGame()
	if reminded == [env.MaxPlayers]bool{} || past.Reset(e.setup) != nil {
		return
	}
	think := func(player int) {
		if !reminded[player] {
			return
		}
		program, ok := e.opponents[player].(Program)
		if !ok {
			e.opponents[player].Decide(past.Seat(player))
		} else if _, err := e.respond(program, past, player); err != nil {
			e.dismiss(player)
			e.opponents[player] = failed{err}
		}
	}
	if e.playAgain(past, e.game.Turn(), think, func(int) {}) != nil {
		e.Close() // the game was changed by other means than Step, so new opponents join it here
	}
}

// failed stands for a Program that failed while it was reminded. It forfeits when it is next asked.
type failed struct{ err error }

func (failed) Decide(env.Seat)                         {}
func (f failed) Respond([]byte, int) ([]string, error) { return nil, f.err }
