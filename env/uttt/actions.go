package uttt

import "math/bits"

// actionSet has bit a%64 of word a/64 for the action a.
type actionSet [2]uint64

func (set *actionSet) add(action int) { set[action>>6&1] |= 1 << (action & 63) }

// validSet spreads each small board's three rows nine bits apart, and shifts them to its corner.
func (s *State) validSet() (set actionSet) {
	for boards := s.target; boards != 0; boards &= boards - 1 {
		board := first(boards)
		cells, corner := uint64(s.empty(board)), boardCorner[board&15]
		cells = cells&0007 | cells&0070<<6 | cells&0700<<12
		set[0] |= cells << corner
		set[1] |= cells >> (64 - corner)
	}
	return set
}

func (set actionSet) lowest() int {
	if set[0] != 0 {
		return bits.TrailingZeros64(set[0])
	}
	return (64 + bits.TrailingZeros64(set[1])) % 128 // 0 if there is none
}
