package analysis

import (
	"cmp"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
)

// Advice is what an agent would have played on a turn.
type Advice struct {
	Answer []string
	Stderr string // an outside bot's

	// A search also has its candidates, each unit's best first, and perhaps the play that it expects.
	Explained  bool
	Candidates [env.MaxUnits][]Candidate
	Line       []Move
}

// Candidate is an order that a search weighed.
type Candidate struct {
	Choice
	agents.Candidate
	Name string // the action's
}

// Move is a step in the play that a search expects.
type Move struct {
	Own  bool // whether it is the agent's
	Name string
}

// Advise has an agent decide on a seat. spec has the agent's feature set.
func Advise(agent agents.Agent, spec env.Spec, seat env.Seat) *Advice {
	unset := ordersOn(seat)
	agent.Decide(seat)
	advice := &Advice{Answer: replay.AnswerOf(seat)}
	var explanation agents.Explanation
	explanation, advice.Explained = agents.Explain(agent)
	view := spec.View(seat)
	for _, unit := range activeUnits(seat) {
		weighed := slices.DeleteFunc(slices.Clone(explanation.Candidates), func(c agents.Candidate) bool {
			return c.Unit != unit
		})
		advice.Candidates[unit] = describe(view, spec.Actions, weighed, unset[unit])
	}
	for _, move := range explanation.Line {
		advice.Line = append(advice.Line, Move{move.Player == 0, spec.Actions[move.Action]})
	}
	return advice
}

// describe finds the orders of one unit's candidates, and leaves the chosen one set on the seat.
func describe(view env.Seat, names []string, weighed []agents.Candidate, unset string) (all []Candidate) {
	if len(weighed) == 0 {
		return nil
	}
	var obs env.Observation
	unit := weighed[0].Unit
	view.Observe(unit, &obs)
	choices := choicesOf(view, names, unit, obs.AppendLegal(nil), unset)
	for _, c := range weighed {
		if all = append(all, Candidate{choices[c.Action], c, names[c.Action]}); c.Chosen {
			view.Choose(unit, c.Action)
		}
	}
	rank := func(c Candidate) int {
		if c.Chosen {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b Candidate) int {
		return cmp.Or(rank(b)-rank(a), b.Tries-a.Tries, cmp.Compare(b.Merit, a.Merit), cmp.Compare(b.Prior, a.Prior))
	})
	return all
}
