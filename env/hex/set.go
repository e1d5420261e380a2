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
	for i, disc := range discs[radius] {
		s[(int(centre>>6)-radius+i)&31] |= disc << uint((centre-5)&63)
	}
}

// AppendNear appends the members within radius (at most 5) of a centre on the board.
func (s *Set) AppendNear(dst []Cell, centre Cell, radius int) []Cell {
	for i, disc := range discs[radius] {
		row := (int(centre>>6) - radius + i) & 31
		for word := s[row] & (disc << uint((centre-5)&63)); word != 0; word &= word - 1 {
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

// discs has the rows of a disc of each radius, top first, for a centre in column 5.
var discs = func() (all [6][]uint64) {
	for radius := range all {
		all[radius] = make([]uint64, 2*radius+1)
		EachOffset(func(dq, dr int) {
			if Length(dq, dr) <= radius {
				all[radius][dr+radius] |= 1 << (dq + 5)
			}
		})
	}
	return all
}()
