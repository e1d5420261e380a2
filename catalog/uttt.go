package catalog

import (
	"time"

	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/catalog/internal/drawings/utttview"
	"github.com/broadside/broadside/env/uttt"
)

// UTTT is Ultimate Tic-Tac-Toe.
func UTTT() Game {
	return Game{
		Spec:            uttt.Spec(),
		FirstTurnLimit:  time.Second,
		TurnLimit:       100 * time.Millisecond,
		Agents:          []Agent{Random(), Policy(), Tree(tree.Defaults())},
		DefaultAgent:    "tree",
		DefaultOpponent: "tree,model=none",
		Yardstick:       "tree,model=none,iters=300",
		Training: `
method = "search"
hidden1 = 128
actors = 4
actor_games = 1
actor_steps = 4096
past_share = 0.0
eval_every = 500_000
decay_steps = 500_000
`,
		Openings: 2,
		Drawing:  utttview.Drawing(),
	}
}
