package models

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed builtin/*.msgpack
var builtin embed.FS

// Builtin returns a fresh copy of the model that comes with Broadside for a game. That is the one
// for the game's first feature set. For a later one, give the set's name instead, as in "caribbean/2".
func Builtin(game string) (*Model, error) {
	data, err := builtin.ReadFile("builtin/" + strings.ReplaceAll(game, "/", "-") + ".msgpack")
	if err != nil {
		return nil, fmt.Errorf("no model for %s is built in; train one first", game)
	}
	m, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("the built-in model for %s: %w", game, err)
	}
	return m, nil
}
