package uttt

import "github.com/broadside/broadside/env"

// simulation is an env.Position, whose player 0 is the seat that imagines it.
type simulation struct {
	state State
	own   int // that seat's number in the game
	move  int // or -1 until one is chosen
	sides [2]side
}

type side struct {
	sim    *simulation
	player int
}

// Imagine restarts the seat's simulation. Nothing is hidden, so it needs no dice.
func (s *Seat) Imagine(*env.Rand) env.Simulation {
	if s.imagined == nil {
		s.imagined = new(simulation)
		s.imagined.sides = [2]side{{s.imagined, 0}, {s.imagined, 1}}
	}
	s.imagined.state, s.imagined.own, s.imagined.move = s.State, s.Player&1, -1
	return s.imagined
}

func (s *side) Active(unit int) bool { return unit == 0 && s.sim.Mover() == s.player && !s.sim.Done() }
func (s *side) Choose(_, action int) { s.sim.move = action }

func (s *side) Observe(_ int, obs *env.Observation) {
	s.sim.state.observe(obs)
	s.sim.state.validSet().allow(obs)
}

func (s *simulation) Side(player int) env.Side { return &s.sides[player] }
func (s *simulation) Done() bool               { return s.state.Done() }
func (s *simulation) Measure(terms []float32)  { s.state.measure(s.own, terms) }
func (s *simulation) Mover() int               { return s.state.Mover() ^ s.own }
func (s *simulation) Play(action int)          { s.state.Play(action) }

// Step plays the chosen move, or the first valid one if that is not valid.
func (s *simulation) Step() {
	if !s.state.Valid(s.move) {
		s.move = s.state.validSet().lowest()
	}
	if !s.Done() {
		s.Play(s.move)
	}
	s.move = -1
}

func (s *simulation) AppendMoves(dst []uint16) []uint16 {
	if s.state.single {
		_, dst = s.state.solve(dst)
		return dst
	}
	return s.state.appendSound(dst)
}

func (s *simulation) Verdict() (int, bool) {
	result, known := s.state.verdict()
	return result * (1 - 2*s.Mover()), known
}

func (s *simulation) Playout(rng *env.Rand) int { return s.state.playout(rng) * (1 - 2*s.own) }

// Key leaves out the marks on closed boards, which no longer matter.
func (s *simulation) Key() uint64 {
	const scatter = 0x9e3779b97f4a7c15 // odd, so multiplying by it loses nothing
	p := &s.state
	key := uint64(p.won[0]) | uint64(p.won[1])<<9 | uint64(p.open)<<18 | uint64(p.target)<<27 | uint64(p.turn&1)<<36
	for boards := p.open; boards != 0; boards &= boards - 1 {
		key *= scatter
		key ^= key>>32 ^ uint64(p.marks[0][first(boards)]) ^ uint64(p.marks[1][first(boards)])<<9
	}
	return key * scatter
}
