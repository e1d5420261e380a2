// Package viewer shows a replay: as one self-contained HTML page, or a turn of it as text.
package viewer

import (
	"embed"
	"errors"
	"html/template"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/replay"
	"github.com/broadside/broadside/internal/view/page"
	"github.com/broadside/broadside/models"
)

//go:embed assets
var assets embed.FS

func asset(name string) string {
	data, _ := assets.ReadFile("assets/" + name) // a game need not have every kind of file
	return string(data)
}

var body = page.Template(asset("viewer.html"))

// drawing is what the viewer knows of one game.
type drawing struct {
	title string
	// files names the script, the style and the sprites in assets.
	files string
	// scene is what the script draws for a position. before is the scene before it, or nil.
	scene func(game env.Game, before any, answers [][]string) any
	// measure is the quantity that is charted over time.
	measureName string
	measure     func(game env.Game, player int) float64
	// picture is the position as text, as a player or Everyone knows it.
	picture func(game env.Game, player int) string
}

var drawings = map[string]drawing{"caribbean": caribbeanDrawing, "shadows": shadowsDrawing}

// drawingOf falls back on text for a game that has no drawing.
func drawingOf(name string) drawing {
	if d, ok := drawings[name]; ok {
		return d
	}
	return drawing{
		title: name, files: "plain", picture: plainPicture, measureName: "Score",
		scene:   func(game env.Game, _ any, _ [][]string) any { return plainPicture(game, Everyone) },
		measure: func(game env.Game, player int) float64 { return float64(game.Score(player)) },
	}
}

// Script is the script of a game's pages, which a page that frames one must allow.
func Script(game string) string {
	return asset("dom.js") + asset(drawingOf(game).files+".js") + asset("viewer.js")
}

// Page returns the replay's page. With a model, which may be nil, it also shows
// what the model makes of each position. If the game departs from its record,
// the page stops there and says so, and the *replay.Mismatch is returned with it.
func Page(r *replay.Replay, model *models.Model) ([]byte, error) {
	positions, mismatch := r.Positions()
	if len(positions) == 0 || mismatch != nil && !errors.As(mismatch, new(*replay.Mismatch)) {
		return nil, mismatch
	}
	game, err := games.Lookup(r.Game)
	if err != nil {
		return nil, err
	}
	judge, err := newJudge(game.Spec, model)
	if err != nil {
		return nil, err
	}
	d := drawingOf(r.Game)
	film := newFilm(r, positions, d, judge)
	filled, err := page.Fill(body, map[string]any{
		"Title": d.title, "Replay": r, "Film": film, "Charts": film.charts(d),
		"Mismatch": mismatch, "Sprites": template.HTML(asset(d.files + ".svg")),
	})
	if err != nil {
		return nil, err
	}
	html, err := page.Document{
		Title: strings.Join(r.Names, " v ") + " · Broadside", Body: filled,
		Style: asset("viewer.css") + asset(d.files+".css"), Script: Script(r.Game),
	}.Render()
	if err != nil {
		return nil, err
	}
	return html, mismatch
}
