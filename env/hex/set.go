package hex

import "math/bits"

// Set is a set of cells, one word a row.
type Set [Cells / 64]uint64

// Has reports whether c is in the set.
func (s *Set) Has(c Cell) bool { return s[c>>6&31]>>uint(c&63)&1 != 0 }

// Add puts c in the set.
func (s *Set) Add(c Cell) { s[c>>6&31] |= 1 << uint(c&63) }

// Remove takes c out of the set.
func (s *Set) Remove(c Cell) { s[c>>6&31] &^= 1 << uint(c&63) }

// AddDisc adds every cell within radius (at most 5) of a centre on the board.
func (s *Set) AddDisc(centre Cell, radius int) {
	for dr := -radius; dr <= radius; dr++ {
		s[(int(centre>>6)+dr)&31] |= discRow(centre, radius, dr)
	}
}

// AppendNear appends the members within radius (at most 5) of a centre on the board.
func (s *Set) AppendNear(dst []Cell, centre Cell, radius int) []Cell {
	for dr := -radius; dr <= radius; dr++ {
		row := (int(centre>>6) + dr) & 31
		for word := s[row] & discRow(centre, radius, dr); word != 0; word &= word - 1 {
			dst = append(dst, Cell(row<<6+bits.TrailingZeros64(word)))
		}
	}
	return dst
}

// AppendAll appends every member, row by row.
func (s *Set) AppendAll(dst []Cell) []Cell {
	for row, word := range s {
		for ; word != 0; word &= word - 1 {
			dst = append(dst, Cell(row<<6+bits.TrailingZeros64(word)))
		}
	}
	return dst
}

// discRow is the part of a disc that lies dr rows below its centre.
func discRow(centre Cell, radius, dr int) uint64 {
	above := dr >> 63 & -dr // -dr above the centre, else 0
	width := 2*radius + 1 - dr - 2*above
	return (1<<uint(width&63) - 1) << uint((int(centre)-radius+above)&63)
}
