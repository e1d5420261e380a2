package viewer

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

var shadowsDrawing = drawing{
	title: "Shadows of the Knight", files: "shadows", picture: plainPicture,
	scene: func(game env.Game, _ any, _ [][]string) any {
		g := game.(*shadows.Game)
		return building{g.View(), g.Bomb()}
	},
	measureName: "Halvings left in the box",
	measure: func(game env.Game, _ int) float64 {
		box := game.(*shadows.Game).View().Box
		return rounded(math.Log2(float64(box.Width() * box.Height())))
	},
}

// building is a position of Shadows of the Knight.
type building struct {
	shadows.View
	Bomb shadows.Point
}
