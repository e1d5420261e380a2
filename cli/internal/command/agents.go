package command

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/internal/setting"
)

const agentForms = `
An agent is NAME[,key=value...]; "%s agents NAME" lists its keys.
A checkpoint's path, or builtin, means %s with that model.
An outside bot is FILE.go, FILE.js or exec:COMMAND.
`

func runAgents(c *call) error {
	c.gameFlag()
	asJSON := c.flags.Bool("json", false, "print the agents, with their keys, types and defaults, as one JSON object")
	operands, err := c.parse(0, 1)
	if err != nil {
		return err
	}
	listed := c.game.Agents
	if len(operands) > 0 {
		names := c.game.AgentNames()
		i := slices.Index(names, setting.Spelled(operands[0], names))
		if i < 0 {
			return usagef("unknown agent %q: want one of %s", operands[0], strings.Join(names, ", "))
		}
		listed = listed[i : i+1]
	}
	switch {
	case *asJSON:
		return c.printJSON(listAgents(c.game, listed))
	case len(operands) > 0:
		c.printf("%s: %s\n", listed[0].Name, listed[0].Summary)
		for _, s := range listed[0].Settings() {
			c.printf("  %-18s %s\n", strings.TrimSuffix(s.Key+"="+s.Default, "="), s.Help)
		}
		tuned := c.game.TunedFor(listed[0].Name)
		for _, set := range slices.Sorted(maps.Keys(tuned)) {
			c.printf("With a model of %s, the defaults are %s.\n", set, tuned[set])
		}
	default:
		for _, agent := range listed {
			c.printf("%-10s %s\n", agent.Name, agent.Summary)
		}
		player := "an agent"
		if s, err := c.game.Parse(games.BuiltinModel); err == nil {
			player = s.Agent.Name
		}
		c.printf(agentForms, c.program(), player)
	}
	return nil
}

// agentListing is what agents -json prints.
type agentListing struct {
	Game            string       `json:"game"`
	DefaultAgent    string       `json:"default_agent"`
	DefaultOpponent string       `json:"default_opponent,omitempty"`
	Agents          []agentEntry `json:"agents"`
}

type agentEntry struct {
	Name    string     `json:"name"`
	Summary string     `json:"summary"`
	Keys    []keyEntry `json:"keys"`
	// Tuned has, by feature set, the settings that replace the defaults with a model of that set.
	Tuned map[string]string `json:"tuned,omitempty"`
}

type keyEntry struct {
	Key     string   `json:"key"`
	Type    string   `json:"type"`
	Default any      `json:"default"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Help    string   `json:"help"`
}

func listAgents(game *games.Game, agents []games.Agent) agentListing {
	listing := agentListing{Game: game.Spec.Name, DefaultAgent: game.DefaultAgent, DefaultOpponent: game.DefaultOpponent}
	for _, agent := range agents {
		entry := agentEntry{agent.Name, agent.Summary, []keyEntry{}, game.TunedFor(agent.Name)}
		for _, f := range agent.Fields() {
			entry.Keys = append(entry.Keys, describeKey(f))
		}
		for _, model := range agent.Settings()[len(entry.Keys):] {
			entry.Keys = append(entry.Keys, keyEntry{Key: model.Key, Type: "model", Help: model.Help})
		}
		listing.Agents = append(listing.Agents, entry)
	}
	return listing
}

func describeKey(f setting.Field) keyEntry {
	finite := func(x float64) *float64 {
		if math.IsInf(x, 0) {
			return nil
		}
		return &x
	}
	key := keyEntry{Key: f.Key, Type: f.Type(), Default: f.String(), Choices: f.Choices, Help: f.Help}
	switch f.Type() {
	case setting.TypeInt, setting.TypeFloat:
		key.Default, key.Min, key.Max = json.Number(f.String()), finite(f.Min), finite(f.Max)
	case setting.TypeBool:
		key.Default = f.Value.Bool()
	}
	return key
}
