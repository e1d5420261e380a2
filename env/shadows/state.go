package shadows

import (
	"math"

	"github.com/broadside/broadside/env"
)

// State is the game's env.State. An order is the window to jump to.
type State struct {
	View
	Bomb Point // a player's own State has none, and its simulations guess one

	jumped bool
	fell   bool // whether a jump left the building, which loses
}

// Seat is the player's knowledge and answer.
type Seat = env.SeatOf[State, Point]

// start begins a game, before the first direction is known.
func (s *State) start(width, height, jumps int, at Point) {
	building := Box{Max: Point{width - 1, height - 1}}
	s.View = View{Building: building, Box: building, Position: at, JumpsLeft: jumps}
}

// Moves reports whether the player has a jump to make.
func (s *State) Moves(int) bool { return s.JumpsLeft > 0 && !s.Found() && !s.fell }

// target is where an answer leads. A player who gives no order stays put.
func (s *State) target(orders []Point) Point {
	if len(orders) == 0 {
		return s.Position
	}
	return orders[0]
}

func (s *State) jump(orders []Point) {
	s.Position, s.jumped = s.target(orders), true
	s.JumpsLeft--
}

// Step jumps, and tells the direction of the bomb.
func (s *State) Step(orders [][]Point, _ *env.Rand) {
	s.fell = !s.Building.Has(s.target(orders[0]))
	if !s.fell {
		s.jump(orders[0])
		s.narrow(s.Position.toward(s.Bomb))
	}
}

// Guess puts the bomb behind any window that could hide it.
func (s *State) Guess(_ int, dice *env.Rand) {
	s.Bomb = Point{s.Box.Min.X + dice.Intn(s.Box.Width()), s.Box.Min.Y + dice.Intn(s.Box.Height())}
}

// Score is 1 for finding the bomb plus 1 for each jump to spare, and otherwise 0.
func (s *State) Score(int) int {
	if !s.Found() {
		return 0
	}
	return 1 + s.JumpsLeft
}

// Measure writes the terms that Spec names.
func (s *State) Measure(_ int, result float32, terms []float32) {
	area := func(b Box) float64 { return float64(b.Width() * b.Height()) }
	terms[0] = float32(math.Log2(area(s.Building) / area(s.Box)))
	terms[1] = float32(s.JumpsLeft)
	terms[2] = result
}

// inform tells the player what its text input says, without the cost of text.
func (s *State) inform(seat *State, _ int, _ []Point) int {
	seat.View, seat.jumped = s.View, s.jumped
	return 0
}
