package trollfarm

import (
	"fmt"
	"strings"
)

// String lists the goods that there are any of, as in "2 plum, 1 wood".
func (g Goods) String() string {
	var list []string
	for good, amount := range g {
		if amount > 0 {
			list = append(list, fmt.Sprint(amount, " ", strings.ToLower(goodNames[good])))
		}
	}
	if list == nil {
		return "nothing"
	}
	return strings.Join(list, ", ")
}

// Picture is the position as lines of text.
func (s *State) Picture() string {
	var text strings.Builder
	b := s.Board
	text.WriteString("  ")
	for x := 0; x < b.Width; x++ {
		fmt.Fprintf(&text, "%3d", x)
	}
	for y := 0; y < b.Height; y++ {
		fmt.Fprintf(&text, "\n%2d", y)
		for x := 0; x < b.Width; x++ {
			c := b.At(x, y)
			cell := " " + string(b.Ground[c])
			if tree := s.TreeAt(c); tree != nil {
				cell = fmt.Sprintf("%c%d", "plab"[tree.Kind], tree.Size)
			}
			trolls := number(s.trollAt[0][c] > 0) + 2*number(s.trollAt[1][c] > 0)
			fmt.Fprintf(&text, "%c%s", " <>*"[trolls], cell)
		}
	}
	text.WriteString("\n0 1 shacks  ~ water  # rock  + iron  p l a b trees by size  < player 0's troll  > player 1's  * both\n")
	for player, stock := range s.Stocks {
		fmt.Fprintf(&text, "player %d has %d points: %v\n", player, s.Score(player), stock)
		for id, t := range s.Trolls {
			if t.Owner == player {
				x, y := b.XY(t.Cell)
				fmt.Fprintf(&text, "  troll %d %v at %d %d carries %v\n", id, t.Design, x, y, t.Load)
			}
		}
	}
	return text.String()
}
