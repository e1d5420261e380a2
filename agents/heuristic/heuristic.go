// Package heuristic is the strongest scripted Caribbean agent, and the yardstick
// for trained ones. It forecasts one reply for the enemy, plans ship by ship with
// chokudai search and a weighted evaluation, and aims its shots afterwards.
//
// It follows tsukammo's account of the bot that came 17th in the 2017 contest.
package heuristic

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/internal/gunner"
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/agents/lookahead"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

// beamsPerMs is about how many iterations fit in a millisecond.
const beamsPerMs = 15

type agent struct {
	view   caribbean.State
	budget agents.Budget
	w      Weights
	effort effort
	search *lookahead.Chokudai[node]
	gunner *gunner.Gunner
	chart  *helm.Chart
	sea    helm.Sea

	plans   helm.Plans // the fleet's carry over from turn to turn
	track   helm.Track
	errands [caribbean.FleetSize]errands
	prey    int  // the slot of the enemy's richest ship
	ahead   bool // the fleet's richest is richer still

	// The search in hand.
	slot    int
	root    node
	opening [moveCount]opening
}

// effort is how a budget is spent.
type effort struct {
	depth     int // turns planned
	foresight int // turns for which every enemy course is followed
	rounds    int // times that each ship plans
	width     int
}

func effortFor(budget agents.Budget) effort {
	beams := budget.Iters
	if beams <= 0 {
		beams = int(budget.Ms * beamsPerMs)
	}
	switch {
	case beams < 10:
		return effort{depth: 4, foresight: 3, rounds: 1, width: beams + 1}
	case beams < 100:
		return effort{depth: 5, foresight: 4, rounds: 1, width: beams}
	}
	return effort{depth: 6, foresight: 4, rounds: 2, width: 256}
}

// New returns an agent for one game.
func New(config Config) agents.Agent {
	w, e := config.Weights, effortFor(config.Budget)
	return &agent{
		budget: config.Budget, w: w, effort: e,
		search: lookahead.NewChokudai[node](lookahead.Shape{Moves: moveCount, Depth: e.depth, Width: e.width}),
		gunner: gunner.New(gunner.Weights{
			Corner: w.Corner, Retro: w.Retro, Blast: w.Blast, Deny: w.Deny, Spread: w.Spread,
		}, e.foresight),
	}
}

func (a *agent) Decide(seat env.Seat) {
	a.view = caribbean.View(seat)
	s, clock := &a.view, a.budget.Start()
	a.chart = helm.ChartFor(s)
	a.forecast(s)
	a.assignErrands(s)
	a.prey = caribbean.FleetSize + helm.Richest(s.Fleet(1))
	a.ahead = s.Ships[helm.Richest(s.Fleet(0))].Rum > s.Ships[a.prey].Rum

	ships := afloat(s.Fleet(0))
	left := ships * helm.Min(a.effort.rounds, ships)
	for slot := 0; left > 0; slot = (slot + 1) % caribbean.FleetSize {
		if s.Ships[slot].Afloat {
			share := a.budget
			share.Ms *= (0.98 - clock.Spent()) / float64(left)
			left--
			if share.Iters <= 0 && share.Ms <= 0 {
				share.Iters = 1
			}
			a.plan(s, slot, share)
		}
	}

	caribbean.Answer(seat, a.gunner.Orders(s, &a.plans))
}

// plan searches for one ship while every other keeps to its plan.
func (a *agent) plan(s *caribbean.State, slot int, budget agents.Budget) {
	a.slot, a.root = slot, node{state: *s}
	a.prepareOpenings(s)
	for turn, order := range a.search.Search(a, &a.root, budget).course {
		a.plans[turn][slot] = order
	}
}

// forecast moves the fleet's plans on a turn and fixes the enemy's reply.
func (a *agent) forecast(s *caribbean.State) {
	old := a.plans
	a.plans = helm.Plans{}
	for turn := range old[1:] {
		copy(a.plans[turn][:caribbean.FleetSize], old[turn+1][:])
	}
	a.gunner.Survey(s, &a.plans)
	for slot := caribbean.FleetSize; slot < caribbean.Slots; slot++ {
		if a.w.Predict {
			a.gunner.Predict(slot, &a.plans)
		}
		if a.w.Dodge && s.Ships[slot].Afloat {
			a.dodge(s, slot)
		}
	}
	a.track.Follow(s, &a.plans)
}

// dodge changes an enemy's first move if another would save it damage this turn.
func (a *agent) dodge(s *caribbean.State, slot int) {
	a.sea.State = s
	damage := func(move caribbean.Action) int {
		ship := s.Ships[slot]
		n, _ := a.sea.Sail(&ship, move, 1)
		return n
	}
	reply := &a.plans[0][slot].Action
	least := damage(*reply)
	for _, move := range helm.Moves {
		if least > 0 && helm.Useful(&s.Ships[slot], move, s.TopSpeed()) && damage(move) < least {
			*reply, least = move, damage(move)
		}
	}
}

func afloat(fleet []caribbean.Ship) (n int) {
	for i := range fleet {
		if fleet[i].Afloat {
			n++
		}
	}
	return n
}
