package replay

import (
	"context"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
)

// Record plays one game between agents, with no time limits, and returns its replay.
func Record(row *games.Game, setup env.Setup, names []string, players []agents.Agent) (*Replay, error) {
	table := &arena.Table{Spec: row.Spec, Setup: setup, Record: true}
	for i, agent := range players {
		table.Players = append(table.Players,
			arena.Player{Name: names[i], Agent: func() agents.Agent { return agent }, Untimed: true})
	}
	outcome, err := table.Play(context.Background())
	if err != nil {
		return nil, err
	}
	return Of(row, table, outcome), nil
}

// Of returns the replay of a game that the arena has played. It has turns only if the table recorded them.
func Of(row *games.Game, table *arena.Table, outcome *arena.Outcome) *Replay {
	r := newReplay(row)
	r.Setup, r.Faults, r.Scores = table.Setup, outcome.Faults, outcome.Scores
	for seat, player := range table.Players {
		r.Names[seat] = player.Name
	}
	for _, turn := range outcome.Turns {
		r.Turns = append(r.Turns, Turn{Inputs: turn.Inputs, Answers: turn.Answers})
	}
	r.Opening = min(len(table.Opening), len(r.Turns))
	return r
}

// AnswerOf returns the lines of the answer that is set on a seat.
func AnswerOf(seat env.Seat) []string { return lines(string(seat.AppendAnswer(nil))) }
