package games

import (
	"time"

	"github.com/broadside/broadside/agents/beam"
	"github.com/broadside/broadside/agents/bisect"
	"github.com/broadside/broadside/agents/flee"
	"github.com/broadside/broadside/agents/heuristic"
	"github.com/broadside/broadside/agents/hoard"
	"github.com/broadside/broadside/agents/planner"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/rule"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
)

// table has one row for each game, and in it one row for each agent that plays only that game.
var table = []*Game{
	{
		Spec:            caribbean.Spec(),
		FirstTurnLimit:  time.Second,
		TurnLimit:       50 * time.Millisecond,
		DefaultAgent:    "search",
		DefaultOpponent: "heuristic",
		Yardstick:       "heuristic,iters=4",
		Pool:            []string{"rule", "flee", "hoard", "planner,depth=2"},
		Agents: withCommonAgents(rollout.Defaults,
			scripted("rule", "collects rum, avoids mines and leads its shots", rule.New, rule.Defaults),
			scripted("flee", "runs, lays mines and outlasts the enemy", flee.New, flee.Defaults),
			scripted("hoard", "races for barrels and shells the rest", hoard.New, hoard.Defaults),
			scripted("beam", "beam search against an enemy that waits", beam.New, beam.Defaults),
			scripted("heuristic", "chokudai search with weighted tactics", heuristic.New, heuristic.Defaults),
			scripted("planner", "exhaustive search ship by ship, expecting a reply", planner.New, planner.Defaults),
		),
	},
	{
		Spec:           shadows.Spec(),
		FirstTurnLimit: time.Second,
		TurnLimit:      150 * time.Millisecond,
		DefaultAgent:   "search",
		Agents:         withCommonAgents(trustingSearch, scripted("bisect", "binary search on both axes", bisect.New, bisect.Defaults)),
	},
}

// trustingSearch suits a game whose policy is nearly perfect, where a lucky rollout can only mislead.
func trustingSearch() rollout.Config {
	config := rollout.Defaults()
	config.Prior = 0.1
	return config
}

// withCommonAgents adds the agents that play every game.
func withCommonAgents(searchDefaults func() rollout.Config, own ...Agent) []Agent {
	return append(own,
		scripted("random", "legal actions at random", random.New, random.Defaults),
		trained("policy", "the network's choice, without search", policy.New, policy.Defaults),
		trained("search", "rollout search guided by the network", rollout.New, searchDefaults).orWithoutNetwork(),
	)
}
