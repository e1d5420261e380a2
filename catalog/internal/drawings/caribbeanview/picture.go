package caribbeanview

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

const (
	letters = "ABCXYZ"
	legend  = `A-C own ships, X-Z the enemy's: a capital is the centre, a small letter the stern, > / \ < the bow
$ barrel   * mine   1-4 turns until a cannonball lands, written after whatever else is in its cell
`
)

// picture is the state's own picture with axes, a legend, and the balls that would be hidden there.
func picture(p *drawing.Position, player int) string {
	state := stateOf(p)
	if player != drawing.Everyone {
		state = &p.Seats[player].(*caribbean.Seat).State.State
	}
	// A seat has its own ships first.
	id := func(slot int) int { return shipID(p, (slot+max(player, 0)*caribbean.FleetSize)%caribbean.Slots) }
	var out strings.Builder
	out.WriteString("  ")
	for x := 0; x < hex.Width; x += 2 {
		fmt.Fprintf(&out, "%*d", min(4, x+2), x)
	}
	for y, row := range grid(*state) {
		fmt.Fprintf(&out, "\n%2d %s", y, strings.TrimRight(string(row), " "))
	}
	out.WriteString("\n" + legend)
	for slot, ship := range state.Ships {
		if ship.Afloat {
			fmt.Fprintf(&out, "%c at %v, heading %d, speed %d, rum %d (ship %d)\n",
				letters[slot], place(ship.Centre), ship.Heading, ship.Speed, ship.Rum, id(slot))
		}
	}
	for _, b := range state.Balls() {
		when := fmt.Sprintf("lands in %d turns", b.Turns)
		if b.Turns < 2 {
			when = [2]string{"has just landed", "lands in 1 turn"}[b.Turns]
		}
		fmt.Fprintf(&out, "cannonball at %v, from %c, %s\n", place(b.Cell), letters[b.Slot], when)
	}
	return out.String()
}

// grid has two characters for each cell, and shows the next ball to land on it.
func grid(state caribbean.State) (rows [hex.Height][]byte) {
	next := map[xy]int8{}
	bare := state
	for i, b := range state.Balls() {
		if at := place(b.Cell); b.Turns > 0 && (next[at] == 0 || b.Turns < next[at]) {
			next[at] = b.Turns
		}
		bare.Balls()[i].Turns = 0 // so that what is under it is drawn
	}
	lines := strings.Split(bare.Picture(), "\n")
	for y := range rows {
		rows[y] = []byte(lines[y] + " ")
	}
	for at, turns := range next {
		row, column := rows[at[1]], 2*at[0]+at[1]%2
		if row[column] != '.' {
			column++
		}
		row[column] = '0' + byte(turns)
	}
	return rows
}
