// Package gamestest gives tests the built-in games.
package gamestest

import (
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/internal/games"
)

// Table has the built-in games.
var Table = must(games.NewTable(catalog.Builtin()))

// Game returns a built-in game.
func Game(name string) *games.Game { return must(Table.Lookup(name)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
