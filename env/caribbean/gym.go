package caribbean

import (
	"math"
	"math/bits"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// Reflect implements env.Mirror. Maps are symmetric from top to bottom.
func (s *Seat) Reflect(image env.Seat) {
	to := image.(*Seat)
	to.State, to.started = s.State, s.started
	to.Follow(s)
	state := &to.State
	for i := range state.Ships {
		if ship := &state.Ships[i]; ship.Afloat {
			ship.Centre, ship.Heading = flip(ship.Centre), (6-ship.Heading)%6
		}
	}
	for i, b := range state.Balls() {
		state.balls[i].Cell = flip(b.Cell)
	}
	state.barrelCount, state.barrelCells, state.Mines = 0, hex.Set{}, hex.Set{}
	for _, b := range s.State.Barrels() {
		state.AddBarrel(Barrel{flip(b.Cell), b.Rum})
	}
	var mines [maxMines]hex.Cell
	for _, mine := range s.State.Mines.AppendAll(mines[:0]) {
		state.Mines.Add(flip(mine))
	}
}

// Follow implements env.Mirror.
func (s *Seat) Follow(image env.Seat) {
	for unit, order := range image.(*Seat).Orders {
		switch order.Action {
		case Port:
			order.Action = Starboard
		case Starboard:
			order.Action = Port
		case Fire:
			order.Target = flip(order.Target)
		}
		s.Orders[unit] = order
	}
}

// flip keeps a cell's column, because the number of rows is odd and so shifted rows land on shifted rows.
func flip(c hex.Cell) hex.Cell {
	x, y := c.XY()
	return hex.At(x, hex.Height-1-y)
}

// PlaneStyle implements env.Legend.
func (s *Seat) PlaneStyle(plane int) env.PlaneStyle {
	switch {
	case plane == planeBarrel:
		return env.PlaneStyle{Scale: WreckRum}
	case plane == planeRum:
		return env.PlaneStyle{Scale: MaxRum}
	case plane >= planeBall:
		return env.PlaneStyle{Label: "ball lands", Outline: true}
	case plane >= planeOwnShip || plane == planeOwnStern:
		return env.PlaneStyle{Label: "own-ship"}
	case plane == planeEnemyStern:
		return env.PlaneStyle{Label: "enemy-ship"}
	}
	return env.PlaneStyle{}
}

// MaxRepeats implements env.Repeats. Ships can coast to one cell or share a far place, and so can balls.
func (s *Seat) MaxRepeats(set string, feature int) int {
	switch {
	case set == "caribbean/2":
		return maxRepeats2(feature)
	case set != "caribbean/1":
		return math.MaxInt // nothing is promised
	case feature >= fEnemy && feature < fEnemyNow:
		return FleetSize
	case feature >= fAlly && feature < fMine:
		return FleetSize - 1
	case feature >= fBall && feature < fBarrel, feature >= fTargetBall && feature < fTargetMine:
		return maxBalls
	}
	return 1
}

func maxRepeats2(feature int) int {
	switch {
	case feature >= atEnemy && feature < atMine:
		return FleetSize
	case feature >= atBall && feature < atBarrel, feature >= atFoeBall && feature < atFoeMine:
		return maxBalls
	}
	return 1
}

// NearestAction implements env.Nearest. An order that is not legal does the same as waiting.
func (s *Seat) NearestAction(unit int, legal []uint64) (action int, exact bool) {
	order := s.Orders[unit]
	if order.Action != Fire {
		action = int(order.Action)
		if order.Action == Port || order.Action == Starboard {
			action = int(s.State.OrderFor(unit, action).Action) // a swap of the two, or none, so it undoes itself
		}
		if legal[0]>>action&1 == 0 {
			return int(Wait), false
		}
		return action, true
	}
	x, y := order.Target.XY()
	least := math.MaxInt
	for shots := legal[0] >> shootEnemy << shootEnemy; shots != 0 && least > 0; shots &= shots - 1 {
		shot := bits.TrailingZeros64(shots)
		if aimed := s.State.OrderFor(unit, shot); aimed.Action == Fire {
			atX, atY := aimed.Target.XY()
			if miss := (atX-x)*(atX-x) + (atY-y)*(atY-y); miss < least {
				action, least = shot, miss
			}
		}
	}
	return action, least == 0
}
