package catalog

import (
	"bytes"

	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
)

// New returns a game's entry with every agent that can play it and needs nothing
// written for it: random, policy, search and, where that is sound, tree.
func New(spec env.Spec, sources ...Source) Game {
	game := Game{
		Spec: spec, Sources: sources, Agents: []Agent{Random(), Policy(), Search(rollout.Defaults())}, DefaultAgent: "search",
	}
	if tree.Suits(spec) == nil {
		game.Agents, game.DefaultAgent = append(game.Agents, Tree(tree.Defaults())), "tree"
	}
	if spec.Players > 1 {
		game.DefaultOpponent = game.DefaultAgent + ",model=none"
		game.Yardstick = game.DefaultOpponent + ",iters=50"
	}
	if spec.Validate() == nil && spec.Players > 1 && startsAlike(spec) {
		game.Openings = func(int) int { return 2 }
	}
	return game
}

// startsAlike reports whether the seed seems to change nothing of a game.
func startsAlike(spec env.Spec) bool {
	if spec.Chance || spec.Hidden {
		return false
	}
	game := spec.NewGame()
	var first []byte
	for seed := range int64(8) {
		if game.Reset(env.Setup{Seed: seed, League: env.DefaultLeague}) != nil {
			return false
		}
		var inputs []byte
		for player := range spec.Players {
			inputs = game.AppendInput(inputs, player)
		}
		if seed > 0 && !bytes.Equal(inputs, first) {
			return false
		}
		first = inputs
	}
	return true
}
