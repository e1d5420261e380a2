package catalog

import (
	"github.com/broadside/broadside/agents/beam"
	"github.com/broadside/broadside/agents/flee"
	"github.com/broadside/broadside/agents/heuristic"
	"github.com/broadside/broadside/agents/hoard"
	"github.com/broadside/broadside/agents/planner"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/rule"
	"github.com/broadside/broadside/catalog/internal/drawings/caribbeanview"
	"github.com/broadside/broadside/catalog/internal/records/caribbeanrecords"
	"github.com/broadside/broadside/env/caribbean"
)

// Caribbean is Coders of the Caribbean.
func Caribbean() Game {
	const tuned = "search,expect=0.6,stray=0.4,prior=0.002,explore=0.16,moves=9,tree=2,challengers=8,errors=1.6"
	return Game{
		Spec: caribbean.Spec(),
		Agents: []Agent{
			Scripted("rule", "collects rum, avoids mines and leads its shots", rule.New, rule.Defaults()),
			Scripted("flee", "runs, lays mines and outlasts the enemy", flee.New, flee.Defaults()),
			Scripted("hoard", "races for barrels and shells the rest", hoard.New, hoard.Defaults()),
			Scripted("beam", "beam search against an enemy that waits", beam.New, beam.Defaults()),
			Scripted("heuristic", "chokudai search with weighted tactics", heuristic.New, heuristic.Defaults()),
			Scripted("planner", "exhaustive search ship by ship, expecting a reply", planner.New, planner.Defaults()),
			Random(), Policy(), Search(rollout.Defaults()),
		},
		DefaultAgent:    "search",
		DefaultOpponent: "heuristic",
		Yardstick:       "heuristic,iters=4",
		Pool:            []string{"rule", "flee", "hoard", "planner,depth=2"},
		Tuned:           map[string][]string{"caribbean/2": {tuned}, "caribbean/3": {tuned}},
		Training: `
			hidden1 = 64
			lambda = 0.6
			joint_value = 0.9
			min_use = 0.02
			opponent_share = 0.03
			past_share = 0.03
			eval_every = 20_000_000`,
		Models:  builtinModels("caribbean/3", "caribbean/2", "caribbean/1"),
		Drawing: caribbeanview.Drawing(),
		Records: caribbeanrecords.Readers(),
	}
}
