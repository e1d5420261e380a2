package catalog

import (
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rollout"
)

// Random is the agent that plays any game's legal actions at random.
func Random() Agent {
	return Scripted("random", "legal actions at random", random.New, random.Defaults())
}

// Policy is the agent that plays a network's choice in any game.
func Policy() Agent {
	return Trained("policy", "the network's choice, without search", policy.New, policy.Defaults())
}

// Search is the rollout search, which plays any game.
func Search(defaults rollout.Config) Agent {
	agent := Trained("search", "rollout search guided by the network", rollout.New, defaults)
	agent.ModelOptional = true
	return agent
}
