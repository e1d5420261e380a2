// Package gamestest gives tests the built-in games and the toys.
package gamestest

import (
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// Table has the built-in games.
var Table = must(games.NewTable(catalog.Builtin()))

// Toys has a small game of each shape.
var Toys = func() games.Table {
	var entries catalog.Catalog
	for _, spec := range toys.All() {
		entries = append(entries, catalog.New(spec, catalog.Source{ImportPath: toys.Path, Files: toys.Files}))
	}
	return must(games.NewTable(entries))
}()

// Game returns a built-in game.
func Game(name string) *games.Game { return must(Table.Lookup(name)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
