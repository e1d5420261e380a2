// Package viewer shows a replay: as one self-contained HTML page, or a turn of it as text.
package viewer

import (
	"embed"
	"errors"
	"html/template"
	"strings"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/pages/page"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/models"
)

//go:embed assets
var assets embed.FS

func asset(names ...string) (text string) {
	for _, name := range names {
		data, _ := assets.ReadFile("assets/" + name) // the tests use every one
		text += string(data)
	}
	return text
}

var body = page.Template(asset("viewer.html"))

const titleEnd = " · Broadside"

// File is a page on disk, which may replace only another.
var File = page.Kind("a replay's page", titleEnd)

// Script is the script of a game's pages, which a page that frames one must allow.
func Script(game *games.Game) string { return script(drawingOf(game, false)) }

// script gives the game's code and the viewer's a scope each, so that their names cannot clash.
func script(d drawing.Drawing) string {
	own := asset("state.js", "address.js", "players.js", "options.js", "features.js", "panels.js", "marks.js",
		"sight.js", "tips.js", "controls.js", "main.js")
	return asset("dom.js") + "const drawing = (() => {\n" + d.Script + "\n;return game;\n})();\n{\n" + own + "}\n"
}

// Options has what a page shows beside the game. Each part may be left out.
type Options struct {
	// Model gives its value and its choices for each position.
	Model *models.Model
	// Advice is what the agent called Asked would have played: for each player
	// that it was asked about, an entry for each turn.
	Asked  string
	Advice map[int][]*analysis.Advice
}

// Page returns the replay's page. If the game departs from its record, the page
// stops there and says so, and the *replay.Mismatch is returned with it.
func Page(r *replay.Replay, options Options) ([]byte, error) {
	positions, mismatch := positionsOf(r)
	if len(positions) == 0 || mismatch != nil && !errors.As(mismatch, new(*replay.Mismatch)) {
		return nil, mismatch
	}
	d := drawingOf(r.Row, r.IsDump())
	data, err := newData(r, positions, d, options)
	if err != nil {
		return nil, err
	}
	filled, err := page.Fill(body, map[string]any{
		"Title": d.Title, "Replay": r, "Data": data, "Charts": data.charts(d),
		"Mismatch": mismatch, "Short": len(positions) <= len(r.Turns), "Sprites": template.HTML(d.Sprites),
	})
	if err != nil {
		return nil, err
	}
	html, err := page.Document{
		Title: strings.Join(r.Names, " v ") + titleEnd, Body: filled,
		Style: asset("layout.css", "viewer.css") + d.Style, Script: script(d),
	}.Render()
	if err != nil {
		return nil, err
	}
	return html, mismatch
}
