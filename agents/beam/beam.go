// Package beam is a Caribbean agent on plain beam search. It plans 2 to 7 turns
// against an enemy that always waits, and attacks or waits only on the first.
package beam

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/agents/lookahead"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// Config holds the agent's settings. Its Budget's iterations are the width of the beam.
type Config struct {
	agents.Budget
}

// Defaults returns the default settings.
func Defaults() Config { return Config{agents.Budget{Ms: agents.FullTime}} }

const (
	minTurns, maxTurns = 2, 7
	maxWidth           = 4096
	widthPerMs         = 20 // about what three ships can search to maxTurns
)

// node is a position with orders for some of the ships. Each move of the search
// orders one ship, and is rated as if those after it waited.
type node struct {
	state  caribbean.State // before the turn, until the last ship has its order
	orders caribbean.Orders
	first  [caribbean.FleetSize]caribbean.Order
	score  float64 // of the finished turns
}

type agent struct {
	budget agents.Budget
	beam   *lookahead.Beam[node]
	chart  *helm.Chart
	root   node
	trial  caribbean.State
	fleet  []int // the slots afloat
}

// New returns an agent for one game.
func New(config Config) agents.Agent {
	width := config.Iters
	if width <= 0 {
		width = int(config.Ms * widthPerMs)
	}
	shape := lookahead.Shape{
		Moves: int(caribbean.Fire) + 1, Depth: maxTurns * caribbean.FleetSize, Width: helm.Min(width, maxWidth),
	}
	return &agent{budget: config.Budget, beam: lookahead.NewBeam[node](shape), fleet: make([]int, 0, caribbean.FleetSize)}
}

func (a *agent) Decide(seat env.Seat) {
	clock := a.budget.Start()
	a.root = node{state: caribbean.View(seat)}
	a.chart, a.fleet = helm.ChartFor(&a.root.state), a.fleet[:0]
	for slot, ship := range a.root.state.Fleet(0) {
		if ship.Afloat {
			a.fleet = append(a.fleet, slot)
		}
	}
	if len(a.fleet) == 0 {
		return
	}
	caribbean.Answer(seat, a.beam.Search(a, &a.root, func(depth int) bool {
		turns := depth / len(a.fleet)
		// A depth cannot be interrupted, so the last must start with time to spare.
		return turns < minTurns || turns < maxTurns && (a.budget.Iters > 0 || clock.Spent() < 0.8)
	}).first)
}

// Try implements lookahead.Problem.
func (a *agent) Try(from *node, depth, move int, child *node) (lookahead.Rating, bool) {
	turn, slot := depth/len(a.fleet), a.fleet[depth%len(a.fleet)]
	order, ok := orderFor(&from.state, slot, turn, caribbean.Action(move))
	if !ok {
		return lookahead.Rating{}, false
	}
	*child = *from
	child.orders[slot] = order
	if turn == 0 {
		child.first[slot] = order
	}
	after, last := &child.state, slot == a.fleet[len(a.fleet)-1]
	if !last {
		a.trial, after = child.state, &a.trial
	}
	after.Step(&child.orders)
	rating := lookahead.Rating{Score: child.score + a.evaluate(after)/float64(turn+2)}
	if last {
		child.score, child.orders = rating.Score, caribbean.Orders{}
	}
	return rating, true
}

// orderFor returns the order for an action, if the search may use it.
func orderFor(s *caribbean.State, slot, turn int, action caribbean.Action) (order caribbean.Order, ok bool) {
	ship := &s.Ships[slot]
	order.Action = action
	switch {
	case !ship.Afloat:
		return order, action == caribbean.Faster
	case turn > 0:
		// Faster at top speed is the one way to hold a course.
		return order, action == caribbean.Faster ||
			action != caribbean.Wait && action < caribbean.Mine && helm.Useful(ship, action, s.TopSpeed())
	case action == caribbean.Fire:
		order.Target = helm.Lead(ship, helm.Nearest(s.Fleet(1), ship.Bow()))
		return order, s.CanFire(slot) && order.Target != hex.None
	case action == caribbean.Mine:
		return order, s.CanMine(slot) && helm.Crosses(s.Fleet(1), ship.Wake())
	}
	return order, helm.Useful(ship, action, s.TopSpeed())
}

// evaluate counts rum, speed and the way to a barrel. Damage to the enemy counts
// for little, because a real enemy does not wait for it.
func (a *agent) evaluate(s *caribbean.State) float64 {
	own, richest := s.Rum(0)
	other, otherRichest := s.Rum(1)
	score := 10*own + 3*richest - other
	for _, slot := range a.fleet {
		ship := &s.Ships[slot]
		if !ship.Afloat {
			score -= 200
			continue
		}
		score += 20*helm.Min(int(ship.Speed), 1) - hex.Distance(ship.Centre, helm.Middle)
		soonest := 0
		for i, barrel := range s.Barrels() {
			if turns := a.chart.Turns(ship, barrel.Cell); i == 0 || turns < soonest {
				soonest = turns
			}
		}
		if soonest == 0 && richest <= otherRichest {
			soonest = hex.Distance(ship.Centre, helm.Nearest(s.Fleet(1), ship.Centre).Centre) / 3
		}
		score -= 8 * soonest
	}
	return float64(score)
}
