package caribbean

import (
	"math"

	"github.com/broadside/broadside/env/hex"
)

// Steer returns the order that "MOVE x y" stands for. The target may be far off the board.
func (s *Ship) Steer(x, y int) Action {
	cx, cy := s.Centre.XY()
	switch {
	case cx == x && cy == y || s.Speed == 2:
		return Slower
	case s.Speed == 1:
		return s.steerUnderWay(x, y)
	}
	c := s.courses(s.Centre, x, y)
	switch {
	case s.Bow().OnBoard() && c.straight <= c.left && c.straight <= c.right:
		return Faster
	case c.right < c.left || s.tieGoesRight(s.Centre, c):
		return Starboard
	}
	return Port
}

func (s *Ship) steerUnderWay(x, y int) Action {
	from := s.Bow()
	if !from.OnBoard() {
		return Slower
	}
	distance := func(c hex.Cell) int {
		cx, cy := c.XY()
		return hex.Length(x-y>>1-(cx-cy>>1), y-cy)
	}
	if distance(from) == 0 {
		return Wait
	}
	c := s.courses(from, x, y)
	if distance(from) == 1 && c.straight > 1.5 {
		return Slower
	}
	best, nearest := Wait, math.MaxInt32
	if ahead := from + s.Heading.Step(); ahead.OnBoard() {
		nearest = distance(ahead)
	}
	if left := from + s.Heading.Turn(1).Step(); left.OnBoard() {
		if d := distance(left); d < nearest || d == nearest && c.left < c.straight-0.5 {
			best, nearest = Port, d
		}
	}
	if right := from + s.Heading.Turn(-1).Step(); right.OnBoard() {
		winsTie := best == Wait && c.right < c.straight-0.5 ||
			best == Port && (c.right < c.left-0.5 || s.tieGoesRight(from, c))
		if d := distance(right); d < nearest || d == nearest && winsTie {
			best = Starboard
		}
	}
	return best
}

// courses says how far a bearing is from the ship's heading and its two neighbours, in sixths of a turn.
type courses struct{ straight, left, right float64 }

// courses keeps the referee's order of operations, because rounding decides ties.
func (s *Ship) courses(from hex.Cell, x, y int) courses {
	fx, fy := from.XY()
	dy := float64(y-fy) * math.Sqrt(3) / 2
	dx := float64(x-fx) + float64((y-fy)&1)/2
	t := -javaAtan2(dy, dx) * 3 / math.Pi
	if t < 0 {
		t += 6
	}
	h := float64(s.Heading)
	return courses{
		straight: math.Min(math.Abs(h-t), 6-math.Abs(h-t)),
		left:     math.Min(math.Abs(h+1-t), math.Abs(h-5-t)),
		right:    math.Min(math.Abs(h+5-t), math.Abs(h-1-t)),
	}
}

func (s *Ship) tieGoesRight(from hex.Cell, target courses) bool {
	if target.left != target.right {
		return false
	}
	c := s.courses(from, hex.Width/2, hex.Height/2)
	return c.right < c.left || c.right == c.left && (s.Heading == 1 || s.Heading == 4)
}
