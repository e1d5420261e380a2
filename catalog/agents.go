package catalog

import (
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/tree"
)

// Random is the agent that plays any game's legal actions at random.
func Random() Agent {
	return Scripted("random", "legal actions at random", random.New, random.Defaults())
}

// Policy is the agent that plays a network's choice in any game.
func Policy() Agent {
	return Trained("policy", "the network's choice, without search", policy.New, policy.Defaults())
}

// Tree is the tree search, which plays any turn-based game with nothing hidden.
func Tree(defaults tree.Config) Agent {
	agent := Trained("tree", "tree search guided by the network", tree.New, defaults)
	agent.ModelOptional = true
	return agent
}

// Search is the rollout search, which plays any game.
func Search(defaults rollout.Config) Agent {
	agent := Trained("search", "rollout search guided by the network", rollout.New, defaults)
	agent.ModelOptional = true
	return agent
}
