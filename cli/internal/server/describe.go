package server

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/storage/frame"
)

// gameOf returns the game that a request names, and its Spec with the feature set that it names.
func (s *session) gameOf(r *request) (*games.Game, env.Spec, error) {
	game, err := s.table.Lookup(cmp.Or(r.Game, s.table[0].Spec.Name))
	if err != nil {
		return nil, env.Spec{}, err
	}
	spec, err := game.Spec.With(cmp.Or(r.FeatureSet, game.Spec.FeatureSet))
	return game, spec, err
}

func (s *session) describe(r *request) (any, error) {
	game, spec, err := s.gameOf(r)
	if err != nil {
		return nil, err
	}
	seat, layout := spec.NewSeat(env.DefaultLeague), env.Layout{}
	if board, ok := seat.(env.Board); ok {
		layout = board.Layout()
	}
	terms, sets := []fields{}, []string{}
	for _, term := range spec.Terms {
		terms = append(terms, fields{"name": term.Name, "weight": term.Weight})
	}
	for _, set := range spec.Sets() {
		sets = append(sets, set.Name)
	}
	return fields{
		"name": spec.Name, "rules": spec.Rules, "players": spec.Players, "units": spec.Units,
		"turn_based": spec.TurnBased, "terms": terms, "games": s.table.Names(),
		"feature_set": spec.FeatureSet, "feature_sets": sets, "features": spec.Features, "max_active": spec.MaxActive,
		"feature_names": append([]string{}, spec.FeatureNames...), "max_repeats": maxRepeats(spec, seat),
		"actions": spec.Actions, "full_actions": append([]string{}, layout.Actions...),
		"agents":           append([]string{}, game.AgentNames()...),
		"default_opponent": game.DefaultOpponent, "gym_opponent": gymOpponent(game),
		"width": layout.Width, "height": layout.Height, "hexagonal": layout.Hexagonal, "planes": planes(layout, seat),
	}, nil
}

func planes(layout env.Layout, seat env.Seat) []fields {
	all := []fields{}
	for i, plane := range layout.Planes {
		var style env.PlaneStyle
		if legend, ok := seat.(env.Legend); ok {
			style = legend.PlaneStyle(i)
		}
		all = append(all, fields{
			"name": plane.Name, "colour": plane.Colour,
			"label": cmp.Or(style.Label, plane.Name), "outline": style.Outline, "scale": style.Scale,
		})
	}
	return all
}

func maxRepeats(spec env.Spec, seat env.Seat) frame.Int32s {
	limits := slices.Repeat(frame.Int32s{int32(spec.MaxActive)}, spec.Features)
	if repeats, ok := seat.(env.Repeats); ok {
		for feature := range limits {
			limits[feature] = int32(min(repeats.MaxRepeats(spec.FeatureSet, feature), spec.MaxActive))
		}
	}
	return limits
}

// gymIters keeps a step against a tree search to about a millisecond.
const gymIters = 200

// gymOpponent is an opponent that is quick and repeats itself, as an environment's should.
func gymOpponent(game *games.Game) string {
	if game.Spec.Players > 1 && slices.Contains(game.AgentNames(), "rule") {
		return "rule"
	}
	if agent, err := game.Parse(game.DefaultOpponent); err == nil && games.WatchesClock(agent.Config) {
		return agent.With("iters", fmt.Sprint(gymIters))
	}
	return game.DefaultOpponent
}

func (s *session) builtin(r *request) (any, error) {
	game, _, err := s.gameOf(r)
	if err != nil {
		return nil, err
	}
	model, err := game.LoadModel(games.BuiltinModel+":"+r.FeatureSet, nil)
	if err != nil {
		return nil, err
	}
	data, err := model.Encode()
	return fields{"checkpoint": data}, err
}
