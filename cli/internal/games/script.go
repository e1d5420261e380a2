package games

import (
	"reflect"
	"slices"

	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/internal/setting"
)

const rolloutKey = "rollout"

// fields is the function of that name, with the game's scripted agents among the choices for "rollout".
func (a Agent) fields(config any) []setting.Field {
	all := fields(config)
	for i, f := range all {
		if f.Struct == reflect.TypeFor[rollout.Config]() && f.Key == rolloutKey {
			all[i].Choices = slices.Concat(f.Choices, a.scripts)
		}
	}
	return all
}

// Script returns the scripted agent that plays the recipe's rollouts, or nil. One that searches does as little as it can.
func (r *Recipe) Script() *Recipe {
	name, ok := fieldOf[rollout.Config](r.Config, rolloutKey)
	if !ok || slices.Contains(name.Choices, name.String()) {
		return nil
	}
	game := r.source.game
	agent := game.Agents[slices.Index(game.AgentNames(), name.String())]
	script := AgentString{Agent: agent, Config: agent.Defaults, game: game, items: []string{agent.Name}}
	return script.recipe().WithIters(1)
}

// configWithScript is the Config that the agent is given.
func (r *Recipe) configWithScript() any {
	script := r.Script()
	if script == nil {
		return r.Config
	}
	config := pointerToCopy(r.Config).Elem()
	config.FieldByName("Script").Set(reflect.ValueOf(rollout.Scripted(script.New)))
	return config.Interface()
}
