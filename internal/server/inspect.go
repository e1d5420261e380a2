package server

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/storage/frame"
)

// inspect returns a clone of the game that a request names, and the player's seat in the clone.
func (s *session) inspect(r *request) (*gym.Env, env.Seat, error) {
	if err := s.checkIndex(r.Index); err != nil {
		return nil, nil, err
	}
	if r.Player < 0 || r.Player >= s.game.Spec.Players {
		return nil, nil, fmt.Errorf("%s has no player %d", s.game.Spec.Name, r.Player)
	}
	clone := s.batch.Env(r.Index).Clone()
	return clone, clone.Game().Seat(r.Player), nil
}

// inspectLive is inspect for a game in which there is still a move to make.
func (s *session) inspectLive(r *request) (env.Seat, error) {
	clone, seat, err := s.inspect(r)
	if err == nil && clone.Game().Done() {
		err = gym.ErrOver
	}
	return seat, err
}

func (s *session) render(r *request) (any, error) {
	clone, seat, err := s.inspect(r)
	if err != nil {
		return nil, err
	}
	var marks []env.Mark
	if board, ok := seat.(env.Board); ok {
		marks = board.AppendMarks(nil)
	}
	indices, values := splitMarks(nil, nil, marks)
	return fields{"text": clone.Render(r.Player), "mark_indices": frame.Raw[uint32](indices), "mark_values": frame.Floats(values)}, nil
}

// answers spells out what each compact action would mean for each unit.
func (s *session) answers(r *request) (any, error) {
	seat, err := s.inspectLive(r)
	if err != nil {
		return nil, err
	}
	answers := make([][]string, s.game.Spec.Units)
	for action := range s.game.Spec.Actions {
		for unit := range answers {
			if seat.Active(unit) {
				seat.Choose(unit, action)
			}
		}
		for unit, line := range s.lines(seat) {
			answers[unit] = append(answers[unit], line)
		}
	}
	return fields{"answers": answers}, nil
}

// advise asks a new agent what it would answer.
func (s *session) advise(r *request) (any, error) {
	seat, err := s.inspectLive(r)
	if err != nil {
		return nil, err
	}
	recipe, err := s.game.Recipe(r.Agent, games.Options{Log: s.log})
	if err != nil {
		return nil, err
	}
	recipe.New().Decide(seat)
	return fields{"answer": s.lines(seat)}, nil
}

// lines returns the seat's answer by unit, with "" for an inactive one.
func (s *session) lines(seat env.Seat) []string {
	text, lines := string(seat.AppendAnswer(nil)), make([]string, s.game.Spec.Units)
	for unit := range lines {
		if seat.Active(unit) {
			lines[unit], text, _ = strings.Cut(text, "\n")
		}
	}
	return lines
}
