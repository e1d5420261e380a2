package env

import (
	"fmt"
	"io"
)

// Seat is what one player knows of a game, and its answer for this turn. It is a *SeatOf the game's types.
type Seat interface {
	// Moves reports whether the player is asked for an answer.
	Moves() bool
	// Read takes in one turn of the text protocol and clears the answer.
	// It returns io.EOF if the input ends between turns.
	Read(in *Scanner) error
	// AppendAnswer appends the answer in the text protocol, or nothing if the player waits.
	AppendAnswer(dst []byte) []byte
	// ReadAnswer sets the answer from the first of some lines, as the referee would read them.
	ReadAnswer(lines []string) error
	// Follow makes the answer the same as another seat's.
	Follow(other Seat)
	// Clone returns an independent copy.
	Clone() Seat
}

// Agent plays one game, so it may remember earlier turns.
type Agent interface {
	// Decide gives this turn's orders on a seat that moves.
	Decide(seat Seat)
}

// SeatOf is the Seat of a game with the state S and the order O. A scripted
// agent reads State as the player numbered Player, and calls Add for each order.
type SeatOf[S, O any] struct {
	State *S
	Plan[O]

	bind  func(*S) State[O]
	rules State[O] // State again, with its methods
	input Input[O]
	out   Writer
	moves bool
}

// NewSeat returns a seat that learns about its game through Read. Submissions call it; others use Spec.NewSeat.
func NewSeat[S, O any, P statePointer[S, O]](league int) Seat {
	seat := &SeatOf[S, O]{bind: func(s *S) State[O] { return P(s) }}
	seat.input.League = league
	seat.use(new(S))
	return seat
}

func (s *SeatOf[S, O]) use(state *S) { s.State, s.rules = state, s.bind(state) }

// begin clears the answer.
func (s *SeatOf[S, O]) begin() { s.Key, s.Orders = NoKey, s.Orders[:0] }

// Moves reports whether the player is asked for an answer.
func (s *SeatOf[S, O]) Moves() bool { return s.moves }

// Read takes in one turn of input.
func (s *SeatOf[S, O]) Read(in *Scanner) error {
	if !in.More() {
		return io.EOF
	}
	s.input.Scanner, s.input.Last = in, s.Orders
	s.Player = s.rules.ReadInput(&s.input)
	s.input.Turn++
	s.moves = in.Err() == nil
	s.begin()
	return in.Err()
}

// AppendAnswer appends the answer in the text protocol.
func (s *SeatOf[S, O]) AppendAnswer(dst []byte) []byte {
	s.out = Writer{text: dst}
	if s.moves {
		s.rules.WriteOrders(&s.out, s.Player, s.Orders)
	}
	return s.out.text
}

// ReadAnswer sets the answer from its text. After an error the answer is as it was.
func (s *SeatOf[S, O]) ReadAnswer(lines []string) error {
	count := s.rules.Lines(s.Player)
	if len(lines) < count {
		return fmt.Errorf("got %d lines, want %d", len(lines), count)
	}
	orders, err := s.rules.ReadOrders(lines[:count], s.Player)
	if err == nil {
		s.Orders = append(s.Orders[:0], orders...)
	}
	return err
}

// Follow makes the answer the same as another seat's.
func (s *SeatOf[S, O]) Follow(other Seat) {
	s.Orders = append(s.Orders[:0], other.(*SeatOf[S, O]).Orders...)
}

// Clone returns an independent copy.
func (s *SeatOf[S, O]) Clone() Seat {
	clone := *s
	clone.use(new(S))
	copier[S]()(clone.State, s.State)
	clone.Orders, clone.out = append([]O(nil), s.Orders...), Writer{}
	clone.input.Scanner, clone.input.Last = nil, nil
	return &clone
}
