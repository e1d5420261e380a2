package meanmax

import (
	"fmt"
	"math"
	"strings"

	"github.com/broadside/broadside/env/plane"
)

func (k Kind) String() string {
	return [...]string{"reaper", "destroyer", "doof", "tanker", "wreck", "tar", "oil", "grenade"}[k]
}

// Picture draws the arena as text, in cells of two characters that are 500 wide and high.
// It numbers the players as a reader's input does, so player 0's picture has their true numbers.
func (s *State) Picture(reader int) string {
	const cell, half = 500, 13
	var text strings.Builder
	for y := -half; y <= half; y++ {
		row := fmt.Sprintf("%5d ", y*cell)
		for x := -half; x <= half; x++ {
			row += s.symbol(plane.Vec{X: float64(x), Y: float64(y)}.Scale(cell), cell, reader)
		}
		fmt.Fprintln(&text, strings.TrimRight(row, " "))
	}
	fmt.Fprintln(&text, "x runs from -6500 to 6500. R, D and F are a player's reaper, destroyer and doof.")
	fmt.Fprintln(&text, "T is a tanker and W a wreck, with its water. ## is tar and oo is oil.")
	for place, player := range ShownTo(reader) {
		fmt.Fprintf(&text, "Player %d has %d water and %d rage.\n", place, s.Scores[player], s.Rage[player])
	}
	return text.String()
}

// symbol shows the piece whose centre is in a cell, or else what covers the cell's own centre.
func (s *State) symbol(at plane.Vec, cell float64, reader int) string {
	for _, list := range [][]Piece{s.Vehicles, s.Wrecks} {
		for i, p := range list {
			switch off := p.Pos.Sub(at).Scale(1 / cell); {
			case math.Floor(off.X+0.5) != 0 || math.Floor(off.Y+0.5) != 0:
			case p.Kind < Tanker:
				return fmt.Sprintf("%c%d", "RDF"[p.Kind], owner(i/s.Looters(), reader))
			default:
				return fmt.Sprintf("%c%d", "TW"[p.Kind-Tanker], p.Water)
			}
		}
	}
	for _, list := range [][]Piece{s.Tankers(), s.Effects, s.Wrecks} {
		for _, p := range list {
			if p.Holds(at) {
				return map[Kind]string{Tanker: "tt", Wreck: "~~", Tar: "##", Oil: "oo"}[p.Kind]
			}
		}
	}
	if at.Len() <= ArenaRadius {
		return ". "
	}
	return "  "
}
