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
	r := e.rules
	for _, player := range r.Players {
		seat := e.game.Seat(player)
		for unit := range r.Spec.Units {
			s.addUnit(e, seat, unit)
		}
		if r.config.Views&Planes != 0 {
			start := len(s.Marks)
			s.Marks = seat.(env.Board).AppendMarks(s.Marks)
			s.MarkCounts = append(s.MarkCounts, uint32(len(s.Marks)-start))
		}
	}
}

func (s *Sparse) addUnit(e *Env, seat env.Seat, unit int) {
	config, obs := &e.rules.config, &e.unit
	active, wantsFeatures := seat.Active(unit), config.Views&(Indices|Features) != 0
	s.Active = append(s.Active, active)
	// An inactive unit keeps action 0, so that a softmax over its mask is defined.
	obs.Features, obs.Legal = obs.Features[:0], 1
	if active && (wantsFeatures || !config.FullActions) {
		seat.Observe(unit, obs)
	}
	if wantsFeatures {
		s.FeatureCounts = append(s.FeatureCounts, uint16(len(obs.Features)))
		s.Features = append(s.Features, obs.Features...)
	}
	start := len(s.Legal)
	for range e.rules.maskWords() {
		s.Legal = append(s.Legal, 0)
	}
	if active && config.FullActions {
		seat.(env.Board).LegalFull(unit, s.Legal[start:])
	} else {
		s.Legal[start] = obs.Legal
	}
}

func (r *rules) maskWords() int { return (len(r.Actions) + 63) / 64 }
