package models

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed builtin/*.msgpack
var builtin embed.FS

// Builtin returns a fresh copy of the model that comes with Broadside for a feature set,
// such as "caribbean/1". A game's name stands for its default set.
func Builtin(game string) (*Model, error) {
	name := game
	if name == "caribbean" {
		name = "caribbean/2"
	}
	data, err := builtin.ReadFile("builtin/" + strings.ReplaceAll(strings.TrimSuffix(name, "/1"), "/", "-") + ".msgpack")
	if err != nil {
		return nil, fmt.Errorf("no model for %s is built in; train one first", game)
	}
	m, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("the built-in model for %s: %w", game, err)
	}
	return m, nil
}
