package training

import (
	"context"
	"slices"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/remote"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

// rivals resolves the agent strings of a run's settings.
type rivals struct {
	*Plan
	ctx      context.Context
	settings *train.Settings
	programs []*series.Player
}

func (r *rivals) close() {
	for _, player := range r.programs {
		player.Close()
	}
}

func (r *rivals) resolve(text string, kept bool) (train.Rival, error) {
	if games.IsOutside(text) {
		return r.program(text)
	}
	parsed, err := r.Game.Parse(text)
	if err != nil {
		return train.Rival{}, err
	}
	if kept {
		return remote.Rival(parsed), nil
	}
	if r.slowsRounds(text, parsed) {
		r.logf("warning: %s thinks by the clock, and every round waits for it; give it iters\n", text)
	}
	if !parsed.NamesModel() && text != r.settings.Exploit { // which is frozen, so never has the run's own model
		return remote.Rival(parsed), nil
	}
	if r.isBareModel(parsed) {
		text = "policy,model=" + text
		r.logf("%s plays as %s, because a search would slow training\n", parsed.Model, text)
	}
	recipe, err := r.Game.Recipe(text, games.Options{Log: r.Log})
	if err != nil {
		return train.Rival{}, err
	}
	own := func(*models.Model) (func() agents.Agent, error) { return recipe.New, nil }
	return train.Rival{New: own, Model: recipe.Model, Agent: recipe.String()}, nil
}

// isBareModel reports whether a string is a model with no agent or key, in a game whose policy agent can play it.
func (r *rivals) isBareModel(parsed *games.AgentString) bool {
	return parsed.NamesModel() && parsed.With("model", "") == "" && slices.Contains(r.Game.AgentNames(), "policy")
}

// slowsRounds reports whether an opponent thinks by the clock. The kinds in the game's own pool are known to be quick.
func (r *rivals) slowsRounds(text string, parsed *games.AgentString) bool {
	alike := func(quick string) bool { return strings.HasPrefix(quick+",", parsed.Agent.Name+",") }
	if r.isBareModel(parsed) || text != r.settings.Exploit && !slices.Contains(r.settings.Opponents, text) ||
		slices.ContainsFunc(r.Game.Pool, alike) {
		return false
	}
	fields := setting.Fields(parsed.Config, "key")
	has := func(key string, zero bool) bool {
		return slices.ContainsFunc(fields, func(f setting.Field) bool { return f.Key == key && f.Value.IsZero() == zero })
	}
	return has("ms", false) && has("iters", true)
}

func (r *rivals) program(text string) (train.Rival, error) {
	player, err := series.NewPlayer(r.ctx, r.Game, text, r.Log)
	if err != nil {
		return train.Rival{}, err
	}
	r.programs = append(r.programs, player)
	return train.Rival{Start: func() train.Bot { return player.NewProcess() }}, nil
}
