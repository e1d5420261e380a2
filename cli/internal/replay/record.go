package replay

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
)

// Record plays one game between agents, with no time limits, and returns its replay.
func Record(row *games.Game, setup env.Setup, names []string, players []agents.Agent) (*Replay, error) {
	r := newReplay(row)
	r.Setup, r.Names = setup, names
	game, _, err := r.start()
	if err != nil {
		return nil, err
	}
	for !game.Done() {
		if len(r.Turns) == maxEntries {
			return nil, errTooLong
		}
		turn := newTurn(len(players))
		for player, agent := range players {
			if seat := game.Seat(player); game.Lines(player) > 0 {
				turn.Inputs[player] = inputOf(game, player)
				agent.Decide(seat)
				turn.Answers[player] = AnswerOf(seat)
			}
		}
		r.Turns = append(r.Turns, turn)
		game.Step()
	}
	for player := range players {
		r.Scores[player] = game.Score(player)
	}
	return r, nil
}

// AnswerOf returns the lines of the answer that is set on a seat.
func AnswerOf(seat env.Seat) []string { return lines(string(seat.AppendAnswer(nil))) }
