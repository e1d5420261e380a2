package games

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// tunedItems returns the "key=value" items that replace an agent's defaults with a model of a feature set.
func (g *Game) tunedItems(agent, set string) []string {
	for _, text := range g.Tuned[set] {
		if items := strings.Split(text, ","); items[0] == agent {
			return items[1:]
		}
	}
	return nil
}

// TunedFor lists the feature sets that change an agent's defaults, each with the settings that it changes.
func (g *Game) TunedFor(agent string) map[string]string {
	all := map[string]string{}
	for set := range g.Tuned {
		if items := g.tunedItems(agent, set); items != nil {
			all[set] = strings.Join(items, ",")
		}
	}
	return all
}

func (g *Game) checkTuned() error {
	for _, set := range slices.Sorted(maps.Keys(g.Tuned)) {
		_, err := g.Spec.FeatureSet(set)
		for _, text := range g.Tuned[set] {
			if err == nil {
				_, err = g.ParseBlind(text)
			}
		}
		if err != nil { // it is not wrapped, because the mistake is the program's
			return fmt.Errorf("the Tuned of the game %s: %v", g.Spec.Name, err)
		}
	}
	return nil
}

// configFor is the string's Config for a model of a feature set: what it leaves unsaid is as tuned for that set.
// A tuned default never caps a value that was typed.
func (s *AgentString) configFor(set string) any {
	tuned := s.game.tunedItems(s.Agent.Name, set)
	for _, f := range s.Fields() {
		if s.says(f.Key) || f.Caps != "" && s.says(f.Caps) {
			tuned = slices.DeleteFunc(tuned, func(item string) bool { return hasKey(item, f.Key) })
		}
	}
	agent := s.Agent
	agent.Defaults = s.Config
	config, _, _ := agent.configure(tuned) // checkTuned has tried them
	return config
}

func (s *AgentString) says(key string) bool {
	return slices.ContainsFunc(s.items[1:], func(item string) bool { return hasKey(item, key) })
}
