package gym

import "github.com/broadside/broadside/env"

// Sparse holds observations without their padding, game by game, player by
// player and unit by unit. It suits an embedding bag, or a wire.
type Sparse struct {
	// Active has an entry for each unit. So has Keys, if a step is one decision.
	Active []bool
	Keys   []int32
	// Legal has (len(Space.Actions)+63)/64 words for each unit, the lowest bit first.
	Legal []uint64
	// SparseFacts has a row for each unit, and CandidateCounts says how many rows of Candidates
	// belong to it, if the set has those. All are empty without the Indices or the Features view.
	SparseFacts
	CandidateCounts []uint16
	Candidates      SparseFacts
	// MarkCounts says how many of Marks belong to each player.
	// Both are empty without the Planes view.
	MarkCounts []uint32
	Marks      []env.Mark
}

// SparseFacts is rows of env.Facts.
type SparseFacts struct {
	// FeatureCounts says how many of Features belong to each row.
	FeatureCounts, Features []uint16
	// Values has all the real values of each row.
	Values []float32
}

func (s *SparseFacts) clear() { *s = SparseFacts{s.FeatureCounts[:0], s.Features[:0], s.Values[:0]} }

func (s *SparseFacts) add(facts *env.Facts) {
	s.FeatureCounts = append(s.FeatureCounts, uint16(len(facts.Features)))
	s.Features = append(s.Features, facts.Features...)
	s.Values = append(s.Values, facts.Values...)
}

// Clear empties s and keeps its storage.
func (s *Sparse) Clear() {
	s.Active, s.Keys, s.Legal, s.CandidateCounts = s.Active[:0], s.Keys[:0], s.Legal[:0], s.CandidateCounts[:0]
	s.MarkCounts, s.Marks = s.MarkCounts[:0], s.Marks[:0]
	s.clear()
	s.Candidates.clear()
}

// Add appends a game's observation.
func (s *Sparse) Add(e *Env) {
	for _, player := range e.rules.Players {
		s.addPlayer(e.controlsOf(player))
	}
}

func (s *Sparse) addPlayer(c *Controls) {
	c.look()
	for i := range c.units {
		s.addUnit(c.rules, &c.units[i])
	}
	if c.rules.config.Views&Planes != 0 {
		start := len(s.Marks)
		s.Marks = c.rules.Layout.AppendMarks(s.Marks, c.shown)
		s.MarkCounts = append(s.MarkCounts, uint32(len(s.Marks)-start))
	}
}

func (s *Sparse) addUnit(r *rules, u *unit) {
	s.Active = append(s.Active, u.active())
	if r.stepwise {
		s.Keys = append(s.Keys, int32(u.key))
	}
	start := len(s.Legal)
	s.Legal = append(s.Legal, make([]uint64, r.maskWords())...)
	legal := s.Legal[start:]
	for _, action := range r.legal(u) {
		legal[action>>6] |= 1 << (action & 63)
	}
	if !r.showsFeatures() {
		return
	}
	s.add(&u.Facts)
	if r.acting.MaxCandidates > 0 {
		s.CandidateCounts = append(s.CandidateCounts, uint16(len(u.Candidates)))
		for i := range u.Candidates {
			s.Candidates.add(&u.Candidates[i])
		}
	}
}
