package server

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

func (s *session) gameOf(r *request) (*games.Game, error) {
	return s.table.Lookup(cmp.Or(r.Game, s.table[0].Spec.Name))
}

func (s *session) describe(r *request) (any, error) {
	game, err := s.gameOf(r)
	if err != nil {
		return nil, err
	}
	space, err := gym.Describe(game.Spec, gym.Config{FeatureSet: r.FeatureSet})
	if err != nil {
		return nil, err
	}
	spec, set, board := &game.Spec, &space.Set, &space.Layout
	terms, sets, planes := []fields{}, []string{}, []fields{}
	for _, term := range spec.Terms {
		terms = append(terms, fields{"name": term.Name, "weight": term.Weight})
	}
	for _, set := range spec.FeatureSets {
		sets = append(sets, set.Name)
	}
	for _, plane := range board.Planes {
		planes = append(planes, fields{
			"name": plane.Name, "colour": plane.Colour,
			"label": cmp.Or(plane.Label, plane.Name), "outline": plane.Outline, "scale": plane.Scale,
		})
	}
	reply := fields{
		"name": spec.Name, "rules": spec.Rules, "players": spec.Players, "turn_based": spec.TurnBased,
		"terms": terms, "games": s.table.Names(),
		"feature_set": set.Name, "feature_sets": sets, "units": space.Units, "stepwise": set.Units == 0,
		"max_candidates": set.MaxCandidates, "candidate": describeInputs(set.Candidate),
		"actions": space.Actions, "full_actions": notNil(board.FullActions.Actions),
		"agents": notNil(game.AgentNames()), "default_opponent": game.DefaultOpponent, "gym_opponent": gymOpponent(game),
		"width": board.Width, "height": board.Height, "hexagonal": board.Hexagonal, "planes": planes,
	}
	maps.Copy(reply, describeInputs(set.Inputs))
	return reply, nil
}

func describeInputs(in env.Inputs) fields {
	repeats := slices.Repeat(frame.Int32s{int32(in.MaxActive)}, in.Features)
	for _, group := range in.Groups {
		for i := 0; i < group.Size && !group.Real; i++ {
			repeats[group.Start+i] = int32(min(group.Repeats, in.MaxActive))
		}
	}
	return fields{
		"features": in.Features, "max_active": in.MaxActive, "feature_names": notNil(in.FeatureNames), "max_repeats": repeats,
		"values": in.Values, "value_names": notNil(in.ValueNames),
	}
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
	game, err := s.gameOf(r)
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
