package catalog

import (
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/tree"
)

// Random is the agent that plays any game's legal actions at random.
func Random() Agent {
	return Encoded("random", "legal actions at random", random.New, random.Defaults())
}

// Policy is the agent that plays a network's choice in any game.
func Policy() Agent {
	return Trained("policy", "the network's choice, without search", policy.New, policy.Defaults())
}

// Tree is the tree search, which plays the games that tree.Suits accepts.
// Unless defaults has another Ms than tree.Defaults, its time follows from the game's limits.
func Tree(defaults tree.Config) Agent {
	agent := Trained("tree", "tree search guided by the network", tree.New, defaults)
	agent.FillsTurn = defaults.Ms == tree.Defaults().Ms
	agent.Suits = tree.Suits
	agent.ModelOptional = true
	return agent
}

// Search is the rollout search, which plays any game.
// Unless defaults has another Ms than rollout.Defaults, its time follows from the game's limits.
func Search(defaults rollout.Config) Agent {
	agent := Trained("search", "rollout search guided by the network", rollout.New, defaults)
	agent.FillsTurn = defaults.Ms == rollout.Defaults().Ms
	agent.ModelOptional = true
	return agent
}
