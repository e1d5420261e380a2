package uttt

import (
	"fmt"
	"strconv"

	"github.com/broadside/broadside/env"
)

const maxLeague = 99

// Game is the referee. It implements env.Game.
type Game struct {
	state   State
	seats   [2]Seat
	forfeit [2]bool

	rng   env.JavaRand
	list  [Cells]uint16 // the valid moves, as the mover is sent them
	count int
}

// Reset empties the board. The seed decides only the order in which valid moves are listed.
func (g *Game) Reset(setup env.Setup) error {
	if setup.League < 1 || setup.League > maxLeague {
		return fmt.Errorf("there is no league %d: want 1 for the single board, or 2 to %d, which are alike",
			setup.League, maxLeague)
	}
	if len(setup.Options) > 0 {
		return fmt.Errorf("unknown option %q: the game has none", setup.Options[0].Name)
	}
	g.state, g.forfeit, g.rng = NewState(setup.League), [2]bool{}, env.NewJavaRand(setup.Seed)
	g.beginTurn()
	return nil
}

// beginTurn tells the seats the position, and shuffles the moves as Java's Collections.shuffle does.
func (g *Game) beginTurn() {
	for player := range g.seats {
		g.seats[player].State, g.seats[player].Player = g.state, player
	}
	g.seats[g.state.Mover()].offer(g.state.validSet())
	g.count = len(g.state.AppendValid(g.list[:0]))
	for i := g.count; i > 1; i-- {
		j := g.rng.Intn(i)
		g.list[i-1], g.list[j] = g.list[j], g.list[i-1]
	}
}

// State returns the position.
func (g *Game) State() State { return g.state }

// Seat returns the player's *Seat.
func (g *Game) Seat(player int) env.Seat { return &g.seats[player] }

// Turn is the number of moves made.
func (g *Game) Turn() int { return g.state.Turn() }

// Done reports whether the game is over.
func (g *Game) Done() bool { return g.forfeit[0] || g.forfeit[1] || g.state.Done() }

// Forfeit ends the game as a loss for the player.
func (g *Game) Forfeit(player int) { g.forfeit[player] = true }

// Score is the number of small boards that the player has won, or 10 for a line.
func (g *Game) Score(player int) int { return g.state.Score(player) }

// Result is 1 for a win, -1 for a loss, and 0 for a draw or an unfinished game.
func (g *Game) Result(player int) int {
	switch {
	case g.forfeit[0] && g.forfeit[1]:
		return 0
	case g.forfeit[player]:
		return -1
	case g.forfeit[1-player]:
		return 1
	}
	return g.state.Result(player)
}

// Measure writes the terms that Spec names.
func (g *Game) Measure(player int, terms []float32) {
	g.state.measure(player, terms)
	terms[0] = float32(g.Result(player))
}

// Clone returns an independent copy.
func (g *Game) Clone() env.Game {
	clone := *g
	clone.seats[0].imagined, clone.seats[1].imagined = nil, nil
	return &clone
}

// Lines is 1 for the mover, and 0 for the player who waits.
func (g *Game) Lines(player int) int {
	if g.seats[player].Active(0) {
		return 1
	}
	return 0
}

// AppendInput appends the last move and the valid moves for the mover, and nothing for the other.
func (g *Game) AppendInput(dst []byte, player int) []byte {
	if g.Lines(player) == 0 {
		return dst
	}
	if last := g.state.Last(); last < 0 {
		dst = append(dst, "-1 -1\n"...)
	} else {
		dst = appendCell(dst, last)
	}
	dst = append(strconv.AppendInt(dst, int64(g.count), 10), '\n')
	for _, action := range g.list[:g.count] {
		dst = appendCell(dst, int(action))
	}
	return dst
}

// Answer sets the mover's move from its line.
func (g *Game) Answer(player int, lines []string) error {
	if len(lines) != g.Lines(player) {
		return fmt.Errorf("got %d lines, want %d", len(lines), g.Lines(player))
	}
	for _, line := range lines {
		row, col, _, err := ParseAnswer(line)
		if err != nil {
			return err
		}
		if row < 0 || col < 0 || col > 8 || !g.state.Valid(9*row+col) {
			return fmt.Errorf("%d %d is not a valid move", row, col)
		}
		g.seats[player].Move = 9*row + col
	}
	return nil
}

// Step plays the mover's move. One that is not valid loses.
func (g *Game) Step() {
	switch mover := g.state.Mover(); {
	case g.Done():
	case !g.state.Valid(g.seats[mover].Move):
		g.Forfeit(mover)
	default:
		g.state.Play(g.seats[mover].Move)
		g.beginTurn()
	}
}
