package shadows

import (
	"fmt"
	"math"

	"github.com/broadside/broadside/env"
)

// A building is too large for a cell or an action for each window. So the planes
// scale the building to a grid, and the full action set cuts the box in sixteenths.
const (
	gridSide = 16
	fineCuts = 15
)

// The planes, in the order of Layout. All but the first mark the player's cell.
const (
	planeBox = iota
	planePlayer
	planeJumps
	planeBoxWidth
	planeBoxHeight
)

// Layout describes the planes and the full action set.
func (s *Seat) Layout() env.Layout {
	layout := env.Layout{Width: gridSide, Height: gridSide, Planes: []env.Plane{
		{Name: "box", Colour: 0xe0a030}, {Name: "player", Colour: 0x1f6fd0},
		{Name: "jumps-left"}, {Name: "box-width"}, {Name: "box-height"},
	}}
	for a := 0; a < fineCuts*fineCuts; a++ {
		layout.Actions = append(layout.Actions, fmt.Sprintf("right-%d/16-down-%d/16", 1+a%fineCuts, 1+a/fineCuts))
	}
	return layout
}

// onGrid returns the cells of the grid that a box of windows touches.
func (s *Seat) onGrid(b Box) Box {
	w, h := s.Building.Width(), s.Building.Height()
	return Box{Point{b.Min.X * gridSide / w, b.Min.Y * gridSide / h},
		Point{((b.Max.X+1)*gridSide - 1) / w, ((b.Max.Y+1)*gridSide - 1) / h}}
}

func appendMarks(dst []env.Mark, plane int, cells Box, value float64) []env.Mark {
	for y := cells.Min.Y; y <= cells.Max.Y && value > 0; y++ {
		for x := cells.Min.X; x <= cells.Max.X; x++ {
			dst = append(dst, env.Mark{Index: uint32((plane*gridSide+y)*gridSide + x), Value: float32(value)})
		}
	}
	return dst
}

// AppendMarks appends the planes. Counts are on a log scale.
func (s *Seat) AppendMarks(dst []env.Mark) []env.Mark {
	logScale := func(n, limit int) float64 { return math.Log1p(float64(n)) / math.Log1p(float64(limit)) }
	player := s.onGrid(Box{s.Position, s.Position})
	dst = appendMarks(dst, planeBox, s.onGrid(s.Box), 1)
	dst = appendMarks(dst, planePlayer, player, 1)
	dst = appendMarks(dst, planeJumps, player, logScale(s.JumpsLeft, MaxJumps))
	dst = appendMarks(dst, planeBoxWidth, player, logScale(s.Box.Width(), MaxSide))
	return appendMarks(dst, planeBoxHeight, player, logScale(s.Box.Height(), MaxSide))
}

// fineCut is how far into a side of the box a cut lies, counting cuts from 0.
func fineCut(size, cut int) int { return (size*(cut+1) - 1) / (fineCuts + 1) }

// LegalFull allows one action for each window that the cuts reach.
func (s *Seat) LegalFull(_ int, legal []uint64) {
	isNew := func(size, cut int) bool { return cut == 0 || fineCut(size, cut) > fineCut(size, cut-1) }
	for a := 0; a < fineCuts*fineCuts; a++ {
		if isNew(s.Box.Width(), a%fineCuts) && isNew(s.Box.Height(), a/fineCuts) {
			legal[a/64] |= 1 << uint(a%64)
		}
	}
}

// ChooseFull aims at the window where an action's two cuts meet.
func (s *Seat) ChooseFull(_, action int) {
	s.Target.X = s.Box.Min.X + fineCut(s.Box.Width(), action%fineCuts)
	s.Target.Y = s.Box.Min.Y + fineCut(s.Box.Height(), action/fineCuts)
}

// AppendPicture draws the grid, with the player as @ and the box as ?.
func (s *Seat) AppendPicture(dst []byte) []byte {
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
	return append(dst, fmt.Sprintf("@ at %d %d of %d by %d, with %d jumps left\n? the bomb is between %d %d and %d %d\n",
		s.Position.X, s.Position.Y, s.Building.Width(), s.Building.Height(), s.JumpsLeft,
		s.Box.Min.X, s.Box.Min.Y, s.Box.Max.X, s.Box.Max.Y)...)
}
