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
func (s *State) Picture() string {
	const cell, half = 500, 13
	var text strings.Builder
	for y := -half; y <= half; y++ {
		row := fmt.Sprintf("%5d ", y*cell)
		for x := -half; x <= half; x++ {
			row += s.symbol(plane.Vec{X: float64(x), Y: float64(y)}.Scale(cell), cell)
		}
		fmt.Fprintln(&text, strings.TrimRight(row, " "))
	}
	fmt.Fprintln(&text, "x runs from -6500 to 6500. R, D and F are a player's reaper, destroyer and doof.")
	fmt.Fprintln(&text, "T is a tanker and W a wreck, with its water. ## is tar and oo is oil.")
	for player, score := range s.Scores {
		fmt.Fprintf(&text, "Player %d has %d water and %d rage.\n", player, score, s.Rage[player])
	}
	return text.String()
}

// symbol shows the piece whose centre is in a cell, or else what covers the cell's own centre.
func (s *State) symbol(at plane.Vec, cell float64) string {
	for _, list := range [][]Piece{s.Vehicles, s.Wrecks} {
		for i, p := range list {
			switch off := p.Pos.Sub(at).Scale(1 / cell); {
			case math.Floor(off.X+0.5) != 0 || math.Floor(off.Y+0.5) != 0:
			case p.Kind < Tanker:
				return fmt.Sprintf("%c%d", "RDF"[p.Kind], i/s.Looters())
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
