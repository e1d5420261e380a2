package uttt

import (
	"fmt"

	"github.com/broadside/broadside/env"
)

// The planes, in the order in which pictures paint them.
const (
	planeOwnBoard = iota
	planeEnemyBoard
	planeValid
	planeOwnMark
	planeEnemyMark
	planeLastMove
)

// Layout is 9×9 in every league. The full actions are the network's.
func (s *Seat) Layout() env.Layout {
	return env.Layout{
		Width: 9, Height: 9, Actions: actionNames(0),
		Planes: []env.Plane{
			planeOwnBoard:   {Name: "own board", Colour: 0x7a5a12},
			planeEnemyBoard: {Name: "enemy board", Colour: 0x14506e},
			planeValid:      {Name: "valid", Colour: 0x4c7a4c},
			planeOwnMark:    {Name: "own mark", Colour: 0xf2b213},
			planeEnemyMark:  {Name: "enemy mark", Colour: 0x22a1e4},
			planeLastMove:   {Name: "last move"},
		},
	}
}

// AppendMarks appends the cells of the planes that are 1.
func (s *Seat) AppendMarks(dst []env.Mark) []env.Mark {
	add := func(plane, action int) { dst = append(dst, env.Mark{Index: uint32(plane*Cells + action), Value: 1}) }
	for action, at := range places[:Cells] {
		if owner := s.State.BoardOwner(int(at.board)); owner != Nobody {
			add(planeOwnBoard+(owner^s.Player&1), action)
		}
		if owner := s.State.Owner(action); owner != Nobody {
			add(planeOwnMark+(owner^s.Player&1), action)
		} else if s.State.Valid(action) {
			add(planeValid, action)
		}
	}
	if last := s.State.Last(); last >= 0 {
		add(planeLastMove, last)
	}
	return dst
}

// LegalFull sets the bits of the valid moves.
func (s *Seat) LegalFull(_ int, legal []uint64) {
	legal[0] |= s.offered[0]
	legal[1] |= s.offered[1]
}

// ChooseFull is Choose.
func (s *Seat) ChooseFull(unit, action int) { s.Choose(unit, action) }

// AppendPicture appends the board with its axes, the small boards that are won, and a legend.
func (s *Seat) AppendPicture(dst []byte) []byte {
	state, size := &s.State, s.State.Size()
	dst = append(dst, "   0 1 2   3 4 5   6 7 8"[:8*size/3]...)
	for row := 0; row < size; row++ {
		if row > 0 && row%3 == 0 {
			dst = append(dst, "\n   ------+-------+------"...)
		}
		dst = append(dst, '\n', byte('0'+row), ' ')
		for col := 0; col < size; col++ {
			if col > 0 && col%3 == 0 {
				dst = append(dst, " |"...)
			}
			symbol := ".XO"[state.Owner(9*row+col)+1]
			if state.Valid(9*row + col) {
				symbol = '*'
			}
			dst = append(dst, ' ', symbol)
		}
		if row < 3 && !state.single {
			dst = append(dst, "    "...)
			for board := 3 * row; board < 3*row+3; board++ {
				dst = append(dst, ' ', ".XO"[state.BoardOwner(board)+1])
			}
		}
	}
	legend := fmt.Sprintf("\nX player 0 (score %d), O player 1 (score %d)", state.Score(0), state.Score(1))
	if !state.Done() {
		legend += fmt.Sprintf(", * valid for %c", "XO"[state.Mover()])
	}
	if !state.single {
		legend += "; won boards on the right"
	}
	return append(append(dst, legend...), '\n')
}
