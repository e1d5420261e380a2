package heuristic

import (
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// errands lists the barrels that a ship should sail for, the best first.
type errands struct {
	list  [4]errand
	count int
}

type errand struct {
	cell   hex.Cell
	detour float64 // how much further off it counts as than it is
	cost   float64 // turns, with the detour
}

func (e *errands) add(next errand) {
	i := e.count
	if e.count < len(e.list) {
		e.count++
	}
	for ; i > 0 && next.cost < e.list[i-1].cost; i-- {
		if i < len(e.list) {
			e.list[i] = e.list[i-1]
		}
	}
	if i < len(e.list) {
		e.list[i] = next
	}
}

// assignErrands lets the ships choose barrels, the poorest first.
func (a *agent) assignErrands(s *caribbean.State) {
	a.errands = [caribbean.FleetSize]errands{}
	var served [caribbean.FleetSize]bool
	for n := afloat(s.Fleet(0)); n > 0; n-- {
		slot := -1
		for i, ship := range s.Fleet(0) {
			if ship.Afloat && !served[i] && (slot < 0 || ship.Rum < s.Ships[slot].Rum) {
				slot = i
			}
		}
		for _, barrel := range s.Barrels() {
			turns := a.chart.Turns(&s.Ships[slot], barrel.Cell)
			detour := float64(caribbean.WreckRum-barrel.Rum) / 10
			if a.chart.Soonest(s.Fleet(1), barrel.Cell) < turns || helm.Shelled(s, barrel.Cell) {
				detour += a.w.Race
			}
			for i := range served {
				if served[i] && a.errands[i].list[0].cell == barrel.Cell {
					detour += a.w.Poorest
				}
			}
			a.errands[slot].add(errand{barrel.Cell, detour, float64(turns) + detour})
		}
		served[slot] = true
	}
}

// wayToRum is the cost of the ship's best errand that is still to be run, if there is one.
func (a *agent) wayToRum(s *caribbean.State, slot int) (least float64, ok bool) {
	e := &a.errands[slot]
	for _, next := range e.list[:e.count] {
		if s.HasBarrel(next.cell) {
			if cost := float64(a.chart.Turns(&s.Ships[slot], next.cell)) + next.detour; !ok || cost < least {
				least, ok = cost, true
			}
		}
	}
	return least, ok
}
