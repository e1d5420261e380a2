package caribbean

import (
	"fmt"

	"github.com/broadside/broadside/env/hex"
)

// Picture draws the board, with player 0's ships as A to C and the
// enemy's as X to Z, and then lists the ships.
func (s *State) Picture() string {
	const letters, bows = "ABCXYZ", `>/\</\`
	var dst []byte
	var cells [hex.Cells]byte
	for _, b := range s.Barrels() {
		cells[b.Cell.Index()] = '$'
	}
	for _, mine := range s.Mines.AppendAll(nil) {
		cells[mine.Index()] = '*'
	}
	for _, b := range s.Balls() {
		if b.Turns > 0 {
			cells[b.Cell.Index()] = '0' + byte(b.Turns)
		}
	}
	list := fmt.Sprintf("turn %d   $ barrel   * mine   1-4 turns until a ball lands\n", s.Turn)
	for slot, ship := range s.Ships {
		if ship.Afloat {
			cells[ship.Stern().Index()] = letters[slot] + 'a' - 'A'
			cells[ship.Centre.Index()] = letters[slot]
			cells[ship.Bow().Index()] = bows[ship.Heading]
			x, y := ship.Centre.XY()
			list += fmt.Sprintf("%c at %d %d, heading %d, speed %d, rum %d\n",
				letters[slot], x, y, ship.Heading, ship.Speed, ship.Rum)
		}
	}
	for y := 0; y < hex.Height; y++ {
		for x := 0; x < hex.Width; x++ {
			if x > 0 || y%2 == 1 {
				dst = append(dst, ' ')
			}
			c := cells[hex.At(x, y).Index()]
			if c == 0 {
				c = '.'
			}
			dst = append(dst, c)
		}
		dst = append(dst, '\n')
	}
	return string(dst) + list
}
