// Package drawing describes how the replay viewer shows a game.
package drawing

import "github.com/broadside/broadside/env"

// Everyone stands for a player who sees everything.
const Everyone = -1

// Drawing is what the viewer knows of one game. Whatever is left out falls back on text.
type Drawing struct {
	Title string
	// Script, Style and Sprites are JavaScript, CSS and SVG for the page.
	Script, Style, Sprites string
	// Scene is what the script draws for a position. before is the scene before it, or nil.
	Scene func(game env.Game, before any, answers [][]string) any
	// Measure is the quantity that is charted over time.
	MeasureName string
	Measure     func(game env.Game, player int) float64
	// Picture is the position as text, as a player or Everyone knows it.
	Picture func(game env.Game, player int) string
}
