package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/cli/internal/view/page"
	"github.com/broadside/broadside/cli/internal/view/viewer"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/models"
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

func sampleGame(path string, game *games.Game, target string) (*sample, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if last := lastSample.Load(); last != nil && last.game == game && last.target == target &&
		bytes.Equal(last.model, data) {
		return last, nil
	}
	s, err := newSample(data, game, target)
	if err != nil {
		return nil, fmt.Errorf("no sample game: %s: %w", bestFile, err)
	}
	lastSample.Store(s)
	return s, nil
}

func newSample(data []byte, game *games.Game, target string) (*sample, error) {
	model, err := models.Decode(data)
	if err != nil {
		return nil, err
	}
	r, err := play(game, model, target)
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
func play(row *games.Game, model *models.Model, target string) (*replay.Replay, error) {
	net, err := model.Network()
	if err != nil {
		return nil, err
	}
	spec, err := model.Fit(row.Spec)
	if err != nil {
		return nil, err
	}
	// A game need not list the policy among its agents, or name a yardstick.
	newPolicy := func() agents.Agent { return viewing{policy.New(net, policy.Defaults()), spec} }
	names, players := []string{"policy", "policy"}, []agents.Agent{newPolicy(), newPolicy()}
	if target != "" && spec.Players > 1 {
		recipe, err := targetRecipe(row, target)
		if err != nil {
			return nil, fmt.Errorf("against %s: %w", target, err)
		}
		names[0], names[1], players[1] = "exploiter", target, recipe.New()
	} else if row.Yardstick != "" {
		recipe, err := row.WithModel(row.Yardstick, model)
		if err != nil {
			return nil, err
		}
		names[1], players[1] = row.Yardstick, recipe.New()
	}
	groups := spec.Groups(model.League)
	setup := env.Setup{Seed: sampleSeed, League: model.League, Options: groups[len(groups)-1].Options}
	return replay.Record(row, setup, names[:spec.Players], players[:spec.Players])
}

// targetRecipe reads an exploited agent as training does: it keeps its own model, and a bare model plays as policy.
func targetRecipe(row *games.Game, target string) (*games.Recipe, error) {
	parsed, err := row.Parse(target)
	if err != nil {
		return nil, err
	}
	if parsed.NamesModel() && parsed.With("model", "") == "" && slices.Contains(row.AgentNames(), "policy") {
		target = "policy,model=" + target
	}
	return row.Recipe(target, games.Options{Log: io.Discard})
}

// viewing plays an agent through a Spec's feature set.
type viewing struct {
	agent agents.Agent
	spec  env.Spec
}

func (v viewing) Decide(seat env.Seat) { v.agent.Decide(v.spec.View(seat)) }
