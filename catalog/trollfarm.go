package catalog

import (
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/woodcutter"
	"github.com/broadside/broadside/catalog/internal/drawings/trollfarmview"
	"github.com/broadside/broadside/env/trollfarm"
)

// TrollFarm is Troll Farm, the Spring Challenge of 2026.
func TrollFarm() Game {
	search := rollout.Defaults()
	search.Ms = 24                        // with many trolls, a rollout can run well past the time
	search.Depth, search.Blend = 24, 0.06 // an errand shows its worth only some errands later
	search.Prior, search.Stray = 0.01, 0
	return Game{
		Spec: trollfarm.Spec(),
		Agents: []Agent{
			Scripted("greedy", "buys one troll, and fells what pays fastest", woodcutter.New, woodcutter.Defaults()),
			Random(), Policy(), Search(search),
		},
		DefaultAgent:    "search",
		DefaultOpponent: "greedy",
		Yardstick:       "greedy",
		Pool:            []string{"greedy,raid=20", "greedy,raid=4,level=1"},
		Training: `
			hidden1 = 64
			batch = 512
			actor_games = 8
			learning_rate = 0.003
			decay_steps = "2M"
			averaging = 0.1
			discount = 0.997
			lambda = 0.95
			entropy = 0.03
			opponent_share = 0.2
			past_share = 0.05
			eval_every = "6M"
			eval_games = 32
			stages = [
				"steps=1M,reward.team=0.6,reward.savings=3.5,reward.grove=1.5,reward.rival=0.6,reward.win=0.1",
				"share=0.05,league=1,reward.score=3,reward.cargo=1.5,reward.orchard=0,reward.grove=0,reward.savings=0",
				"share=0.1,league=2,reward.score=3,reward.cargo=1.5,reward.orchard=0,reward.grove=0,reward.savings=0",
			]`,
		Models:  builtinModels("trollfarm"),
		Drawing: trollfarmview.Drawing(),
	}
}
