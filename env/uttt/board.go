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

// board is 9×9 in every league, and its full actions are the network's. A won board is outlined, so that it shows around its marks.
func board(actions env.FeatureSet) *env.Board {
	return &env.Board{
		Width: 9, Height: 9, AppendMarks: appendMarks, FullActions: actions,
		Planes: []env.Plane{
			planeOwnBoard:   {Name: "own board", Colour: 0x7a5a12, Outline: true},
			planeEnemyBoard: {Name: "enemy board", Colour: 0x14506e, Outline: true},
			planeValid:      {Name: "valid", Colour: 0x4c7a4c},
			planeOwnMark:    {Name: "own mark", Colour: 0xf2b213},
			planeEnemyMark:  {Name: "enemy mark", Colour: 0x22a1e4},
			planeLastMove:   {Name: "last move"},
		},
	}
}

// appendMarks appends the cells of the planes that are 1.
func appendMarks(dst []env.Mark, seat env.Seat) []env.Mark {
	s := seat.(*Seat)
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

// picture has the board with its axes, the small boards that are won, and a legend.
func picture(seat env.Seat) string {
	var dst []byte
	state := &seat.(*Seat).State.State
	size := state.Size()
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
	return string(dst) + legend + "\n"
}
