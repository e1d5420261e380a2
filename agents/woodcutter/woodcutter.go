// Package woodcutter is Troll Farm's agent "greedy". It buys one good troll, sends each troll
// wherever it earns points fastest, and turns its fruit into wood once the trees are gone.
package woodcutter

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
	"github.com/broadside/broadside/env/trollfarm"
)

// Config holds the agent's settings.
type Config struct {
	Trolls int     `key:"trolls" min:"1" max:"100" help:"how many trolls to have"`
	Level  int     `key:"level" min:"1" max:"3" help:"the speed, capacity and chop to gather for, in the first 50 turns a troll"`
	Raid   float64 `key:"raid" min:"0" max:"100" help:"points for felling a tree near the enemy's shack, besides its wood"`
}

// Defaults returns the default settings.
func Defaults() Config { return Config{Trolls: 2, Level: 2} }

// agent remembers nothing between turns, so it can play any side of any position.
type agent struct {
	Config
	s       *trollfarm.State
	player  int
	lack    trollfarm.Goods
	claimed [trollfarm.MaxCells]bool
	errands []trollfarm.Errand
}

// New returns an agent for one game.
func New(config Config) agents.Agent { return &agent{Config: config} }

func (a *agent) Decide(anySeat env.Seat) {
	seat := anySeat.(*trollfarm.Seat)
	*a = agent{Config: a.Config, s: seat.State, player: seat.Player, errands: a.errands[:0]}
	a.train(seat)
	for id := range a.s.Trolls {
		var errand trollfarm.Errand
		if a.s.Trolls[id].Owner == a.player {
			errand = a.choose(&a.s.Trolls[id])
		}
		if errand.HasCell() {
			a.claimed[errand.Cell] = true
		}
		a.errands = append(a.errands, errand)
	}
	var traffic trollfarm.Traffic
	for rank := 0; rank < 3; rank++ {
		for id, errand := range a.errands {
			if t := &a.s.Trolls[id]; t.Owner == a.player && a.s.RightOfWay(t, errand) == rank {
				seat.Orders = traffic.Send(a.s, seat.Orders, id, errand)
			}
		}
	}
}

// train buys the best troll that the stock pays for, unless that is below the level and there is time to gather.
func (a *agent) train(seat *trollfarm.Seat) {
	const patience, best = 50, 3
	s, team := a.s, a.s.Teams[a.player]
	if team >= a.Trolls || s.League < trollfarm.Farming {
		return
	}
	d := trollfarm.Design{Speed: 1, Capacity: 1, Harvest: 1}
	parts := []*int{&d.Speed, &d.Capacity, &d.Chop}
	if s.League < trollfarm.FullGame {
		parts = parts[:2]
	} else {
		d.Harvest, d.Chop = 0, 1
	}
	for _, part := range parts {
		if s.Turn < patience*team && s.League == trollfarm.FullGame {
			*part = a.Level
		}
	}
	if !s.CanTrain(a.player, d) {
		for good, price := range s.Price(a.player, d) {
			a.lack[good] = price - s.Stocks[a.player][good]
		}
		return
	}
	for _, part := range parts {
		for *part <= best && s.CanTrain(a.player, d) {
			*part++
		}
		*part--
	}
	seat.Add(trollfarm.Order{Verb: trollfarm.Train, Design: d})
}

// choice is the errand with the best rate so far.
type choice struct {
	trollfarm.Errand
	rate float64
}

func (a *agent) choose(t *trollfarm.Troll) trollfarm.Errand {
	s := a.s
	var best choice
	for i := range s.Trees {
		a.considerTree(&best, t, &s.Trees[i])
	}
	for _, c := range s.Board.Mines {
		if a.lack[trollfarm.Iron] > 0 && t.Chop > 0 && t.Room() > 0 {
			a.consider(&best, t, trollfarm.Errand{Verb: trollfarm.Mine, Cell: c}, neededWorth, 1)
		}
	}
	const idle = 0.2 // the points a turn below which it pays to grow wood at home
	if best.rate < idle && t.Chop > 0 && s.Turn > 100 && t.Load[trollfarm.Wood] == 0 {
		if errand, ok := a.sow(t); ok {
			return errand
		}
	}
	if t.Room() < t.Capacity && (best.rate == 0 || t.Room() == 0) {
		return trollfarm.Errand{Verb: trollfarm.Drop}
	}
	return best.Errand
}

// neededWorth is the points that a good is worth while the next troll lacks it.
const neededWorth = 12

func (a *agent) considerTree(best *choice, t *trollfarm.Troll, standing *trollfarm.Tree) {
	b, c := a.s.Board, standing.Cell
	tree := standing.After(t.Turns(b.Distance(t.Cell, c)))
	if t.Harvest > 0 && t.Room() > 0 && tree.Fruits > 0 {
		worth := 1.0
		if a.lack[tree.Kind] > 0 {
			worth = neededWorth
		}
		a.consider(best, t, trollfarm.Errand{Verb: trollfarm.Harvest, Cell: c}, worth, 1)
	}
	if t.Chop == 0 || t.Room() == 0 || a.lack[tree.Kind] > 0 {
		return
	}
	points := float64(trollfarm.WoodPoints * tree.Size)
	if t.Room() < tree.Size {
		points = float64(trollfarm.WoodPoints * t.Room())
	}
	if b.StepsHome(1-a.player, c) < 4 {
		points += a.Raid
	}
	a.consider(best, t, trollfarm.Errand{Verb: trollfarm.Chop, Cell: c}, points, (tree.Health+t.Chop-1)/t.Chop)
}

// consider weighs an errand by its points a turn, there and home again with what the troll carries already.
func (a *agent) consider(best *choice, t *trollfarm.Troll, errand trollfarm.Errand, points float64, work int) {
	b := a.s.Board
	turns := t.Turns(b.Distance(t.Cell, errand.Cell)) + work + t.Turns(b.StepsHome(a.player, errand.Cell)) + 1
	rate := points / float64(turns)
	if rate > best.rate && turns <= a.s.TurnsLeft() && !a.claimed[errand.Cell] {
		*best = choice{errand, rate}
	}
}

// sow plants the fruit that a troll carries beside the shack, or else fetches one. Soft trees come first.
func (a *agent) sow(t *trollfarm.Troll) (errand trollfarm.Errand, ok bool) {
	const ripening = 10 // turns to plant a tree, fell it and bring it home
	plot := grid.None
	for _, c := range a.s.Board.Plots[a.player] {
		if a.s.TreeAt(c) == nil && !a.claimed[c] {
			plot = c
			break
		}
	}
	if plot == grid.None || a.s.TurnsLeft() < ripening {
		return errand, false
	}
	for _, kind := range [...]trollfarm.Good{trollfarm.Apple, trollfarm.Lemon, trollfarm.Plum, trollfarm.Banana} {
		if t.Load[kind] > 0 {
			return trollfarm.Errand{Verb: trollfarm.Plant, Good: kind, Cell: plot}, true
		}
		if a.s.Stocks[a.player][kind] > 0 && t.Room() > 0 {
			errand, ok = trollfarm.Errand{Verb: trollfarm.Pick, Good: kind}, true
		}
	}
	return errand, ok
}
