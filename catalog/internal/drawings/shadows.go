package drawings

import (
	"math"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

// Shadows draws that game.
func Shadows() drawing.Drawing {
	return drawing.Drawing{
		Title:  "Shadows of the Knight",
		Script: asset("shadows.js"), Style: asset("shadows.css"), Sprites: asset("shadows.svg"),
		Scene: func(game env.Game, _ any, _ [][]string) any {
			g := game.(*shadows.Game)
			return building{g.View(), g.Bomb()}
		},
		MeasureName: "Halvings left in the box",
		Measure: func(game env.Game, _ int) float64 {
			box := game.(*shadows.Game).View().Box
			return math.Log2(float64(box.Width() * box.Height()))
		},
	}
}

// building is a position of Shadows of the Knight.
type building struct {
	shadows.View
	Bomb shadows.Point
}
