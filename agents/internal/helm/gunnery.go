package helm

import (
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// MaxFlight is the FlightTurns of the longest shot.
const MaxFlight = 1 + (caribbean.CannonRange+1)/3

// Shot is the order to fire at a cell.
func Shot(target hex.Cell) caribbean.Order {
	return caribbean.Order{Action: caribbean.Fire, Target: target}
}

// Landing is the number of moves that ships make until a ball that is fired now has landed.
func Landing(gun *caribbean.Ship, target hex.Cell) int {
	return 1 + caribbean.FlightTurns(hex.Distance(gun.Bow(), target))
}

// Damage is what a ball that lands on the cell does to the ship.
func Damage(s *caribbean.State, ship *caribbean.Ship, cell hex.Cell) int {
	switch {
	case hex.Distance(ship.Centre, cell) > 2:
	case ship.Centre == cell:
		return caribbean.CentreDamage
	case ship.Covers(cell):
		return caribbean.EndDamage
	case s.Mines.Has(cell) && ship.Beside(cell):
		return caribbean.BlastDamage
	}
	return 0
}

// Lead returns the cell where a ball hits a target that holds its course, or hex.None.
func Lead(gun, target *caribbean.Ship) hex.Cell {
	for _, part := range [...]hex.Cell{0, target.Heading.Step(), -target.Heading.Step()} {
		for moves := 2; moves <= MaxFlight+1; moves++ {
			if cell := target.Coast(moves) + part; gun.InRange(cell) && Landing(gun, cell) == moves {
				return cell
			}
		}
	}
	return hex.None
}

// Crosses reports whether one of the ships will sail over or beside the cell within three turns if it holds its course.
func Crosses(fleet []caribbean.Ship, cell hex.Cell) bool {
	for i := range fleet {
		for turns := 1; turns <= 3 && fleet[i].Afloat; turns++ {
			if hex.Distance(fleet[i].Coast(turns)+fleet[i].Heading.Step(), cell) <= 1 {
				return true
			}
		}
	}
	return false
}

// OwnShot returns where the ship's own ball will hit its centre if it holds its course, or hex.None.
func OwnShot(s *caribbean.State, slot int) hex.Cell {
	for _, ball := range s.Balls() {
		if int(ball.Slot) == slot && ball.Turns > 0 && ball.Cell == s.Ships[slot].Coast(int(ball.Turns)) {
			return ball.Cell
		}
	}
	return hex.None
}
