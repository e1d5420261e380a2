package uttt

import "math/bits"

// A grid is a set of squares of a 3×3 board, with bit 3*row+col for each. It
// serves for the cells of a small board and for the small boards of the large one.
type grid = uint16

const wholeGrid = 1<<9 - 1

// In octal, each digit is a row.
var lines = [8]grid{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124}

// gridFacts is what a table knows about a set of squares.
type gridFacts struct {
	completing grid // the squares that would give it a line
	lined      grid // the squares of its whole lines
	count      uint8
	squares    [9]uint8
}

var facts = func() (table [512]gridFacts) {
	for set := range table {
		f := &table[set]
		for _, line := range lines {
			if missing := line &^ grid(set); missing == 0 {
				f.lined |= line
			} else if bits.OnesCount16(missing) == 1 {
				f.completing |= missing
			}
		}
		for square := uint8(0); square < 9; square++ {
			if set>>square&1 != 0 {
				f.squares[f.count] = square
				f.count++
			}
		}
	}
	return table
}()

// about looks a set up. The mask spares a bounds check, and lets callers pass a complement.
func about(set grid) *gridFacts { return &facts[set&wholeGrid] }

// first is the lowest square of a set. Loops step on with set &= set-1, which clears that bit.
func first(set grid) int { return bits.TrailingZeros16(set) }

// flag is 1 if the set has any square, and otherwise 0: only then does the sum carry into bit 9.
func flag(set grid) grid { return (set + wholeGrid) >> 9 }

// actionAt is the action that marks a cell of a small board.
func actionAt(board, cell int) int { return int(boardCorner[board&15] + cellOffset[cell&15]) }

var (
	boardCorner = [16]uint8{0, 3, 6, 27, 30, 33, 54, 57, 60}
	cellOffset  = [16]uint8{0, 1, 2, 9, 10, 11, 18, 19, 20}
)

// places reverses actionAt.
var places = func() (table [128]struct{ board, cell uint8 }) {
	for i := 0; i < Cells; i++ {
		place := &table[actionAt(i/9, i%9)]
		place.board, place.cell = uint8(i/9), uint8(i%9)
	}
	return table
}()
