package caribbean

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// reflectSeat is the Board's Reflect. Maps are symmetric from top to bottom.
func reflectSeat(seat, image env.Seat) {
	from, to := seat.(*Seat).State, image.(*Seat).State
	to.State, to.surveyed = from.State, false
	for i := range to.Ships {
		if ship := &to.Ships[i]; ship.Afloat {
			ship.Centre, ship.Heading = flip(ship.Centre), (6-ship.Heading)%6
		}
	}
	for i, b := range to.Balls() {
		to.balls[i].Cell = flip(b.Cell)
	}
	to.barrelCount, to.barrelCells, to.Mines = 0, hex.Set{}, hex.Set{}
	for _, b := range from.Barrels() {
		to.AddBarrel(Barrel{flip(b.Cell), b.Rum})
	}
	var mines [maxMines]hex.Cell
	for _, mine := range from.Mines.AppendAll(mines[:0]) {
		to.Mines.Add(flip(mine))
	}
}

// followImage is the Board's Follow.
func followImage(seat, image env.Seat) {
	seat.Follow(image)
	orders := seat.(*Seat).Orders
	for i := range orders {
		switch order := &orders[i]; order.Action {
		case Port:
			order.Action = Starboard
		case Starboard:
			order.Action = Port
		case Fire:
			order.Target = flip(order.Target)
		}
	}
}

// flip keeps a cell's column, because the number of rows is odd and so shifted rows land on shifted rows.
func flip(c hex.Cell) hex.Cell {
	x, y := c.XY()
	return hex.At(x, hex.Height-1-y)
}
