// Command starter is broadside, with the game starter as its default.
package main

import (
	"embed"

	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/cli"
	"github.com/broadside/broadside/cli/internal/scaffold/starter/greedy"
	"github.com/broadside/broadside/cli/internal/scaffold/starter/rules"
)

//go:embed *.go */*.go
var files embed.FS // the program's own source, which export makes into a submission

//go:embed view.js
var script string

func games() catalog.Catalog {
	game := catalog.New(rules.Spec(), catalog.Source{ImportPath: "github.com/broadside/broadside/cli/internal/scaffold/starter", Files: files})
	search := rollout.Defaults()
	search.Depth = 1 // the terms say more than random moves would
	game.Agents = []catalog.Agent{
		catalog.Scripted("greedy", "walks to the nearest gem, and then home", greedy.New, greedy.Config{Enough: 3}),
		catalog.Random(), catalog.Policy(), catalog.Search(search),
	}
	game.DefaultOpponent, game.Yardstick = "greedy", "greedy"
	game.Drawing = drawing.Drawing{Script: script, Scene: func(p *drawing.Position) any { return p.Game.Clone().State() }}
	return append(catalog.Catalog{game}, catalog.Builtin()...)
}

func main() { cli.Main(games()) }
