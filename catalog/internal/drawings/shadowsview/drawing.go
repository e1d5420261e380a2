// Package shadowsview draws the game for the replay viewer.
package shadowsview

import (
	_ "embed"
	"fmt"
	"math"
	"strings"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/shadows"
)

var (
	//go:embed drawing.js
	script string
	//go:embed drawing.css
	style string
	//go:embed sprites.svg
	sprites string
)

var spec = shadows.Spec()

// Drawing shows the building, and a close-up of the box that can still hide the bomb.
func Drawing() drawing.Drawing {
	return drawing.Drawing{
		Title:  "Shadows of the Knight",
		Script: script, Style: style, Sprites: sprites,
		Scene: newScene, Picture: picture, FromSeat: true,
		MeasureName: "Halvings left in the box",
		Measure: func(p *drawing.Position, _ int) float64 {
			box := stateOf(p).Box
			return math.Log2(float64(box.Width() * box.Height()))
		},
	}
}

func stateOf(p *drawing.Position) *shadows.State { return p.Seats[0].(*shadows.Seat).State }

// scene is what drawing.js is given for a position.
type scene struct {
	shadows.View
	Hint string         // the direction that the player was told
	Bomb *shadows.Point // nil if only the player's input is known
}

func newScene(p *drawing.Position) any {
	s := scene{View: stateOf(p).View}
	if words := strings.Fields(p.Inputs[0]); len(words) > 0 {
		s.Hint = words[len(words)-1]
	}
	if p.Game != nil {
		s.Bomb = &p.Game.State().(*shadows.State).Bomb
	}
	return s
}

// picture adds axes to the seat's own picture. That scales the building to a
// grid, so a label is the first window that its row or column covers.
func picture(p *drawing.Position, _ int) string {
	const labelEvery = 4 // columns, each two characters wide
	building, layout := stateOf(p).Building, spec.Board
	rows := strings.SplitAfterN(spec.Picture(p.Seats[0]), "\n", layout.Height+1)
	axis := "     "
	for x := 0; x < layout.Width; x += labelEvery {
		axis += fmt.Sprintf("%-*d", 2*labelEvery, x*building.Width()/layout.Width)
	}
	for y := range layout.Height {
		rows[y] = fmt.Sprintf("%4d %s", y*building.Height()/layout.Height, rows[y])
	}
	return strings.TrimRight(axis, " ") + "\n" + strings.Join(rows, "")
}
