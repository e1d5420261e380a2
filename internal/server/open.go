package server

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/arena"
	"github.com/broadside/broadside/models"
)

var (
	views      = map[string]gym.View{"features": gym.Indices, "planes": gym.Planes}
	autoResets = map[string]gym.AutoReset{"same_step": gym.SameStep, "next_step": gym.NextStep, "never": gym.Never}
)

func (s *session) gameOf(r *request) (*games.Game, error) {
	return s.table.Lookup(cmp.Or(r.Game, s.table[0].Spec.Name))
}

func describe(s *session, r *request) (any, error) {
	game, err := s.gameOf(r)
	if err != nil {
		return nil, err
	}
	spec, layout := game.Spec, env.Layout{}
	if board, ok := spec.NewSeat(env.DefaultLeague).(env.Board); ok {
		layout = board.Layout()
	}
	terms, planes := []fields{}, []fields{}
	for _, term := range spec.Terms {
		terms = append(terms, fields{"name": term.Name, "weight": term.Weight})
	}
	for _, plane := range layout.Planes {
		planes = append(planes, fields{"name": plane.Name, "colour": plane.Colour})
	}
	return fields{
		"name": spec.Name, "rules": spec.Rules, "players": spec.Players, "units": spec.Units,
		"feature_set": spec.FeatureSet, "features": spec.Features, "max_active": spec.MaxActive,
		"actions": spec.Actions, "terms": terms, "agents": game.AgentNames(), "default_opponent": game.DefaultOpponent,
		"width": layout.Width, "height": layout.Height, "hexagonal": layout.Hexagonal,
		"planes": planes, "full_actions": append([]string{}, layout.Actions...),
	}, nil
}

func builtin(s *session, r *request) (any, error) {
	game, err := s.gameOf(r)
	if err != nil {
		return nil, err
	}
	model, err := models.Builtin(game.Spec.Name)
	if err != nil {
		return nil, err
	}
	data, err := model.Encode()
	return fields{"checkpoint": data}, err
}

// open replaces the batch, but only once nothing more can go wrong.
func (s *session) open(r *request) (any, error) {
	game, err := s.gameOf(r)
	if err != nil {
		return nil, err
	}
	config, err := r.config(game.Spec)
	if err != nil {
		return nil, err
	}
	autoReset, err := pick("auto_reset", cmp.Or(r.AutoReset, "same_step"), autoResets)
	if err != nil {
		return nil, err
	}
	if r.Games < 1 || r.Games > maxGames {
		return nil, fmt.Errorf("a batch cannot have %d games: want 1 to %d", r.Games, maxGames)
	}
	var rival *arena.Player
	if r.Opponent != "" {
		if rival, err = s.findOpponent(game, r.Opponent, s.log); err != nil {
			return nil, err
		}
		config.Opponent = newAgents(rival)
	}
	batch, err := gym.NewBatch(game.Spec, config, r.Games)
	if err != nil {
		if rival != nil {
			rival.Close()
		}
		return nil, err
	}
	batch.AutoReset, batch.Workers = autoReset, r.Workers
	s.closeBatch()
	s.game, s.batch, s.opponent = game, batch, rival
	return fields{"players": batch.Space().Players}, nil
}

func (r *request) config(spec env.Spec) (gym.Config, error) {
	config := gym.Defaults()
	config.FullActions, config.TurnLimit, config.Player = r.FullActions, r.TurnLimit, r.Player
	if r.League != nil {
		config.League = *r.League
	}
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		config.Options = append(config.Options, env.Option{Name: name, Value: r.Options[name]})
	}
	if r.Views != nil {
		config.Views = 0
	}
	for _, name := range r.Views {
		view, err := pick("view", name, views)
		if err != nil {
			return config, err
		}
		config.Views |= view
	}
	terms := map[string]int{}
	for i, term := range spec.Terms {
		terms[term.Name], config.Weights = i, append(config.Weights, term.Weight)
	}
	for name, weight := range r.Weights {
		i, err := pick("reward term", name, terms)
		if err != nil {
			return config, err
		}
		if !(math.Abs(weight) <= math.MaxFloat32) {
			return config, fmt.Errorf("the weight of %s is %v", name, weight)
		}
		config.Weights[i] = float32(weight)
	}
	return config, nil
}
