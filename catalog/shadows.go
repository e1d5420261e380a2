package catalog

import (
	"github.com/broadside/broadside/agents/bisect"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/catalog/internal/drawings/shadowsview"
	"github.com/broadside/broadside/env/shadows"
)

// Shadows is Shadows of the Knight, episode 1.
func Shadows() Game {
	// The policy is nearly perfect, so a lucky rollout can only mislead.
	trusting := rollout.Defaults()
	trusting.Prior = 0.1
	search := Search(trusting)
	search.FillsTurn = false // stored leagues know it by its ms
	return Game{
		Spec: shadows.Spec(),
		Agents: []Agent{
			Scripted("bisect", "binary search on both axes", bisect.New, bisect.Defaults()),
			Random(), Policy(), search,
		},
		DefaultAgent: "search",
		Models:       builtinModels("shadows"),
		Drawing:      shadowsview.Drawing(),
	}
}
