// Package remote is the work that a cluster does: training games and the pairs
// of a match, played by built-in agents with the models that they are sent.
package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

// The kinds of job.
const (
	Training = "training"
	Matches  = "matches"
)

// Describe returns a job for this build's version of a game, and one of its feature sets.
func Describe(kind, name, release string, spec env.Spec, set string) cluster.Job {
	return cluster.Job{
		Name: name, Kind: kind, Game: spec.Name, Rules: spec.Rules, FeatureSet: set, Release: release,
	}
}

// Join returns a worker's handler for a job, or says why this build cannot do it.
func Join(table games.Table, job cluster.Job) (cluster.Handler, error) {
	game, err := table.Lookup(job.Game)
	if err != nil {
		return nil, fmt.Errorf("the job is for the game %.40q, and the worker has %s: start it with the job's own program",
			job.Game, strings.Join(table.Names(), ", "))
	}
	var sets []string
	for _, set := range game.Spec.FeatureSets {
		sets = append(sets, set.Name)
	}
	switch {
	case !slices.Contains(sets, job.FeatureSet):
		return nil, fmt.Errorf("the job has the feature set %.40q, and the worker has \"%s\"",
			job.FeatureSet, strings.Join(sets, `", "`))
	case job.Rules != game.Spec.Rules:
		return nil, fmt.Errorf("the job has version %d of the rules, and the worker has version %d",
			job.Rules, game.Spec.Rules)
	case job.Kind == Matches:
		return newReferee(game).play, nil
	case job.Kind != Training:
		return nil, fmt.Errorf("the worker knows no job of the kind %.40q", job.Kind)
	}
	worker := &train.Worker{Spec: game.Spec}
	worker.Resolve = func(text string, _ bool) (train.Rival, error) {
		s, err := parseSent(game, text)
		if err != nil {
			return train.Rival{}, err
		}
		return Rival(s), nil
	}
	return func(_ context.Context, order []byte, attachments map[string][]byte) ([]byte, error) {
		return worker.Play(order, attachments)
	}, nil
}

// Rival is a built-in agent that plays with the model that a run gives it, whichever one its string names.
func Rival(s *games.AgentString) train.Rival {
	return train.Rival{New: func(model *models.Model) (func() agents.Agent, error) {
		recipe, err := s.WithModel(model)
		if err != nil {
			return nil, err
		}
		return recipe.New, nil
	}}
}

// parseSent accepts only a built-in agent's name, with settings that name no model.
func parseSent(game *games.Game, text string) (*games.AgentString, error) {
	s, err := game.ParseBlind(text)
	if err == nil && s.NamesModel() {
		err = errors.New("it names a model")
	}
	if err != nil {
		return nil, fmt.Errorf("a worker runs no program and opens no file, and cannot play %.80q: %v", text, err)
	}
	return s, nil
}
