package trollfarm

import "github.com/broadside/broadside/env"

// A recorded troll is taken to be on its way to the next work that it does, if that comes within longestWalk turns.
// An errand that is offered stands for that work if it is the same but for a cell within nearEnough steps.
const (
	longestWalk = 20
	nearEnough  = 2
)

// intent is the feature set's Intent. One turn's MOVE does not show an errand, and no order shows saving.
func intent(turns []env.Seat, key int, actions []int32) (action int, known bool) {
	if key >= keySaving {
		return intendedDesign(turns, key, actions), true
	}
	wanted, known := nextWork(turns, key)
	board, nearest := turns[0].(*Seat).State.Board, nearEnough+1
	action = int(actions[0])
	for _, offered := range actions {
		e := ErrandOf(int(offered))
		if steps := board.Manhattan(e.Cell, wanted.Cell); e.Verb == wanted.Verb && e.Good == wanted.Good && steps < nearest {
			action, nearest = int(offered), steps
		}
	}
	return action, known && nearest <= nearEnough
}

// nextWork is Wait for a troll that has no work ahead, which is known only if it has no order now.
func nextWork(turns []env.Seat, id int) (work Errand, known bool) {
	for _, later := range turns[:least(len(turns), longestWalk)] {
		seat := later.(*Seat)
		t := &seat.State.Trolls[id]
		o := firstOrder(seat.Orders, id)
		if !seat.State.Can(t, o.Verb, o.Good) {
			continue
		}
		work = Errand{Verb: o.Verb, Good: o.Good}
		if work.HasCell() {
			work.Cell = t.Cell
		}
		return work, true
	}
	return Errand{}, firstOrder(turns[0].(*Seat).Orders, id).Verb == Wait
}

func firstOrder(orders []Order, id int) Order {
	for _, o := range orders {
		if o.Troll == id && o.Verb != Train {
			return o
		}
	}
	return Order{}
}

// intendedDesign has the player save for the next troll that it gets, as nearly as the choices allow.
func intendedDesign(turns []env.Seat, key int, actions []int32) int {
	design, gets := nextTroll(turns)
	wanted := saveNothing
	if gets && key == keySaving {
		wanted = saveOn
	} else if gets {
		wanted = *design.parts()[key-keySpeed]
	}
	for _, action := range actions { // they rise, so saveAnew stands in when there is no design to save on for
		if int(action) >= wanted {
			return int(action)
		}
	}
	return int(actions[len(actions)-1])
}

func nextTroll(turns []env.Seat) (design Design, gets bool) {
	now := turns[0].(*Seat)
	for _, t := range turns[len(turns)-1].(*Seat).State.Trolls[len(now.State.Trolls):] {
		if t.Owner == now.Player {
			return t.Design, true
		}
	}
	return Design{}, false
}
