package report

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/pages/page"
	"github.com/broadside/broadside/cli/internal/pages/viewer"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

// sampleSeed is the same in every report, so that progress shows on one map.
const sampleSeed = 1

// sample is a game played by the run's best model.
type sample struct {
	Steps, Outcome, Page string

	game   *games.Game
	model  []byte
	target string
}

// lastSample spares playing again at the many saves that bring no new best model.
var lastSample atomic.Pointer[sample]

func sampleGame(dir string, game *games.Game, target string) (*sample, error) {
	data, err := os.ReadFile(filepath.Join(dir, bestFile))
	if err != nil {
		return nil, err
	}
	if last := lastSample.Load(); last != nil && last.game == game && last.target == target &&
		bytes.Equal(last.model, data) {
		return last, nil
	}
	s, err := newSample(dir, data, game, target)
	if err != nil {
		return nil, fmt.Errorf("no sample game: %s: %w", bestFile, err)
	}
	lastSample.Store(s)
	return s, nil
}

func newSample(dir string, data []byte, game *games.Game, target string) (*sample, error) {
	model, err := models.Decode(data)
	if err != nil {
		return nil, err
	}
	r, err := play(dir, game, model, target)
	if err != nil {
		return nil, err
	}
	html, err := viewer.Page(r, viewer.Options{Model: model})
	steps := page.Number(float64(model.Steps))
	return &sample{
		Steps: steps, Outcome: r.Outcome(), Page: string(html), game: game, model: data, target: target,
	}, err
}

// play records the bare policy against the agent that it exploits or else the yardstick,
// in the game's last and largest group.
func play(dir string, row *games.Game, model *models.Model, target string) (*replay.Replay, error) {
	net, err := model.Network()
	if err != nil {
		return nil, err
	}
	spec := row.Spec
	set, err := model.Fit(spec)
	if err != nil {
		return nil, err
	}
	// A game need not list the policy among its agents, or name a yardstick.
	newPolicy := func() agents.Agent { return policy.New(set.NewControls(), net, policy.Defaults()) }
	name, rivalName, newRival := "policy", "policy", newPolicy
	if target != "" {
		recipe, err := targetRecipe(dir, row, target)
		if err != nil {
			return nil, fmt.Errorf("against %s: %w", target, err)
		}
		name, rivalName, newRival = "exploiter", target, recipe.New
	} else if row.Yardstick != "" {
		recipe, err := row.WithModel(row.Yardstick, model)
		if err != nil {
			return nil, err
		}
		rivalName, newRival = row.Yardstick, recipe.New
	}
	names, players := []string{name}, []agents.Agent{newPolicy()}
	for len(players) < spec.Players {
		names, players = append(names, rivalName), append(players, newRival())
	}
	groups := spec.Groups(model.League)
	setup := env.Setup{Seed: sampleSeed, League: model.League, Options: groups[len(groups)-1].Options}
	return replay.Record(row, setup, names, players)
}

// targetRecipe is the agent that the run has kept to exploit.
func targetRecipe(dir string, row *games.Game, target string) (*games.Recipe, error) {
	agent, model, err := train.KeptRival(dir, target)
	if err != nil {
		return nil, err
	}
	return row.WithModel(agent, model)
}
