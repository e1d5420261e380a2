package uttt

import (
	"fmt"
	"io"

	"github.com/broadside/broadside/env"
)

// Seat is one player's side of a game. It implements env.Seat.
type Seat struct {
	State  State
	Player int
	// Move is this turn's answer. It starts as the first valid action.
	Move int

	offered  actionSet // the valid moves, or as many of them as the input listed
	imagined *simulation
	doubt    doubt
}

// NewSeat returns a *Seat. With env.AnyLeague it works the league out as it plays.
func NewSeat(league int) env.Seat {
	if league == env.AnyLeague {
		return &Seat{State: NewState(1), Player: Nobody, doubt: doubt{open: true, full: NewState(env.DefaultLeague)}}
	}
	return &Seat{State: NewState(league), Player: Nobody}
}

// Active reports whether it is the turn of the player, which is unit 0.
func (s *Seat) Active(unit int) bool {
	return unit == 0 && s.State.Mover() == s.Player && !s.State.Done()
}

// Observe gives the features of the position, and the valid moves.
func (s *Seat) Observe(_ int, obs *env.Observation) {
	s.State.observe(obs)
	s.offered.allow(obs)
}

// Choose sets the answer.
func (s *Seat) Choose(_, action int) { s.Move = action }

func (s *Seat) offer(moves actionSet) { s.offered, s.Move = moves, moves.lowest() }

// Read plays the seat's last answer and the other player's reply. The list may
// leave out valid moves, as it does when a tester holds a bot to an opening.
func (s *Seat) Read(in *env.Scanner) error {
	if !in.More() {
		return io.EOF
	}
	started, edge := s.Player != Nobody, s.State.Size()-1
	if s.doubt.open {
		edge = s.doubt.full.Size() - 1
	}
	if started {
		s.play(in, s.Move)
	}
	row, col := in.Int(-1, edge), in.Int(-1, edge)
	if row >= 0 && col >= 0 {
		s.play(in, 9*row+col)
	} else if started || row != col {
		in.Fail(fmt.Errorf("read %d %d, want the other player's move", row, col))
	}
	s.Player = s.State.Mover()
	var moves actionSet
	for n := in.Int(1, Cells); n > 0 && in.Err() == nil; n-- {
		action := 9*in.Int(0, edge) + in.Int(0, edge)
		moves.add(action)
		s.doubt.see(&s.State, action)
		if !s.State.Valid(action) {
			in.Fail(fmt.Errorf("%d %d is listed, but is not valid here: is the league right?", action/9, action%9))
		}
	}
	s.offer(moves)
	return in.Err()
}

func (s *Seat) play(in *env.Scanner, action int) {
	s.doubt.see(&s.State, action)
	if s.State.Valid(action) {
		s.State.Play(action)
		s.doubt.play(action)
	} else {
		in.Fail(fmt.Errorf("%d %d cannot have been played: is the league right?", action/9, action%9))
	}
}

// AppendAnswer appends the line that names the move, or nothing while the player waits.
func (s *Seat) AppendAnswer(dst []byte) []byte {
	if !s.Active(0) {
		return dst
	}
	return appendCell(dst, s.Move)
}

func appendCell(dst []byte, action int) []byte {
	return append(dst, byte('0'+action/9), ' ', byte('0'+action%9), '\n')
}
