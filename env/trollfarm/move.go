package trollfarm

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

// aim returns where a MOVE to the named cell leads in one turn, or None if that cell is off the board.
func (s *State) aim(from, named grid.Cell, speed int, dice *env.Rand) grid.Cell {
	if named == grid.None || s.Board.Distance(from, named) <= speed {
		return named
	}
	var goalRoom, aimRoom [MaxCells]grid.Cell
	goals := s.Board.appendGoals(goalRoom[:0], from, named)
	aims, nearest := aimRoom[:0], grid.Unreachable
	for _, c := range s.Board.AppendWithin(aimRoom[:0], from, speed) {
		distance := grid.Unreachable
		for _, goal := range goals {
			distance = least(distance, s.Board.Distance(goal, c))
		}
		if distance < nearest {
			aims, nearest = aims[:0], distance
		}
		if distance == nearest {
			aims = append(aims, c)
		}
	}
	if s.seeded {
		return aims[s.chance.Intn(len(aims))]
	}
	return aims[dice.Intn(len(aims))]
}

// appendGoals appends the cells that can be reached and lie nearest to the named one, as the crow flies.
func (b *Board) appendGoals(goals []grid.Cell, from, named grid.Cell) []grid.Cell {
	if b.Distance(from, named) < grid.Unreachable {
		return append(goals, named)
	}
	nearest := grid.Unreachable
	for c, reach := range b.From(from) {
		gap := b.Manhattan(grid.Cell(c), named)
		if reach == grid.Unreachable || gap > nearest {
			continue
		}
		if gap < nearest {
			goals, nearest = goals[:0], gap
		}
		goals = append(goals, grid.Cell(c))
	}
	return goals
}

// move turns each ring of trolls, and then gives each free cell to the highest id that aims at it.
func (s *State) move() {
	for id := range s.Trolls {
		if s.leadsRing(&s.Trolls[id]) {
			s.turnRing(id)
		}
	}
	for id := len(s.Trolls) - 1; id >= 0; id-- {
		t := &s.Trolls[id]
		if t.verb == Move && s.trollAt[t.Owner][t.aim] == 0 {
			s.trollAt[t.Owner][t.Cell] = 0
			s.arrive(id)
			id = len(s.Trolls) // a higher id may aim at the cell that it left
		}
	}
}

// leadsRing reports whether following the aims from a troll comes back to it. Aiming at its own cell is a ring of one.
func (s *State) leadsRing(first *Troll) bool {
	t := first
	for i := 0; i < s.Teams[first.Owner] && t != nil && t.verb == Move; i++ {
		t = s.TrollAt(t.Owner, t.aim)
		if t == first {
			return true
		}
	}
	return false
}

func (s *State) turnRing(id int) {
	for t := &s.Trolls[id]; t.verb == Move; t = &s.Trolls[id] {
		next := int(s.trollAt[t.Owner][t.aim]) - 1
		s.arrive(id)
		id = next
	}
}

func (s *State) arrive(id int) {
	t := &s.Trolls[id]
	t.Cell, t.verb = t.aim, Wait
	s.trollAt[t.Owner][t.Cell] = int16(id + 1)
}
