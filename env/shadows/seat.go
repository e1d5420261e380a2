package shadows

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/broadside/broadside/env"
)

// Seat is the player's side of a game. It implements env.Seat.
type Seat struct {
	View
	// Target is this turn's answer. The player stays put unless told otherwise.
	Target Point

	imagined *simulation
}

// NewSeat returns a *Seat. The puzzle is the same in every league.
func NewSeat(int) env.Seat { return new(Seat) }

// Active reports whether the player, which is unit 0, has a jump to make.
func (s *Seat) Active(unit int) bool { return unit == 0 && s.JumpsLeft > 0 && !s.Found() }

// start begins a game, before the first direction is known.
func (s *Seat) start(width, height, jumps int, at Point) {
	building := Box{Max: Point{width - 1, height - 1}}
	s.View, s.Target = View{Building: building, Box: building, Position: at, JumpsLeft: jumps}, at
}

// jump carries out the answer.
func (s *Seat) jump() {
	s.Position = s.Target
	s.JumpsLeft--
}

// Read takes in one turn of input. The first also describes the building.
func (s *Seat) Read(in *env.Scanner) error {
	if !in.More() {
		return io.EOF
	}
	if s.View == (View{}) {
		width, height := in.Int(1, MaxSide), in.Int(1, MaxSide)
		s.start(width, height, in.Int(1, MaxJumps), Point{in.Int(0, width-1), in.Int(0, height-1)})
	} else {
		s.jump()
	}
	s.narrow(readDirection(in))
	if s.Box.Width() < 1 || s.Box.Height() < 1 {
		in.Fail(errors.New("no window lies in all the directions given"))
	}
	if s.JumpsLeft < 1 {
		in.Fail(errors.New("there is no jump left"))
	}
	return in.Err()
}

func readDirection(in *env.Scanner) Point {
	word := in.Word()
	for y, row := range directionWords {
		for x, name := range row {
			if string(word) == name {
				return Point{x - 1, y - 1}
			}
		}
	}
	in.Fail(fmt.Errorf("read %q, want a direction: U, UR, R, DR, D, DL, L or UL", word))
	return Point{}
}

// AppendAnswer appends the line that names the target.
func (s *Seat) AppendAnswer(dst []byte) []byte { return appendPair(dst, s.Target.X, s.Target.Y) }

func appendPair(dst []byte, a, b int) []byte {
	dst = append(strconv.AppendInt(dst, int64(a), 10), ' ')
	return append(strconv.AppendInt(dst, int64(b), 10), '\n')
}
