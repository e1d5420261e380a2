package catalog

import (
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/woodcutter"
	"github.com/broadside/broadside/catalog/internal/drawings/trollfarmview"
	"github.com/broadside/broadside/env/trollfarm"
)

// TrollFarm is Troll Farm, the Spring Challenge of 2026.
func TrollFarm() Game {
	return Game{
		Spec: trollfarm.Spec(),
		Agents: []Agent{
			Scripted("greedy", "buys one troll, and fells what pays fastest", woodcutter.New, woodcutter.Defaults()),
			Random(), Policy(), Search(rollout.Defaults()),
		},
		DefaultAgent:    "policy",
		DefaultOpponent: "greedy",
		Yardstick:       "greedy",
		Pool:            []string{"greedy,raid=8"},
		Training: `
			discount = 0.997
			lambda = 0.95
			entropy = 0.03`,
		Drawing: trollfarmview.Drawing(),
	}
}
