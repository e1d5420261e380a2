package shadows

import (
	"fmt"
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// A building is too large for a cell or an action for each window. So the planes
// scale the building to a grid, and the full action set cuts the box in sixteenths.
const (
	gridSide  = 16
	fineParts = 16
)

// The planes, in the order of board. All but the first mark the player's cell.
const (
	planeBox = iota
	planePlayer
	planeJumps
	planeBoxWidth
	planeBoxHeight
)

func board() *env.Board {
	full := features.Layout{Units: 1, Actions: cutActions(fineParts)}
	return &env.Board{
		Width: gridSide, Height: gridSide,
		Planes: []env.Plane{
			{Name: "box", Colour: 0xe0a030}, {Name: "player", Colour: 0x1f6fd0},
			{Name: "jumps-left"}, {Name: "box-width"}, {Name: "box-height"},
		},
		AppendMarks: appendMarks,
		FullActions: env.Encode[State, Point, fullActions](full.Set()),
	}
}

// onGrid returns the cells of the grid that a box of windows touches.
func (s *State) onGrid(b Box) Box {
	w, h := s.Building.Width(), s.Building.Height()
	return Box{Point{b.Min.X * gridSide / w, b.Min.Y * gridSide / h},
		Point{((b.Max.X+1)*gridSide - 1) / w, ((b.Max.Y+1)*gridSide - 1) / h}}
}

func appendCells(dst []env.Mark, plane int, cells Box, value float64) []env.Mark {
	for y := cells.Min.Y; y <= cells.Max.Y && value > 0; y++ {
		for x := cells.Min.X; x <= cells.Max.X; x++ {
			dst = append(dst, env.Mark{Index: uint32((plane*gridSide+y)*gridSide + x), Value: float32(value)})
		}
	}
	return dst
}

// appendMarks appends the planes. Counts are on a log scale.
func appendMarks(dst []env.Mark, seat env.Seat) []env.Mark {
	s := seat.(*Seat).State
	logScale := func(n, limit int) float64 { return math.Log1p(float64(n)) / math.Log1p(float64(limit)) }
	player := s.onGrid(Box{s.Position, s.Position})
	dst = appendCells(dst, planeBox, s.onGrid(s.Box), 1)
	dst = appendCells(dst, planePlayer, player, 1)
	dst = appendCells(dst, planeJumps, player, logScale(s.JumpsLeft, MaxJumps))
	dst = appendCells(dst, planeBoxWidth, player, logScale(s.Box.Width(), MaxSide))
	return appendCells(dst, planeBoxHeight, player, logScale(s.Box.Height(), MaxSide))
}

// fullActions is the encoder of the full action set.
type fullActions struct{ Encoder }

// Observe allows one action for each window that the cuts reach.
func (fullActions) Observe(s *State, _ *env.Plan[Point], obs *env.Observation) {
	const cuts = fineParts - 1
	isNew := func(size, n int) bool { return n == 0 || cut(size, n, fineParts) > cut(size, n-1, fineParts) }
	for action := 0; action < cuts*cuts; action++ {
		if isNew(s.Box.Width(), action%cuts) && isNew(s.Box.Height(), action/cuts) {
			obs.Allow(action)
		}
	}
}

func (fullActions) Choose(s *State, plan *env.Plan[Point], action int) {
	plan.Add(s.Box.window(action, fineParts))
}

// picture draws the grid, with the player as @ and the box as ?.
func picture(seat env.Seat) string {
	var dst []byte
	s := seat.(*Seat).State
	box, player := s.onGrid(s.Box), s.onGrid(Box{s.Position, s.Position})
	for y := 0; y < gridSide; y++ {
		for x := 0; x < gridSide; x++ {
			switch {
			case player.Has(Point{x, y}):
				dst = append(dst, "@ "...)
			case box.Has(Point{x, y}):
				dst = append(dst, "? "...)
			default:
				dst = append(dst, ". "...)
			}
		}
		dst[len(dst)-1] = '\n'
	}
	return string(dst) + fmt.Sprintf("@ at %d %d of %d by %d, with %d jumps left\n? the bomb is between %d %d and %d %d\n",
		s.Position.X, s.Position.Y, s.Building.Width(), s.Building.Height(), s.JumpsLeft,
		s.Box.Min.X, s.Box.Min.Y, s.Box.Max.X, s.Box.Max.Y)
}
