package uttt

import "github.com/broadside/broadside/env"

// position is a State as an env.Position. The State has Mover and Play itself.
type position struct{ *State }

// Position implements env.Positioner.
func (*Encoder) Position(m *Match) env.Position { return position{&m.State} }

func (p position) AppendMoves(dst []int32) []int32 {
	if p.single {
		_, dst = p.solve(dst)
		return dst
	}
	return p.appendSound(dst)
}

func (p position) Verdict() (int, bool) {
	result, known := p.verdict()
	return result * (1 - 2*p.Mover()), known
}

func (p position) Playout(dice *env.Rand) int { return p.playout(dice) }

// Key leaves out the marks on closed boards, which no longer matter.
func (p position) Key() uint64 {
	const scatter = 0x9e3779b97f4a7c15 // odd, so multiplying by it loses nothing
	key := uint64(p.won[0]) | uint64(p.won[1])<<9 | uint64(p.open)<<18 | uint64(p.target)<<27 | uint64(p.turn&1)<<36
	for boards := p.open; boards != 0; boards &= boards - 1 {
		key *= scatter
		key ^= key>>32 ^ uint64(p.marks[0][first(boards)]) ^ uint64(p.marks[1][first(boards)])<<9
	}
	return key * scatter
}
