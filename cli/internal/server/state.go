package server

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

// recorder builds states.
type recorder struct {
	state  state
	sparse gym.Sparse
}

func (r *recorder) clear() {
	s := &r.state
	s.Indices, s.Seeds, s.Turns, s.Opponents = s.Indices[:0], s.Seeds[:0], s.Turns[:0], s.Opponents[:0]
	s.Scores, s.Results, s.Ranks, s.Faults = s.Scores[:0], s.Results[:0], s.Ranks[:0], nil
	r.sparse.Clear()
}

func (r *recorder) add(index int, e *gym.Env, players []int, opponents *opponents) {
	s, game := &r.state, e.Game()
	s.Indices, s.Seeds = append(s.Indices, int32(index)), append(s.Seeds, e.Seed())
	s.Turns = append(s.Turns, int32(game.Turn()))
	for _, player := range players {
		s.Scores, s.Results = append(s.Scores, int32(game.Score(player))), append(s.Results, int8(game.Result(player)))
		s.Ranks = append(s.Ranks, int8(game.Rank(player)))
	}
	if opponents != nil && opponents.listed {
		s.Opponents = append(s.Opponents, int32(opponents.draw(e.Seed())))
	}
	if err := e.Fault(); err != nil {
		s.Faults = append(s.Faults, fault{index, oneLine(err)})
	}
	r.sparse.Add(e)
}

func (r *recorder) finish() *state {
	s, sparse := &r.state, &r.sparse
	s.Active, s.Legal = appendFlags(s.Active[:0], sparse.Active), sparse.Legal
	s.FeatureCounts, s.Features = notNil(sparse.FeatureCounts), notNil(sparse.Features)
	s.Keys, s.Values, s.CandidateCounts = sparse.Keys, sparse.Values, sparse.CandidateCounts
	s.CandidateFeatureCounts, s.CandidateFeatures = sparse.Candidates.FeatureCounts, sparse.Candidates.Features
	s.CandidateValues = sparse.Candidates.Values
	s.MarkCounts = notNil(sparse.MarkCounts)
	s.MarkIndices, s.MarkValues = splitMarks(notNil(s.MarkIndices[:0]), notNil(s.MarkValues[:0]), sparse.Marks)
	return s
}

// notNil makes the arrays of a view that was not asked for travel as empty ones.
func notNil[T any](values []T) []T {
	if values == nil {
		return []T{}
	}
	return values
}

func splitMarks(indices []uint32, values []float32, marks []env.Mark) (frame.Raw[uint32], frame.Floats) {
	for _, mark := range marks {
		indices, values = append(indices, mark.Index), append(values, mark.Value)
	}
	return indices, values
}

func appendFlags(dst []uint8, flags []bool) []uint8 {
	for _, flag := range flags {
		var b uint8
		if flag {
			b = 1
		}
		dst = append(dst, b)
	}
	return dst
}
