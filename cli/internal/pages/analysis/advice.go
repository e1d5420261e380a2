package analysis

import (
	"cmp"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
)

// Advice is what an agent would have played on a turn.
type Advice struct {
	Answer []string
	Stderr string // an outside bot's

	// A search also has the candidates of each decision in turn, the best first, and perhaps the play that it expects.
	Explained  bool
	Set        *env.FeatureSet // whose decisions those are
	Candidates []Candidate
	Line       []Move
}

// Candidate is an order that a search weighed.
type Candidate struct {
	Choice
	agents.Candidate
	ActionName string
}

// Move is a step in the play that a search expects.
type Move struct {
	Own  bool // whether it is the agent's
	Name string
}

// weighed returns the candidates for one of a feature set's decisions.
// Two sets agree on what a key means only if it is a unit's number in both.
func (a *Advice) weighed(set env.FeatureSet, key int) []Candidate {
	if a.Set == nil || a.Set.Name != set.Name && (set.Units == 0 || set.Units != a.Set.Units) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.Candidates), func(c Candidate) bool { return c.Key != key })
}

// Adviser asks an agent about one player's turns, in order.
type Adviser struct {
	agent agents.Agent
	own   tracer // with the agent's controls
}

// NewAdviser returns an Adviser for one game.
func NewAdviser(recipe *games.Recipe) *Adviser {
	controls := recipe.Set.NewControls()
	return &Adviser{recipe.NewWith(controls), tracer{set: recipe.Set, controls: controls}}
}

// Advise has the agent decide, and leaves its answer on the seat. Its encoder
// goes on to remember what was played instead, if that is known.
func (a *Adviser) Advise(seat env.Seat, played []string) *Advice {
	spare := tracer{set: a.own.set, controls: a.own.controls.Clone()}
	spare.begin(seat.Clone())
	a.own.begin(seat)
	a.agent.Decide(seat)
	advice := &Advice{Answer: replay.AnswerOf(seat), Set: &a.own.set}
	var explanation agents.Explanation
	explanation, advice.Explained = agents.Explain(a.agent)
	advice.Candidates, advice.Line = spare.describe(explanation.Candidates, seat), spare.spell(explanation.Line)
	if len(played) > 0 && !slices.Equal(played, advice.Answer) {
		advised := seat.Clone()
		a.own.trace(played)
		seat.Follow(advised)
	}
	return advice
}

// describe takes the decisions as a search did, and finds the orders of its candidates.
func (t *tracer) describe(weighed []agents.Candidate, answer env.Seat) (all []Candidate) {
	if len(weighed) == 0 {
		return nil
	}
	for key, due := t.controls.Next(); due; key, due = t.controls.Next() {
		d, first := t.look(key), len(all)
		for _, c := range weighed {
			if i := d.Seen.Index(c.Action); c.Key == key && i >= 0 {
				all = append(all, Candidate{d.Choices[i], c, ActionName(t.set, &d.Seen, i)})
			}
		}
		own := all[first:]
		slices.SortStableFunc(own, compareCandidates)
		if len(own) > 0 && own[0].Chosen {
			t.controls.Choose(own[0].Action)
		} else {
			action, _ := t.controls.Nearest(&d.Seen, answer)
			t.controls.Choose(action)
		}
	}
	return all
}

func compareCandidates(a, b Candidate) int {
	rank := func(c Candidate) int {
		if c.Chosen {
			return 1
		}
		return 0
	}
	return cmp.Or(rank(b)-rank(a), b.Tries-a.Tries, cmp.Compare(b.Merit, a.Merit), cmp.Compare(b.Prior, a.Prior))
}

// spell names the moves of a line. Candidates have no names, so a line of those is played, and each whole answer is a move.
func (t *tracer) spell(line []agents.Move) (moves []Move) {
	own := t.controls.Player()
	if t.set.MaxCandidates == 0 || len(line) == 0 {
		for _, move := range line {
			moves = append(moves, Move{move.Player == own, t.set.Actions[move.Action]})
		}
		return moves
	}
	future := t.controls.Imagine(new(env.Rand))
	var obs env.Observation
	for len(line) > 0 && !future.Done() && len(moves) < longestLine {
		for player := range t.set.Traits.Players {
			side := future.Side(player)
			if side == nil {
				continue
			}
			seat := future.Seat(player)
			for key, due := side.Next(); due; key, due = side.Next() {
				side.Observe(&obs)
				if len(line) == 0 || line[0].Player != player || line[0].Key != key || obs.Index(line[0].Action) < 0 {
					return moves
				}
				side.Choose(line[0].Action)
				line = line[1:]
			}
			moves = append(moves, Move{player == own, join(ordersOn(seat))})
		}
		future.Step()
	}
	return moves
}

// longestLine ends a line that runs into turns without decisions.
const longestLine = 200
