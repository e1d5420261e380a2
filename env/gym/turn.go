package gym

import (
	"strings"

	"github.com/broadside/broadside/env"
)

// choose takes a step's actions, and reports whether any answer needs more.
func (e *Env) choose(actions []int) (due bool) {
	for i, player := range e.rules.Players {
		due = e.controlsOf(player).choose(row(actions, i, e.rules.Units)) || due
	}
	return due
}

// waits reports whether the game can go on without the caller. It can if none of the
// caller's players moves, or if they move by actions and their encoders need none this turn.
func (e *Env) waits(byActions bool) bool {
	for _, player := range e.rules.Players {
		if e.game.Seat(player).Moves() && (!byActions || !e.rules.stepwise || e.controlsOf(player).units[0].active()) {
			return false
		}
	}
	return !e.game.Done()
}

// await may pass the turn limit, so that a truncated game ends on a position that the caller can value.
func (e *Env) await(byActions bool) {
	for e.waits(byActions) {
		e.playTurn(true)
	}
}

// playTurn takes the caller's answers from its controls if byActions is set, and otherwise from its seats.
func (e *Env) playTurn(byActions bool) {
	var out [env.MaxPlayers]bool
	for player := range e.rules.Spec.Players {
		switch {
		case !e.game.Seat(player).Moves():
		case e.rules.opposes(player):
			out[player] = !e.askOpponent(player)
		default:
			out[player] = !e.takeAnswer(player, byActions)
		}
	}
	endTurn(e.game, out)
}

func endTurn(game env.Game, out [env.MaxPlayers]bool) {
	for player, forfeits := range out {
		if forfeits {
			game.Forfeit(player)
		}
	}
	game.Step()
}

// takeAnswer reports whether the game accepts the answer of one of the caller's players.
func (e *Env) takeAnswer(player int, byActions bool) bool {
	c := e.controlsOf(player)
	if byActions {
		c.finish()
	} else {
		c.follow(nil)
	}
	if e.rules.config.Record && e.rules.remembers {
		e.decisions = e.appendDecisions(e.decisions, player)
	}
	return e.submit(player, c.masked || !byActions)
}

// submit records the answer on a seat, and reports whether the game accepts it.
// One that is in doubt goes through the text protocol, so that the rules never get an order that a bot could not give.
func (e *Env) submit(player int, inDoubt bool) bool {
	record := e.rules.config.Record
	if !record && !inDoubt {
		return true
	}
	e.text = e.game.Seat(player).AppendAnswer(e.text[:0])
	if record {
		e.answers = append(e.answers, e.text...)
	}
	if !inDoubt {
		return true
	}
	e.lines = appendLines(e.lines[:0], e.text)
	return e.game.Answer(player, e.lines) == nil
}

// appendLines appends the lines that end in a newline.
func appendLines(lines []string, text []byte) []string {
	line, rest, found := strings.Cut(string(text), "\n")
	for ; found; line, rest, found = strings.Cut(rest, "\n") {
		lines = append(lines, line)
	}
	return lines
}
