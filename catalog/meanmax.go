package catalog

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/scavenger"
	"github.com/broadside/broadside/catalog/internal/drawings/meanmaxview"
	"github.com/broadside/broadside/catalog/internal/records/meanmaxrecords"
	"github.com/broadside/broadside/env/meanmax"
)

// MeanMax is Mean Max.
func MeanMax() Game {
	// These are tuned for model=none, whose random rollouts tell little after their first turn.
	search := rollout.Defaults()
	search.Depth = 1
	search.Weights = agents.Weights{
		{Name: "water", Weight: 0.05}, {Name: "leader", Weight: -0.025}, {Name: "trailer", Weight: -0.023}, {Name: "win", Weight: 0.5},
		{Name: "rage", Weight: 0.0004}, {Name: "wrecks", Weight: 0.025}, {Name: "rival-wrecks", Weight: -0.009},
		{Name: "tankers", Weight: 0.008}, {Name: "escort"},
	}
	return Game{
		Spec: meanmax.Spec(),
		Agents: []Agent{
			Scripted("greedy", "drives to the best wreck, and harries the leader", scavenger.New, scavenger.Defaults()),
			Random(), Policy(), Search(search),
		},
		DefaultAgent:    "search",
		DefaultOpponent: "greedy",
		Yardstick:       "greedy",
		Tuned:           map[string][]string{"meanmax/1": {"search,depth=3,explore=0.05,prior=0.001,stray=0.2,blend=0.25"}},
		Training: `
			hidden1 = 64
			batch = 512
			learning_rate = 0.003
			decay_steps = "1M"
			averaging = 0.08
			discount = 0.97
			past_share = 0.06`,
		Models:  builtinModels("meanmax"),
		Drawing: meanmaxview.Drawing(),
		Records: meanmaxrecords.Readers(),
	}
}
