package check

import (
	"slices"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
)

// script is a game of the port's, as the referee should play it.
type script struct {
	game     *series.Outcome
	seed     int64
	seedless bool         // whether the old mode's ###Seed is left out
	seats    [][]exchange // each player's turns
}

// exchange is what a player reads on one turn, and what it answers.
type exchange struct {
	Turn          int // from 1
	Input, Answer []string
}

func newScript(game *series.Outcome) script {
	s := script{game: game, seed: game.Setup.Seed, seats: make([][]exchange, len(game.Names))}
	for i, turn := range game.Turns {
		for seat := range s.seats {
			if turn.Moves(seat) {
				s.seats[seat] = append(s.seats[seat], exchange{i + 1, lines(turn.Inputs[seat]), turn.Answers[seat]})
			}
		}
	}
	return s
}

// before counts the times that a player is asked before a turn.
func (s script) before(seat, turn int) int {
	count, _ := slices.BinarySearchFunc(s.seats[seat], turn, func(e exchange, turn int) int { return e.Turn - turn })
	return count
}

// cut returns the script in which a player stops answering after so many turns of its own.
func (s script) cut(seat, answers int) script {
	s.seats = slices.Clone(s.seats)
	s.seats[seat] = s.seats[seat][:answers]
	return s
}

// padded returns the script in which each answer of one turn repeats its last line many times.
func (s script) padded(turn int) script {
	const spareLines = 200
	s.seats = slices.Clone(s.seats)
	for seat, exchanges := range s.seats {
		if i := s.before(seat, turn); i < s.before(seat, turn+1) {
			answer := exchanges[i].Answer
			s.seats[seat] = slices.Clone(exchanges)
			s.seats[seat][i].Answer = slices.Concat(answer, slices.Repeat(answer[len(answer)-1:], spareLines))
		}
	}
	return s
}

// departsOn reports whether the port, given the same answers on another seed, writes any other input up to a spot.
func (s script) departsOn(seed int64, end spot) bool {
	game := s.game.Row.Spec.NewGame()
	if game.Reset(env.Setup{Seed: seed, League: s.game.Setup.League, Options: s.game.Setup.Options}) != nil {
		return false
	}
	for i, turn := range s.game.Turns {
		var forfeits []int
		for seat, input := range turn.Inputs {
			if string(game.AppendInput(nil, seat)) != input {
				return true
			}
			if i+1 == end.Turn && seat == end.Player {
				return false
			}
			if game.Answer(seat, turn.Answers[seat]) != nil {
				forfeits = append(forfeits, seat)
			}
		}
		for _, seat := range forfeits {
			game.Forfeit(seat)
		}
		game.Step()
	}
	return false
}
