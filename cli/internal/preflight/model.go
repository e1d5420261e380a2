package preflight

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/cpus"
	"github.com/broadside/broadside/models"
)

const (
	// comparedBy does not search, so that a comparison is quick and repeats exactly.
	comparedBy    = "policy"
	comparedGames = 120
)

// Comparison is how a model fares beside the game's built-in one.
type Comparison struct {
	Summary string // a sentence with the score
	Weaker  bool   // whether the model scored less than the built-in one
}

// CompareWithBuiltin measures a model briefly. It returns nil if there is no other model to compare it with.
func CompareWithBuiltin(ctx context.Context, game *games.Game, league int, model *models.Model) (*Comparison, error) {
	if model == nil || len(game.Models) == 0 || !slices.Contains(game.AgentNames(), comparedBy) {
		return nil, nil
	}
	builtin, err := game.Builtin("")
	if err != nil || builtin.FeatureSet == model.FeatureSet && builtin.Steps == model.Steps {
		return nil, err
	}
	if game.Spec.Players > 1 {
		own, err := play(ctx, game, league, model, builtin)
		return &Comparison{"this model scores " + describe(own) + " against the built-in one", own.Score < 0.5}, err
	}
	own, err := play(ctx, game, league, model)
	if err != nil {
		return nil, err
	}
	other, err := play(ctx, game, league, builtin)
	summary := "this model scores " + describe(own) + ", and the built-in one " + describe(other)
	return &Comparison{summary, own.Score < other.Score}, err
}

func describe(s series.Standing) string {
	return fmt.Sprintf("%.3f (%d games, %.3f to %.3f)", s.Score, s.Games, s.Interval[0], s.Interval[1])
}

// play returns the first model's standing in a match.
func play(ctx context.Context, game *games.Game, league int, players ...*models.Model) (series.Standing, error) {
	match := &series.Match{Game: game, Terms: series.Terms{League: league, Seed: 1, Games: comparedGames, Timeout: time.Minute}}
	if err := match.SetOpenings(game, nil); err != nil {
		return series.Standing{}, err
	}
	for _, model := range players {
		recipe, err := game.WithModel(comparedBy, model)
		if err != nil {
			return series.Standing{}, err
		}
		match.Players = append(match.Players, &series.Player{Name: comparedBy, Recipe: recipe})
	}
	summary := match.NewSummary()
	err := series.Run(ctx, match.Pairs(), cpus.Available(), match.PlayPair, func(pair series.Pair) bool {
		summary.Add(pair)
		return true
	})
	return series.NewStanding(summary.Total, game.Spec.Players), err
}
