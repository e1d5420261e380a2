// Package catalog describes games and agents as plain values. A program hands
// a Catalog to cli.Main, and then has every command for what is in it.
package catalog

import (
	"io/fs"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
)

// Catalog lists a program's games. The first is the default.
type Catalog []Game

// Game is what a game brings to the commands. New makes one that suits most games.
type Game struct {
	Spec env.Spec

	Agents []Agent

	// These are agent strings. A one-player game has no opponents.
	DefaultAgent    string
	DefaultOpponent string
	Yardstick       string   // what training reports against
	Pool            []string // training's scripted opponents

	// Tuned has agent strings by feature set. With a model of that set, their settings are those agents' defaults.
	Tuned map[string][]string

	// Openings is how many random moves start each pair of a match in a league, unless told
	// otherwise. A game that always starts alike needs some, or its matches repeat. Others leave it nil.
	Openings func(league int) int
	// Training is TOML, as train -config reads, that replaces some of training's defaults.
	Training string

	// Sources has the game's code for the exporter, if that is outside Broadside.
	Sources []Source
	// Models load the checkpoints that come with the game. "builtin" names the first, and "builtin:SET" the one for a feature set.
	Models []func() (*models.Model, error)
	// Drawing is optional.
	Drawing drawing.Drawing
	// Records is optional. It has what is particular to the game in the site's replays and a bot's input.
	Records records.Readers
}

// Source is Go source that a submission may draw on, usually a whole module's:
//
//	//go:embed *.go */*.go
//	var files embed.FS
//
//	var sources = []catalog.Source{{ImportPath: "example.com/mine", Files: files}}
type Source struct {
	ImportPath string // of the root of Files
	Files      fs.FS
}
