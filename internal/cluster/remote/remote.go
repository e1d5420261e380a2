// Package remote is the work that a cluster does: training games and the pairs
// of a match, played by built-in agents with the models that they are sent.
package remote

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

// The kinds of job.
const (
	Training = "training"
	Matches  = "matches"
)

// Describe returns a job for this build's version of the game.
func Describe(kind, name, release string, game *games.Game) cluster.Job {
	spec := game.Spec
	return cluster.Job{Name: name, Kind: kind, Game: spec.Name, Rules: spec.Rules, FeatureSet: spec.FeatureSet, Release: release}
}

// Join returns a worker's handler for a job, or says why this build cannot do it.
func Join(table games.Table, job cluster.Job) (cluster.Handler, error) {
	game, err := table.Lookup(job.Game)
	switch {
	case err != nil:
		return nil, err
	case job.FeatureSet != game.Spec.FeatureSet:
		return nil, fmt.Errorf("the job has the feature set %.40q, and the worker has %q", job.FeatureSet, game.Spec.FeatureSet)
	case job.Rules != game.Spec.Rules:
		return nil, fmt.Errorf("the job has version %d of the rules, and the worker has version %d", job.Rules, game.Spec.Rules)
	case job.Kind == Matches:
		return newReferee(game).play, nil
	case job.Kind != Training:
		return nil, fmt.Errorf("the worker knows no job of the kind %.40q", job.Kind)
	}
	worker := &train.Worker{Spec: game.Spec, Agent: func(text string, model *models.Model) (func() agents.Agent, error) {
		recipe, err := sentAgent(game, text, model)
		if err != nil {
			return nil, err
		}
		return recipe.New, nil
	}}
	return func(_ context.Context, order []byte, attachments map[string][]byte) ([]byte, error) {
		return worker.Play(order, attachments)
	}, nil
}

// CheckAgent accepts only a built-in agent's name, with settings that name no file.
func CheckAgent(game *games.Game, text string) error {
	items := strings.Split(text, ",")
	namesFile := func(item string) bool {
		key, value, _ := strings.Cut(item, "=")
		return strings.TrimSpace(key) == "model" && strings.TrimSpace(value) != "none"
	}
	if games.IsOutside(text) || !slices.Contains(game.AgentNames(), strings.TrimSpace(items[0])) || slices.ContainsFunc(items, namesFile) {
		return fmt.Errorf("a worker runs no program and opens no file, so it cannot play %.80q: want %s, with any setting but a model",
			text, strings.Join(game.AgentNames(), ", "))
	}
	return nil
}

// sentAgent is the only way from a string that a worker was sent to an agent.
func sentAgent(game *games.Game, text string, model *models.Model) (*games.Recipe, error) {
	if err := CheckAgent(game, text); err != nil {
		return nil, err
	}
	return game.WithModel(text, model)
}
