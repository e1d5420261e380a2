package uttt

import "github.com/broadside/broadside/env"

// deciding is the small boards on which a player could win the game with one mark.
func (s *State) deciding(player int) grid {
	if s.single {
		return s.threats[player&1]
	}
	return s.threats[player&1] & about(s.won[player&1]).completing
}

func (s *State) winsAtOnce() bool { return s.deciding(s.Mover())&s.target != 0 }

// verdict is the mover's result with best play, if that is plain to see.
func (s *State) verdict() (result int, known bool) {
	me := s.Mover()
	switch {
	case s.Done():
		return s.Result(me), true
	case s.winsAtOnce() || s.outOfReach(me):
		return 1, true
	case s.outOfReach(1 - me):
		return -1, true
	}
	return 0, s.winnable[0]|s.winnable[1] == 0 // with no lead, nothing is left to play for
}

// outOfReach reports whether a player has more small boards than the other can ever have, with no line to fear.
func (s *State) outOfReach(player int) bool {
	most := about(s.won[^player&1] | s.winnable[^player&1])
	return most.lined == 0 && about(s.won[player&1]).count > most.count
}

// appendSound appends a move that wins at once, or else those that do not lose at once, or else all.
func (s *State) appendSound(dst []int32) []int32 {
	me := s.Mover()
	if boards := s.deciding(me) & s.target; boards != 0 {
		board := first(boards)
		return append(dst, int32(actionAt(board, first(about(s.marks[me][board]).completing&s.empty(board)))))
	}
	all := s.AppendValid(dst)
	if s.deciding(1-me) == 0 {
		return all
	}
	for _, action := range all[len(dst):] {
		next := *s
		next.Play(int(action))
		if !next.winsAtOnce() {
			dst = append(dst, action) // over all, and never ahead of the loop
		}
	}
	if len(dst) == len(all)-s.validCount() {
		return all
	}
	return dst
}

func (s *State) validCount() (n int) {
	for boards := s.target; boards != 0; boards &= boards - 1 {
		n += int(about(s.empty(first(boards))).count)
	}
	return n
}

// solve returns the mover's result with best play, and the moves that reach it.
// It is quick only on the single board.
func (s *State) solve(dst []int32) (best int, _ []int32) {
	var buffer [9]int32
	start := len(dst)
	best = -2
	for _, action := range s.appendSound(buffer[:0]) {
		next := *s
		next.Play(int(action))
		result, known := next.verdict()
		if !known {
			var unused [9]int32
			result, _ = next.solve(unused[:0])
		}
		if -result > best {
			best, dst = -result, dst[:start]
		}
		if -result == best {
			dst = append(dst, action)
		}
	}
	return best, dst
}

// playout finishes the game at random and returns the first player's result.
// Each takes a win when it can, and keeps from handing one over.
func (s *State) playout(rng *env.Rand) int {
	for !s.Done() {
		me := s.Mover()
		if s.winsAtOnce() {
			return 1 - 2*me
		}
		// Marking the cell of a closed board gives a free move, and so any deciding board.
		unsafe := s.deciding(1 - me)
		unsafe |= ^s.open * flag(unsafe)
		board, dice := first(s.target), rng.Uint64()
		if s.target&(s.target-1) != 0 { // more than one bit is set
			board = pick(s.target, uint32(dice>>32))
		}
		cells := s.empty(board)
		if cells&^unsafe != 0 {
			cells &^= unsafe
		}
		s.mark(board, pick(cells, uint32(dice)))
	}
	return s.Result(0)
}

// pick draws a square of a set. The top half of the product scales 32 random bits to its size.
func pick(set grid, dice uint32) int {
	f := about(set)
	return int(f.squares[uint64(dice)*uint64(f.count)>>32])
}
