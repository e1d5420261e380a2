package trollfarm

import "github.com/broadside/broadside/env/grid"

// Errand is a troll's job: to walk somewhere, and there to do what the verb says, which is neither Move nor Train.
type Errand struct {
	Verb Verb
	Good Good      // for Plant and Pick
	Cell grid.Cell // for Harvest, Chop, Plant and Mine
}

// HasCell reports whether the errand is done on one cell, which no other troll of the player can then use.
func (e Errand) HasCell() bool { return e.Verb != Wait && e.Verb != Pick && e.Verb != Drop }

// Arrived reports whether a troll stands where its errand is done.
func (s *State) Arrived(t *Troll, e Errand) bool {
	if e.HasCell() {
		return t.Cell == e.Cell
	}
	return e.Verb != Wait && s.Board.StepsHome(t.Owner, t.Cell) == 0
}

// RightOfWay ranks the trolls for Traffic: 0 for one that has arrived, 1 for one that walks, and 2 for one that waits.
func (s *State) RightOfWay(t *Troll, e Errand) int {
	if e.Verb == Wait {
		return 2
	}
	return number(!s.Arrived(t, e))
}

// What an order has made of a cell.
const (
	untouched = iota
	vacated
	entered
	held // by a troll that stays
)

// Traffic gives one player's orders for one turn, and keeps its trolls out of each other's way. It starts as a
// zero value. Trolls should be sent by their RightOfWay. A MOVE never names a cell beyond reach.
type Traffic [MaxCells]uint8

// Send adds the order that takes a troll on with its errand, unless it is to stand still.
func (tr *Traffic) Send(s *State, orders []Order, id int, e Errand) []Order {
	t := &s.Trolls[id]
	if s.Arrived(t, e) {
		tr[t.Cell] = held
		if !s.Can(t, e.Verb, e.Good) {
			return orders
		}
		return append(orders, Order{Verb: e.Verb, Troll: id, Good: e.Good})
	}
	goal := tr.goal(s.Board, t, e)
	next := s.Board.Toward(t.Cell, goal, t.Speed, func(c grid.Cell) float32 { return tr.toll(s, t, c, goal) })
	if tr[t.Cell] == untouched {
		tr[t.Cell] = vacated
	}
	tr[next] = entered
	if next == t.Cell {
		return orders
	}
	x, y := s.Board.XY(next)
	return append(orders, Order{Verb: Move, Troll: id, X: x, Y: y})
}

// goal is the errand's cell, or the best of the shack's doors. A troll that waits only leaves its shack or makes way.
func (tr *Traffic) goal(b *Board, t *Troll, e Errand) grid.Cell {
	if e.HasCell() {
		return e.Cell
	}
	if e.Verb == Wait && b.Open(t.Cell) {
		return t.Cell
	}
	best, nearest := grid.None, 0
	for _, door := range b.Exits(b.Shacks[t.Owner]) {
		steps := b.Distance(t.Cell, door)
		if tr[door] == held {
			steps += 5
		} else if tr[door] == entered && steps <= t.Speed {
			steps += t.Speed
		}
		if best == grid.None || steps < nearest {
			best, nearest = door, steps
		}
	}
	return best
}

// toll is what a cell costs a troll besides its distance from the goal, in steps.
func (tr *Traffic) toll(s *State, t *Troll, c, goal grid.Cell) (toll float32) {
	if tr[c] >= entered {
		return 2 * grid.Unreachable
	}
	if tr[c] == untouched && s.trollAt[t.Owner][c] > 0 { // its troll may yet choose to stay
		toll = 0.4
	}
	if t.Speed == 1 && tr.blocked(s.Board, c, goal) { // a faster troll passes through
		toll += 1.5
	}
	return toll
}

// blocked reports whether every shortest way on from a cell starts with a troll that stays, short of the goal.
func (tr *Traffic) blocked(b *Board, c, goal grid.Cell) bool {
	field := b.From(goal)
	for _, next := range b.Exits(c) {
		if field[next] < field[c] && tr[next] != held {
			return false
		}
	}
	return field[c] > 1
}
