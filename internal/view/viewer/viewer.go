// Package viewer shows a replay: as one self-contained HTML page, or a turn of it as text.
package viewer

import (
	"cmp"
	"embed"
	"errors"
	"html/template"
	"strings"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/replay"
	"github.com/broadside/broadside/internal/view/page"
	"github.com/broadside/broadside/models"
)

//go:embed assets
var assets embed.FS

func asset(name string) string {
	data, _ := assets.ReadFile("assets/" + name) // the tests use every one
	return string(data)
}

var body = page.Template(asset("viewer.html"))

// drawingOf fills in what a game's drawing leaves out, with text.
func drawingOf(game *games.Game) drawing.Drawing {
	d := game.Drawing
	d.Title = cmp.Or(d.Title, game.Spec.Name)
	if d.Picture == nil {
		d.Picture = plainPicture
	}
	if d.Scene == nil {
		d.Script = asset("plain.js")
		d.Scene = func(game env.Game, _ any, _ [][]string) any { return d.Picture(game, Everyone) }
	}
	if d.Measure == nil {
		d.MeasureName, d.Measure = "Score", func(game env.Game, player int) float64 { return float64(game.Score(player)) }
	}
	return d
}

// Script is the script of a game's pages, which a page that frames one must allow.
func Script(game *games.Game) string {
	return asset("dom.js") + drawingOf(game).Script + asset("viewer.js")
}

// Page returns the replay's page. With a model, which may be nil, it also shows
// what the model makes of each position. If the game departs from its record,
// the page stops there and says so, and the *replay.Mismatch is returned with it.
func Page(r *replay.Replay, model *models.Model) ([]byte, error) {
	positions, mismatch := r.Positions()
	if len(positions) == 0 || mismatch != nil && !errors.As(mismatch, new(*replay.Mismatch)) {
		return nil, mismatch
	}
	judge, err := newJudge(r.Row.Spec, model)
	if err != nil {
		return nil, err
	}
	d := drawingOf(r.Row)
	film := newFilm(r, positions, d, judge)
	filled, err := page.Fill(body, map[string]any{
		"Title": d.Title, "Replay": r, "Film": film, "Charts": film.charts(d),
		"Mismatch": mismatch, "Sprites": template.HTML(d.Sprites),
	})
	if err != nil {
		return nil, err
	}
	html, err := page.Document{
		Title: strings.Join(r.Names, " v ") + " · Broadside", Body: filled,
		Style: asset("viewer.css") + d.Style, Script: Script(r.Row),
	}.Render()
	if err != nil {
		return nil, err
	}
	return html, mismatch
}
