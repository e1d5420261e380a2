package catalog

import (
	"github.com/broadside/broadside/agents/greedy"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/catalog/internal/drawings/utttview"
	"github.com/broadside/broadside/catalog/internal/records/utttrecords"
	"github.com/broadside/broadside/env/uttt"
)

// UTTT is Ultimate Tic-Tac-Toe.
func UTTT() Game {
	search := Search(rollout.Defaults())
	search.FillsTurn = false // stored leagues know it by its ms, and tree is the one to submit
	return Game{
		Spec: uttt.Spec(),
		Agents: []Agent{
			Scripted("greedy", "looks two moves ahead, and counts small boards", greedy.New, greedy.Defaults()),
			Random(), Policy(), search, Tree(tree.Defaults()),
		},
		DefaultAgent:    "tree",
		DefaultOpponent: "tree,model=none",
		Yardstick:       "tree,model=none,iters=300",
		Training: `
method = "search"
features = "uttt/2"
shallow = true
simulations = 2
passes = 1
hidden1 = 64
hidden2 = 24
learning_rate = 0.002
decay_steps = 500_000
batch = 512
lambda = 0.7
discount = 1.0
value_weight = 150.0
actors = 4
actor_steps = 4096
actor_games = 1
past_share = 0.0
eval_every = 4_000_000
`,
		Models: builtinModels("uttt/2", "uttt/1"),
		Openings: func(league int) int {
			if league == 1 {
				return 1 // a second random move could already lose the single board
			}
			return 4
		},
		Drawing: utttview.Drawing(),
		Records: utttrecords.Readers(),
	}
}
