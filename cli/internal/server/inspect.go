package server

import (
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
)

// inspect returns a copy of the game that a request names, in which the caller has every seat and the compact actions.
func (b *batch) inspect(r *request) (*gym.Env, error) {
	if err := b.checkIndex(r.Index); err != nil {
		return nil, err
	}
	if spec := &b.game.Spec; r.Player < 0 || r.Player >= spec.Players {
		return nil, fmt.Errorf("%s has no player %d", spec.Name, r.Player)
	}
	if b.compact == nil {
		config := b.config
		config.FullActions = false
		compact, err := gym.New(b.game.Spec, config)
		if err != nil {
			return nil, err
		}
		b.compact = compact
	}
	b.compact.Restore(b.Env(r.Index), false)
	return b.compact, nil
}

// inspectLive is inspect for a game in which there is still a move to make.
func (b *batch) inspectLive(r *request) (*gym.Env, error) {
	e, err := b.inspect(r)
	if err == nil && e.Game().Done() {
		err = gym.ErrOver
	}
	return e, err
}

func (b *batch) render(r *request) (any, error) {
	e, err := b.inspect(r)
	if err != nil {
		return nil, err
	}
	var marks []env.Mark
	if board := e.Space().Layout; board.AppendMarks != nil {
		marks = board.AppendMarks(nil, e.Game().Seat(r.Player))
	}
	indices, values := splitMarks(nil, nil, marks)
	return fields{"text": e.Render(r.Player), "mark_indices": indices, "mark_values": values}, nil
}

// answers spells out what each compact action would mean for each unit.
func (b *batch) answers(r *request) (any, error) {
	e, err := b.inspectLive(r)
	if err != nil {
		return nil, err
	}
	space := e.Space()
	answers := make([][]string, space.Units)
	for unit := range answers {
		answers[unit] = make([]string, len(space.Actions))
	}
	active := activeUnits(e, r.Player)
	for unit, obs := range e.Decisions(r.Player) {
		actions := slices.Repeat([]int{-1}, space.Units)
		for action := range space.Actions {
			isCandidate := space.Set.MaxCandidates > 0
			if isCandidate && action >= len(obs.Actions) || !isCandidate && space.Set.Units == 0 && obs.Index(action) < 0 {
				continue // the gym would not play it
			}
			actions[unit] = action
			answers[unit][action] = byUnit(e.Preview(r.Player, actions), active, space.Units)[unit]
		}
	}
	return fields{"answers": answers}, nil
}

// advise asks a new agent what it would answer.
func (b *batch) advise(r *request) (any, error) {
	e, err := b.inspectLive(r)
	if err != nil {
		return nil, err
	}
	recipe, err := b.game.Recipe(r.Agent, games.Options{Log: b.log})
	if err != nil {
		return nil, err
	}
	seat := e.Game().Seat(r.Player)
	if seat.Moves() {
		seat.Follow(b.game.Spec.NewSeat(b.config.League)) // clears what choices left there
		recipe.New().Decide(seat)
	}
	return fields{"answer": byUnit(string(seat.AppendAnswer(nil)), activeUnits(e, r.Player), e.Space().Units)}, nil
}

func activeUnits(e *gym.Env, player int) (units []int) {
	for unit := range e.Decisions(player) {
		units = append(units, unit)
	}
	return units
}

// byUnit gives each active unit its line of an answer, or all of it if the units have no lines of their own.
func byUnit(answer string, active []int, units int) []string {
	answer = strings.TrimSuffix(answer, "\n")
	parts, lines := make([]string, units), strings.Split(answer, "\n")
	for i, unit := range active {
		parts[unit] = answer
		if len(lines) == len(active) {
			parts[unit] = lines[i]
		}
	}
	return parts
}
