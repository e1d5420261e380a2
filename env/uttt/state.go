// Package uttt is Ultimate Tic-Tac-Toe, as CodinGame's referee plays it. League 1
// is plain tic-tac-toe, played here on the top left small board.
//
// State is the rules alone, and Match makes an env.State of it. The action 9*row+col marks that cell.
package uttt

// Cells is the number of cells, and of actions.
const Cells = 81

// Nobody is the owner of an empty cell, or of a small board that is not won.
const Nobody = -1

// lineScore is the score for three small boards in a line.
const lineScore = 10

// State is a position. It is a flat value, so assignment copies it.
type State struct {
	marks [2][9]grid // by player and small board

	// These are sets of small boards.
	open     grid
	target   grid // where the mover may play; empty once the game is over
	won      [2]grid
	threats  [2]grid // open, with a cell that would win it for the player
	winnable [2]grid // open, with a line that the other player has not blocked

	turn   uint8
	last   int8 // the last action, or -1
	single bool
}

// NewState returns the empty board of a league.
func NewState(league int) State {
	s := State{open: wholeGrid, last: -1, single: league == 1}
	if s.single {
		s.open = 1
	}
	s.target, s.winnable = s.open, [2]grid{s.open, s.open}
	return s
}

// Size is the number of rows and of columns: 3 or 9.
func (s *State) Size() int {
	if s.single {
		return 3
	}
	return 9
}

// Turn is the number of moves made.
func (s *State) Turn() int { return int(s.turn) }

// Mover is the player whose turn it is.
func (s *State) Mover() int { return int(s.turn & 1) }

// Last is the last action, or -1 before the first.
func (s *State) Last() int { return int(s.last) }

// Done reports whether the game is over.
func (s *State) Done() bool { return s.target == 0 }

// Owner is the player who marked a cell, or Nobody.
func (s *State) Owner(action int) int {
	at := places[action]
	return holder(s.marks[0][at.board], s.marks[1][at.board], int(at.cell))
}

// BoardOwner is the player who won a small board, counted in reading order, or Nobody.
func (s *State) BoardOwner(board int) int { return holder(s.won[0], s.won[1], board) }

func holder(ofFirst, ofSecond grid, square int) int {
	return int(ofFirst>>square&1+ofSecond>>square&1*2) - 1
}

func (s *State) empty(board int) grid { return wholeGrid ^ s.marks[0][board] ^ s.marks[1][board] }

// Valid reports whether the mover may take an action.
func (s *State) Valid(action int) bool {
	if action < 0 || action >= Cells {
		return false
	}
	at := places[action]
	return s.target>>at.board&(s.empty(int(at.board))>>at.cell)&1 != 0
}

// AppendValid appends the valid actions, small board by small board.
func (s *State) AppendValid(dst []int32) []int32 {
	for boards := s.target; boards != 0; boards &= boards - 1 {
		board := first(boards)
		for cells := s.empty(board); cells != 0; cells &= cells - 1 {
			dst = append(dst, int32(actionAt(board, first(cells))))
		}
	}
	return dst
}

// Play makes a valid move.
func (s *State) Play(action int) {
	at := places[action&127]
	s.mark(int(at.board), int(at.cell))
	s.last = int8(action)
}

func (s *State) mark(board, cell int) {
	me, you, here := s.turn&1, ^s.turn&1, grid(1)<<(board&15)
	s.turn++
	mine, yours := s.marks[me][board]|1<<(cell&15), s.marks[you][board]
	s.marks[me][board] = mine
	empty := wholeGrid ^ mine ^ yours
	if won := about(mine).lined != 0; won || empty == 0 {
		s.open &^= here
		s.winnable[me] &^= here
		s.winnable[you] &^= here
		empty = 0
		if won {
			s.won[me] |= here
			if about(s.won[me]).lined != 0 {
				s.open = 0
			}
		}
	} else if about(^mine).lined == 0 {
		s.winnable[you] &^= here
	}
	s.threats[me] = s.threats[me]&^here | here*flag(about(mine).completing&empty)
	s.threats[you] = s.threats[you]&^here | here*flag(about(yours).completing&empty)
	s.target = s.open & (1 << (cell & 15))
	if s.target == 0 {
		s.target = s.open
	}
}

// Score is the number of small boards that a player has won, or 10 for a line.
func (s *State) Score(player int) int {
	won := about(s.won[player])
	if won.lined != 0 || s.single && won.count > 0 {
		return lineScore
	}
	return int(won.count)
}

// Result is 1 for a win, -1 for a loss, and 0 for a draw or an unfinished game.
func (s *State) Result(player int) int {
	switch lead := s.Score(player) - s.Score(1-player); {
	case !s.Done() || lead == 0:
		return 0
	case lead > 0:
		return 1
	}
	return -1
}
