package uttt

import (
	"fmt"

	"github.com/broadside/broadside/env"
)

// turning is one of the square's eight symmetries. Its bits flip the rows, flip the columns, and swap the two.
type turning int

func (t turning) square(square int) int {
	row, col := square/3, square%3
	if t&1 != 0 {
		row = 2 - row
	}
	if t&2 != 0 {
		col = 2 - col
	}
	if t&4 != 0 {
		row, col = col, row
	}
	return 3*row + col
}

func (t turning) cell(board, cell int) int { return actionAt(t.square(board), t.square(cell)) }

func (t turning) line(line grid) (turned grid) {
	for ; line != 0; line &= line - 1 {
		turned |= 1 << t.square(first(line))
	}
	return turned
}

func cellName(action int) string { return fmt.Sprint(action/9, " ", action%9) }

func actionNames(t turning) (names []string) {
	for _, at := range places[:Cells] {
		names = append(names, cellName(t.cell(int(at.board), int(at.cell))))
	}
	return names
}

// featureNames names what each feature becomes when the board is turned.
func featureNames(t turning) (names []string) {
	sides := []string{"own", "enemy"}
	gripNames := []string{"none", "far", "near", "threat", "double"}
	roleNames := []string{"none", "line", "pair", "deciding"}
	block := func(size int, name func(i int) string) {
		for i := 0; i < size; i++ {
			names = append(names, name(i))
		}
	}
	for _, kind := range []string{"mark", "winning cell"} {
		block(2*Cells, func(i int) string { return sides[i/Cells] + " " + kind + " " + cellName(t.cell(i/9%9, i%9)) })
	}
	block(9*boardStates, func(i int) string {
		board, state := t.square(i/boardStates), i%boardStates
		if state >= grips*grips {
			return fmt.Sprintf("board %d %s", board, []string{"full", "won", "lost"}[state-grips*grips])
		}
		return fmt.Sprintf("board %d grips %s/%s", board, gripNames[state/grips], gripNames[state%grips])
	})
	block(roles*roles*9, func(i int) string {
		return fmt.Sprintf("a board with roles %s/%s and urgency %d/%d",
			roleNames[i/9/roles], roleNames[i/9%roles], i/3%3, i%3)
	})
	block(2*8*lineCosts, func(i int) string {
		return fmt.Sprintf("%s line %d needs %d",
			sides[i/lineCosts/8], about(t.line(lines[i/lineCosts%8])).squares[:3], i%lineCosts+1)
	})
	block(9*effects*offers, func(i int) string {
		offer := []string{
			"a quiet board", "a block", "a free move", "a spare board", "a line's board", "a pair", "the game",
		}[i%offers]
		effect := []string{"is quiet", "threatens", "blocks", "wins"}[i/offers%effects]
		return fmt.Sprintf("cell %d %s and offers %s", t.square(i/offers/effects), effect, offer)
	})
	block(9, func(i int) string { return fmt.Sprint("sent to board ", t.square(i)) })
	names = append(names, "free move")
	block(9*4, func(i int) string { return fmt.Sprintf("lead %+d with lines possible %d/%d", i/4-4, i/2%2, i%2) })
	return names
}

// symmetries finds each feature and action again by the name that it has once turned.
func symmetries() (all []env.Symmetry) {
	renumber := func(names func(turning) []string, t turning) (numbers []uint16) {
		numberOf := map[string]uint16{}
		for i, name := range names(0) {
			numberOf[name] = uint16(i)
		}
		for _, name := range names(t) {
			numbers = append(numbers, numberOf[name])
		}
		return numbers
	}
	for t := turning(0); t < 8; t++ {
		all = append(all, env.Symmetry{Features: renumber(featureNames, t), Actions: renumber(actionNames, t)})
	}
	return all
}
