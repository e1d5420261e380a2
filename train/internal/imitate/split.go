package imitate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/broadside/broadside/env"
)

const heldOutOneIn = 10

// Split decides which games are held out. No game that is learned from ever is, nor a copy of one.
type Split struct {
	taught    map[uint64]bool // by ID, at this start or an earlier one
	seen      map[uint64]bool
	firstKeys []uint64
}

// NewSplit goes on from what Taught returned.
func NewSplit(taught []uint64) *Split {
	s := &Split{taught: map[uint64]bool{}, seen: map[uint64]bool{}}
	for _, id := range taught {
		s.taught[id] = true
	}
	return s
}

// Place says whether a game is held out, and whether it is a copy of one before it.
// Games that share a seed other than 0 are held out together.
func (s *Split) Place(id uint64, seed int64) (heldOut, isCopy bool) {
	if s.seen[id] {
		return !s.taught[id], true
	}
	s.seen[id] = true
	rng := env.Rand(cmp.Or(uint64(seed), id))
	key := rng.Uint64()
	// The first key is taught and the second held out, so that two are enough to fill both sides.
	if len(s.firstKeys) == 0 || len(s.firstKeys) == 1 && key != s.firstKeys[0] {
		s.firstKeys = append(s.firstKeys, key)
	}
	if key == s.firstKeys[0] || key != s.firstKeys[1] && key%heldOutOneIn != 0 {
		s.taught[id] = true
	}
	return !s.taught[id], false
}

// Distinct is how many different games have been placed.
func (s *Split) Distinct() int { return len(s.seen) }

// Taught lists the games that have been learned from.
func (s *Split) Taught() []uint64 { return slices.Sorted(maps.Keys(s.taught)) }
