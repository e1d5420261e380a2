package shadows

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
)

// WriteInput writes the direction of the bomb. The first turn also describes the building.
func (s *State) WriteInput(out *env.Writer, _ int) {
	if !s.jumped {
		out.Int(s.Building.Width(), s.Building.Height()).End()
		out.Int(s.JumpsLeft).End()
		out.Int(s.Position.X, s.Position.Y).End()
	}
	direction := s.Position.toward(s.Bomb)
	out.Word(directionWords[direction.Y+1][direction.X+1]).End()
}

// ReadInput takes in one turn. The puzzle is the same in every league.
func (s *State) ReadInput(in *env.Input[Point]) int {
	if in.Turn == 0 {
		width, height := in.Int(1, MaxSide), in.Int(1, MaxSide)
		s.start(width, height, in.Int(1, MaxJumps), Point{in.Int(0, width-1), in.Int(0, height-1)})
	} else {
		s.jump(in.Last)
	}
	s.narrow(readDirection(in.Scanner))
	if s.Box.Width() < 1 || s.Box.Height() < 1 {
		in.Fail(errors.New("no window lies in all the directions given"))
	}
	if s.JumpsLeft < 1 {
		in.Fail(errors.New("there is no jump left"))
	}
	return 0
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

// Lines is 1: the player names one window a turn.
func (s *State) Lines(int) int { return 1 }

// WriteOrders names the window.
func (s *State) WriteOrders(out *env.Writer, _ int, orders []Point) {
	target := s.target(orders)
	out.Int(target.X, target.Y).End()
}

// ReadOrders reads the window.
func (s *State) ReadOrders(lines []string, _ int) ([]Point, error) {
	target, ok := parseWindow(lines[0])
	if !ok {
		return nil, fmt.Errorf("invalid jump %.50q: want X Y", lines[0])
	}
	if b := s.Building; !b.Has(target) {
		return nil, fmt.Errorf("the window %d %d is outside the %d by %d building",
			target.X, target.Y, b.Width(), b.Height())
	}
	return []Point{target}, nil
}

func parseWindow(line string) (Point, bool) {
	words := strings.Fields(line)
	if len(words) != 2 {
		return Point{}, false
	}
	x, errX := strconv.Atoi(words[0])
	y, errY := strconv.Atoi(words[1])
	return Point{x, y}, errX == nil && errY == nil
}
