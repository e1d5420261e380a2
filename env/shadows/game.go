package shadows

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
)

// Game is the referee. It implements env.Game, with one player.
type Game struct {
	seat    Seat
	bomb    Point
	turn    int
	forfeit bool
}

// View returns what the player knows.
func (g *Game) View() View { return g.seat.View }

// Bomb returns where the bomb is. It is not for agents.
func (g *Game) Bomb() Point { return g.bomb }

// Seat returns the player's *Seat.
func (g *Game) Seat(int) env.Seat { return &g.seat }

// Turn is the number of jumps made.
func (g *Game) Turn() int { return g.turn }

// Done reports whether the game is over.
func (g *Game) Done() bool { return g.forfeit || !g.seat.Active(0) }

// Forfeit ends the game as a loss.
func (g *Game) Forfeit(int) { g.forfeit = true }

// Result is 1 if the bomb was found, -1 if the game ended otherwise, and 0 until then.
func (g *Game) Result(int) int {
	switch {
	case !g.Done():
		return 0
	case g.seat.Found() && !g.forfeit:
		return 1
	}
	return -1
}

// Score is 1 for a win plus 1 for each jump to spare, and otherwise 0.
func (g *Game) Score(int) int {
	if g.Result(0) != 1 {
		return 0
	}
	return 1 + g.seat.JumpsLeft
}

// Measure writes the terms that Spec names.
func (g *Game) Measure(_ int, terms []float32) {
	area := func(b Box) float64 { return float64(b.Width() * b.Height()) }
	terms[0] = float32(math.Log2(area(g.seat.Building) / area(g.seat.Box)))
	terms[1] = float32(g.seat.JumpsLeft)
	terms[2] = float32(g.Result(0))
}

// Clone returns an independent copy.
func (g *Game) Clone() env.Game {
	clone := *g
	clone.seat.imagined = nil
	return &clone
}

// AppendInput appends what the player reads this turn.
func (g *Game) AppendInput(dst []byte, _ int) []byte {
	s := &g.seat
	if g.turn == 0 {
		dst = appendPair(dst, s.Building.Width(), s.Building.Height())
		dst = append(strconv.AppendInt(dst, int64(s.JumpsLeft), 10), '\n')
		dst = appendPair(dst, s.Position.X, s.Position.Y)
	}
	direction := s.Position.toward(g.bomb)
	return append(append(dst, directionWords[direction.Y+1][direction.X+1]...), '\n')
}

// Lines is 1: the player names one window a turn.
func (g *Game) Lines(int) int { return 1 }

// Answer sets the target from the player's line.
func (g *Game) Answer(_ int, lines []string) error {
	if len(lines) != 1 {
		return fmt.Errorf("got %d lines, want 1", len(lines))
	}
	target, ok := parseWindow(lines[0])
	if !ok {
		return fmt.Errorf("invalid jump %.50q: want X Y", lines[0])
	}
	if b := g.seat.Building; !b.Has(target) {
		return fmt.Errorf("the window %d %d is outside the %d by %d building", target.X, target.Y, b.Width(), b.Height())
	}
	g.seat.Target = target
	return nil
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

// Step jumps to the seat's target. A jump outside the building loses.
func (g *Game) Step() {
	switch {
	case g.Done():
	case !g.seat.Building.Has(g.seat.Target):
		g.Forfeit(0)
	default:
		g.seat.jump()
		g.seat.narrow(g.seat.Position.toward(g.bomb))
		g.turn++
	}
}
