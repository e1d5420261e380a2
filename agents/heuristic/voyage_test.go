package heuristic

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/internal/gunner"
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

type (
	ships  []struct{ x, y, heading, speed, rum int }
	cells  []struct{ x, y int }
	course []caribbean.Action
)

// position is a place to try a tactic.
type position struct {
	ours, theirs   ships
	barrels, mines cells
	balls          cells  // they land this turn
	reply          course // of the enemy's ships, which otherwise wait
}

const foe = caribbean.FleetSize // the slot of the enemy's first ship

func (p position) state() caribbean.State {
	s := caribbean.State{League: 3}
	for player, fleet := range []ships{p.ours, p.theirs} {
		for i, ship := range fleet {
			s.Fleet(player)[i] = caribbean.Ship{
				Centre: hex.At(ship.x, ship.y), Heading: hex.Heading(ship.heading),
				Speed: int8(ship.speed), Rum: int8(ship.rum), Afloat: true,
			}
		}
	}
	for _, c := range p.barrels {
		s.AddBarrel(caribbean.Barrel{Cell: hex.At(c.x, c.y), Rum: 20})
	}
	for _, c := range p.mines {
		s.Mines.Add(hex.At(c.x, c.y))
	}
	for _, c := range p.balls {
		s.AddBall(caribbean.Ball{Cell: hex.At(c.x, c.y), Turns: 1, Slot: foe})
	}
	return s
}

// voyage is the agent's play from a position. Its methods measure how that went.
type voyage struct {
	agent  agents.Agent
	reply  course
	states []caribbean.State
	orders []caribbean.Orders
}

func (p position) sail(w Weights) *voyage {
	return &voyage{agent: New(Config{agents.Budget{Iters: 20}, w}), reply: p.reply, states: []caribbean.State{p.state()}}
}

// after returns the position after some turns.
func (v *voyage) after(turns int) *caribbean.State {
	for turn := len(v.orders); turn < turns; turn++ {
		state, orders := v.states[turn], v.reply.on(turn)
		own := caribbean.Ask(v.agent, state)
		copy(orders[:], own[:])
		state.Step(&orders)
		v.states, v.orders = append(v.states, state), append(v.orders, orders)
	}
	return &v.states[turns]
}

func (c course) on(turn int) (orders caribbean.Orders) {
	for slot := foe; slot < caribbean.Slots && turn < len(c); slot++ {
		orders[slot].Action = c[turn]
	}
	return orders
}

// turn returns the orders of a turn, counted from 0.
func (v *voyage) turn(n int) caribbean.Orders {
	v.after(n + 1)
	return v.orders[n]
}

// order returns the first ship's order on a turn.
func (v *voyage) order(turn int) caribbean.Order { return v.turn(turn)[0] }

func (v *voyage) ship(turns, slot int) *caribbean.Ship { return &v.after(turns).Ships[slot] }

// gap is the distance from the first ship to another.
func (v *voyage) gap(turns, slot int) int {
	return hex.Distance(v.ship(turns, 0).Centre, v.ship(turns, slot).Centre)
}

// toBarrel is how far the first ship is from where a barrel was at the start.
func (v *voyage) toBarrel(turns, barrel int) int {
	return hex.Distance(v.ship(turns, 0).Bow(), v.after(0).Barrels()[barrel].Cell)
}

func (v *voyage) rum(turns, player int) int {
	total, _ := v.after(turns).Rum(player)
	return total
}

func (v *voyage) richest(turns int) int {
	_, richest := v.after(turns).Rum(0)
	return richest
}

func (v *voyage) does(action caribbean.Action) int { return one(v.order(0).Action == action) }

// hit is the damage that the first ship's first shot does to an enemy that sails a course.
func (v *voyage) hit(reply course) int {
	if v.does(caribbean.Fire) == 0 {
		return 0
	}
	s, target := *v.after(0), v.order(0).Target
	for turn := range helm.Landing(&s.Ships[0], target) {
		orders := reply.on(turn)
		s.Step(&orders)
	}
	return helm.Damage(&s, &s.Ships[foe], target)
}

// coursesHit counts the enemy's three-turn courses that the first shot hits.
func (v *voyage) coursesHit() (n int) {
	for i := range 5 * 5 * 5 {
		n += one(v.hit(course{helm.Moves[i%5], helm.Moves[i/5%5], helm.Moves[i/25]}) > 0)
	}
	return n
}

// turnsBarred counts the ways in which the enemy cannot turn if the first ship waits.
func (v *voyage) turnsBarred(turns int) (n int) {
	for _, move := range []caribbean.Action{caribbean.Port, caribbean.Starboard} {
		s := *v.after(turns)
		s.Step(&caribbean.Orders{foe: {Action: move}})
		n += one(s.Ships[foe].Heading == v.ship(turns, foe).Heading)
	}
	return n
}

// exposure is the rum that the enemy's best shot is expected to cost after the first move.
func (v *voyage) exposure() int {
	g, move := gunner.New(gunner.Weights{}, 4), v.order(0).Action
	if move >= caribbean.Mine {
		move = caribbean.Wait
	}
	g.Survey(v.after(0), &helm.Plans{})
	return int(g.Exposure(0)[move])
}

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
