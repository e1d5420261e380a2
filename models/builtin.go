package models

import (
	"embed"
	"fmt"
)

//go:embed builtin/*.msgpack
var builtin embed.FS

// Builtin returns a fresh copy of the model that comes with Broadside for a game.
func Builtin(game string) (*Model, error) {
	data, err := builtin.ReadFile("builtin/" + game + ".msgpack")
	if err != nil {
		return nil, fmt.Errorf("no model for %s is built in; train one first", game)
	}
	m, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("the built-in model for %s: %w", game, err)
	}
	return m, nil
}
