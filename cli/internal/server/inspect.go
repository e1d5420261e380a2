package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/games"
)

// inspect returns a clone of the game that a request names, and the player's seat in the clone.
func (b *batch) inspect(r *request) (*gym.Env, env.Seat, error) {
	if err := b.checkIndex(r.Index); err != nil {
		return nil, nil, err
	}
	if r.Player < 0 || r.Player >= b.spec.Players {
		return nil, nil, fmt.Errorf("%s has no player %d", b.spec.Name, r.Player)
	}
	clone := b.Env(r.Index).Clone()
	return clone, clone.Game().Seat(r.Player), nil
}

// inspectLive is inspect for a game in which there is still a move to make.
func (b *batch) inspectLive(r *request) (env.Seat, error) {
	clone, seat, err := b.inspect(r)
	if err == nil && clone.Game().Done() {
		err = gym.ErrOver
	}
	return seat, err
}

func (b *batch) render(r *request) (any, error) {
	clone, seat, err := b.inspect(r)
	if err != nil {
		return nil, err
	}
	var marks []env.Mark
	if board, ok := seat.(env.Board); ok {
		marks = board.AppendMarks(nil)
	}
	indices, values := splitMarks(nil, nil, marks)
	return fields{"text": clone.Render(r.Player), "mark_indices": indices, "mark_values": values}, nil
}

// answers spells out what each compact action would mean for each unit.
func (b *batch) answers(r *request) (any, error) {
	seat, err := b.inspectLive(r)
	if err != nil {
		return nil, err
	}
	config := b.config
	config.FullActions = false
	compact, err := gym.New(b.spec, config)
	if err != nil {
		return nil, err
	}
	controls, answers := compact.Controls(seat, r.Player), make([][]string, b.spec.Units)
	for action := range b.spec.Actions {
		controls.Choose(slices.Repeat([]int{action}, b.spec.Units))
		for unit, line := range b.lines(seat) {
			answers[unit] = append(answers[unit], line)
		}
	}
	return fields{"answers": answers}, nil
}

// advise asks a new agent what it would answer.
func (b *batch) advise(r *request) (any, error) {
	seat, err := b.inspectLive(r)
	if err != nil {
		return nil, err
	}
	recipe, err := b.game.Recipe(r.Agent, games.Options{Log: b.log})
	if err != nil {
		return nil, err
	}
	if env.Moves(seat) {
		recipe.New().Decide(seat)
	}
	return fields{"answer": b.lines(seat)}, nil
}

// lines returns the seat's answer by unit, with "" for an inactive one.
func (b *batch) lines(seat env.Seat) []string {
	text, lines := string(seat.AppendAnswer(nil)), make([]string, b.spec.Units)
	for unit := range lines {
		if seat.Active(unit) {
			lines[unit], text, _ = strings.Cut(text, "\n")
		}
	}
	return lines
}
