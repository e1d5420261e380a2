package gym

import "github.com/broadside/broadside/env"

// Sparse holds observations without their zeros, game by game, player by
// player and unit by unit. It suits an embedding bag, or a wire.
type Sparse struct {
	// Active has an entry for each unit.
	Active []bool
	// Legal has (len(Space.Actions)+63)/64 words for each unit, the lowest bit first.
	Legal []uint64
	// FeatureCounts says how many of Features belong to each unit.
	// Both are empty without the Indices or the Features view.
	FeatureCounts, Features []uint16
	// MarkCounts says how many of Marks belong to each player.
	// Both are empty without the Planes view.
	MarkCounts []uint32
	Marks      []env.Mark
}

// Clear empties s and keeps its storage.
func (s *Sparse) Clear() {
	*s = Sparse{s.Active[:0], s.Legal[:0], s.FeatureCounts[:0], s.Features[:0], s.MarkCounts[:0], s.Marks[:0]}
}

// Add appends a game's observation.
func (s *Sparse) Add(e *Env) {
	for _, player := range e.rules.Players {
		e.controlsOf(player).Observe(s)
	}
}
