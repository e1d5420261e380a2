// Package planner is a Caribbean agent that expects a reply. It searches ship
// by ship, enemies first, each exhaustively against the others' current plans,
// and looks a turn deeper each round.
//
// The method and the starting weights are those of Agade, the runner-up of the
// 2017 contest: github.com/Agade09/Agade-Coders-of-the-Caribbean-Postmortem.
package planner

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/internal/gunner"
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

// Config holds the agent's settings. An iteration of its Budget is one round.
type Config struct {
	agents.Budget
	Depth int `key:"depth" help:"the most turns to plan" max:"8"`
}

// Defaults returns the default settings.
func Defaults() Config { return Config{Budget: agents.Budget{Ms: agents.FullTime}, Depth: 5} }

// course is one ship's orders for the coming turns.
type course [helm.MaxDepth]caribbean.Order

type agent struct {
	view   caribbean.State
	budget agents.Budget
	rounds int
	gunner *gunner.Gunner
	chart  *helm.Chart
	clock  agents.Clock
	late   bool

	plans helm.Plans

	// The search in hand.
	slot, depth int
	states      [helm.MaxDepth + 1]caribbean.State
	best        [helm.MaxDepth + 1]course // from each turn on
}

// New returns an agent for one game.
func New(config Config) agents.Agent {
	rounds := helm.Min(config.Depth, helm.MaxDepth)
	if config.Iters > 0 {
		rounds = helm.Min(rounds, config.Iters)
	}
	if rounds < 1 {
		rounds = 1
	}
	foresight := 0 // following every enemy course would cost more than a shallow search
	if rounds > 2 {
		foresight = helm.Min(rounds, 4)
	}
	aim := gunner.Weights{Corner: 1, Retro: 0.1, Blast: 1, Deny: 0.2, Spread: true}
	return &agent{budget: config.Budget, rounds: rounds, gunner: gunner.New(aim, foresight)}
}

func (a *agent) Decide(seat env.Seat) {
	a.view = caribbean.View(seat)
	s := &a.view
	a.clock, a.late = a.budget.Start(), false
	a.chart, a.states[0], a.plans = helm.ChartFor(s), *s, helm.Plans{}
	for a.depth = 1; a.depth <= a.rounds && !a.late; a.depth++ {
		a.round()
	}
	caribbean.Answer(seat, a.gunner.Orders(s, &a.plans))
}

// round lets every ship plan again. A ship whose search runs out of time keeps its old plan.
func (a *agent) round() {
	for i := 0; i < caribbean.Slots; i++ {
		a.slot = (i + caribbean.FleetSize) % caribbean.Slots
		if !a.states[0].Ships[a.slot].Afloat {
			continue
		}
		a.search(0)
		if a.late {
			return
		}
		for turn := range a.plans[:a.depth] {
			a.plans[turn][a.slot] = a.best[0][turn]
		}
	}
}

// search tries every course from a turn on, leaves the best in a.best[turn], and returns its score.
func (a *agent) search(turn int) float64 {
	const patience = 0.75
	if a.depth-turn >= 3 && a.budget.Iters <= 0 && a.clock.Spent() >= 1 {
		a.late = true
	}
	from, to := &a.states[turn], &a.states[turn+1]
	orders, most := a.plans[turn], -1e18
	try := func(order caribbean.Order, score float64) {
		orders[a.slot], *to = order, *from
		helm.Play(to, &orders, a.slot)
		score += a.evaluate(from, to)
		if turn+1 < a.depth {
			score += float64(patience * a.search(turn+1))
		}
		if score > most {
			most, a.best[turn] = score, a.best[turn+1]
			a.best[turn][turn] = order
		}
	}
	try(a.deed(from))
	ship := &from.Ships[a.slot]
	for _, move := range helm.Moves[1:] {
		if ship.Afloat && !a.late && helm.Useful(ship, move, from.TopSpeed()) {
			try(caribbean.Order{Action: move}, 0)
		}
	}
	if turn == 0 && a.depth > 2 && a.expendable(from) {
		try(helm.Shot(helm.Lead(ship, ship)), 0)
	}
	return most
}
