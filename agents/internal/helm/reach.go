// Package helm is the seamanship that the scripted Caribbean agents share:
// how one ship sails, how soon it can get somewhere, and where to aim at it.
package helm

import (
	"sync"

	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// Middle is the cell in the middle of the board.
var Middle = hex.At(hex.Width/2, hex.Height/2)

// Moves lists the orders that only sail. They are the first values of Action.
var Moves = [...]caribbean.Action{caribbean.Wait, caribbean.Faster, caribbean.Slower, caribbean.Port, caribbean.Starboard}

// Useful reports whether a move does something that waiting does not, or is Wait.
func Useful(ship *caribbean.Ship, move caribbean.Action, top int8) bool {
	return (move != caribbean.Faster || ship.Speed < top) && (move != caribbean.Slower || ship.Speed > 0)
}

// Throttle returns the ship's speed after a useful move.
func Throttle(ship *caribbean.Ship, move caribbean.Action) int8 {
	return ship.Speed + [8]int8{caribbean.Faster: 1, caribbean.Slower: -1}[move&7]
}

// Rudder returns the ship's heading after a move.
func Rudder(ship *caribbean.Ship, move caribbean.Action) hex.Heading {
	return ship.Heading.Turn(int([8]int8{caribbean.Port: 1, caribbean.Starboard: -1}[move&7]))
}

// Chart knows how many turns a ship needs to touch a cell on an open sea.
type Chart struct {
	turns [3][6][hex.Offsets]uint8 // by speed, heading and offset
}

var (
	charts  [2]Chart // for top speeds 1 and 2
	charted sync.Once
)

// ChartFor returns the chart for the position's speed limit. Its first call surveys
// both, since a seat may learn the limit on any turn and only the first has time to spare.
func ChartFor(s *caribbean.State) *Chart {
	charted.Do(func() {
		for top := int8(1); top <= 2; top++ {
			for speed := int8(0); speed <= top; speed++ {
				charts[top-1].survey(speed, top)
			}
		}
	})
	return &charts[s.TopSpeed()-1]
}

// Turns is the fewest turns, at least 1, in which the ship can touch the cell.
func (c *Chart) Turns(ship *caribbean.Ship, cell hex.Cell) int {
	return int(c.turns[ship.Speed][ship.Heading][(cell - ship.Centre).OffsetIndex()])
}

// survey searches breadth first from a ship that heads east, and rotates the result to the other headings.
func (c *Chart) survey(speed, top int8) {
	const radius = 26 // keeps every cell that is touched inside the offset tables
	var east [hex.Offsets]uint8
	var seen [hex.Offsets]uint32
	wave := []caribbean.Ship{{Speed: speed}}
	for turns := uint8(1); len(wave) > 0; turns++ {
		touch := func(cell hex.Cell) {
			if first := &east[cell.OffsetIndex()]; *first == 0 {
				*first = turns
			}
		}
		var next []caribbean.Ship
		for _, from := range wave {
			for _, move := range Moves {
				ship := from
				if !Useful(&ship, move, top) {
					continue
				}
				ship.Speed = Throttle(&ship, move)
				for i := int8(0); i < ship.Speed; i++ {
					ship.Centre = ship.Bow()
					touch(ship.Bow())
				}
				ship.Heading = Rudder(&ship, move)
				touch(ship.Bow())
				touch(ship.Stern())
				visits, bit := &seen[ship.Centre.OffsetIndex()], uint32(1)<<(6*uint(ship.Speed)+uint(ship.Heading))
				if *visits&bit == 0 && hex.Distance(ship.Centre, 0) <= radius {
					*visits |= bit
					next = append(next, ship)
				}
			}
		}
		wave = next
	}
	hex.EachOffset(func(dq, dr int) {
		offset, length := hex.Offset(dq, dr), hex.Length(dq, dr)
		for heading := range c.turns[speed] {
			turns := uint8(length/int(top) + 3)
			if length <= radius {
				turns = east[hex.Offset(dq, dr).OffsetIndex()]
			}
			c.turns[speed][heading][offset.OffsetIndex()] = turns
			dq, dr = -dr, dq+dr
		}
	})
}

// Soonest returns the fewest turns in which one of the ships can touch the cell.
func (c *Chart) Soonest(fleet []caribbean.Ship, cell hex.Cell) int {
	soonest := 99
	for i := range fleet {
		if fleet[i].Afloat {
			if turns := c.Turns(&fleet[i], cell); turns < soonest {
				soonest = turns
			}
		}
	}
	return soonest
}

// Nearest returns the ship that is nearest to the cell. The fleet must have one afloat.
func Nearest(fleet []caribbean.Ship, cell hex.Cell) *caribbean.Ship {
	best, nearest := 0, 99
	for i := range fleet {
		if d := hex.Distance(fleet[i].Centre, cell); fleet[i].Afloat && d < nearest {
			best, nearest = i, d
		}
	}
	return &fleet[best]
}

// Richest returns the index of the ship with the most rum.
func Richest(fleet []caribbean.Ship) (richest int) {
	for i := range fleet {
		if fleet[i].Rum > fleet[richest].Rum {
			richest = i
		}
	}
	return richest
}
