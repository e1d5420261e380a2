package helm

import (
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// MaxDepth is the most turns that an agent plans.
const MaxDepth = 8

// Plans holds every ship's orders for the coming turns.
type Plans [MaxDepth]caribbean.Orders

// Track holds the ships as they are now, and after each turn until the longest shot has landed.
type Track [MaxFlight + 2][caribbean.Slots]caribbean.Ship

// Blank is a shot that has no target yet. A search that aimed its shots would
// count on hits that the enemy is free to dodge.
var Blank = Shot(hex.None)

// Play steps the position, in which only the cooldown shows that the ship in the slot fired a Blank.
func Play(s *caribbean.State, orders *caribbean.Orders, slot int) {
	s.Step(orders)
	if orders[slot] == Blank {
		s.Ships[slot].CannonCooldown = 2
	}
}

// Follow records where the plans take the ships.
func (t *Track) Follow(from *caribbean.State, plans *Plans) {
	s := *from
	t[0] = s.Ships
	for turn := 1; turn < len(t); turn++ {
		s.Step(&plans[turn-1])
		t[turn] = s.Ships
	}
}

// Times is a weight times a count. The conversion forbids a fused multiply-add,
// so that sums, and so moves, are the same on every processor.
func Times(weight float64, count int) float64 { return float64(weight * float64(count)) }

// Min returns the smaller number.
func Min(a, b int) int {
	if a < b {
		return a
	}
	return b
}

// Max returns the larger number.
func Max(a, b int) int { return a + b - Min(a, b) }

// Bearing is 0 if the cell is ahead of the ship, 1 if it is abeam and 2 if it is astern.
func Bearing(ship *caribbean.Ship, cell hex.Cell) int {
	return 1 + hex.Distance(ship.Bow(), cell) - hex.Distance(ship.Centre, cell)
}

// Fouls reports whether the ship is on the cell, or will be next turn unless it stops.
func Fouls(ship *caribbean.Ship, cell hex.Cell) bool {
	return ship.Covers(cell) || ship.Speed > 0 && ship.Bow()+ship.Heading.Step() == cell
}

// Heir returns the ship that should drink the wreck of one of player 0's, or nil if that is the richest.
func Heir(s *caribbean.State, slot int) *caribbean.Ship {
	if richest := Richest(s.Fleet(0)); richest != slot && s.Ships[richest].Afloat {
		return &s.Ships[richest]
	}
	return nil
}

// Legacy is the rum that an heir gains from a wreck, or 0 unless it is safely the first there.
func (c *Chart) Legacy(s *caribbean.State, heir *caribbean.Ship, wreck hex.Cell, rum int) int {
	if heir == nil {
		return 0
	}
	turns := c.Turns(heir, wreck)
	// A ball takes three turns or more, so a wreck within an enemy's range must be close.
	if turns+1 >= c.Soonest(s.Fleet(1), wreck) || turns > 3 && Nearest(s.Fleet(1), wreck).InRange(wreck) {
		return 0
	}
	return Min(Min(rum, caribbean.WreckRum), caribbean.MaxRum-int(heir.Rum)+turns)
}

// Shelled reports whether a ball is on its way to the cell.
func Shelled(s *caribbean.State, cell hex.Cell) bool {
	for _, ball := range s.Balls() {
		if ball.Cell == cell && ball.Turns > 0 {
			return true
		}
	}
	return false
}
