// Package caribbeanview draws Coders of the Caribbean for the replay viewer.
package caribbeanview

import (
	_ "embed"
	"fmt"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

var (
	//go:embed sea.js
	seaScript string
	//go:embed tags.js
	tagsScript string
	//go:embed shots.js
	shotsScript string
	//go:embed drawing.js
	script string
	//go:embed drawing.css
	style string
	//go:embed sprites.svg
	sprites string
)

// Drawing shows the sea, in full or in either player's fog.
func Drawing() drawing.Drawing {
	return drawing.Drawing{
		Title:  "Coders of the Caribbean",
		Script: seaScript + tagsScript + shotsScript + script, Style: style, Sprites: sprites,
		Scene: newScene, Picture: picture, FromSeat: true,
		Events:      func(p *drawing.Position) []drawing.Event { return retrace(p).events },
		MeasureName: "Rum",
		Measure: func(p *drawing.Position, player int) float64 {
			total, _ := stateOf(p).Rum(player)
			return float64(total)
		},
	}
}

// stateOf is a copy of the true position if that is known, and otherwise what player 0 believes.
func stateOf(p *drawing.Position) *caribbean.State {
	if p.Game != nil {
		state := p.Game.State().(*caribbean.Match).State
		return &state
	}
	state := caribbean.View(p.Seats[0])
	// A seat forgets a sunken ship, so it is put where it was last heading.
	for old, age := p.Before, 0; old != nil && age < caribbean.MaxTurns; old, age = old.Before, age+1 {
		for slot, ship := range &old.Seats[0].(*caribbean.Seat).State.Ships {
			if ship.Afloat && state.Ships[slot].Centre == hex.None {
				state.Ships[slot] = caribbean.Ship{Centre: ship.Coast(1), Heading: ship.Heading}
			}
		}
	}
	return &state
}

// shipID is the protocol's id for a slot of stateOf.
func shipID(p *drawing.Position, slot int) int {
	var ships, entities, first int
	if p.Game == nil { // the bot's own ships come first in its input, and have odd ids if it is really player 1
		_, _ = fmt.Sscan(p.Inputs[0], &ships, &entities, &first) // its seat has read this
	}
	return caribbean.ShipID(slot) ^ first&1
}

type xy [2]int

func (at xy) String() string { return fmt.Sprint(at[0], at[1]) }

func place(c hex.Cell) xy {
	x, y := c.XY()
	return xy{x, y}
}
