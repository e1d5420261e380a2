// Package drawing describes how "broadside replay" shows a game, in its page
// and in the terminal. Every part is optional, and falls back on text.
//
// Scene turns a position into JSON, and Script draws that. The script has a
// scope of its own, in which it defines one object:
//
//	const game = {
//	  setUp(board, scenes) {}, // once: board is an <svg>, and scenes has every position
//	  draw(view) {},           // whenever the moment shown changes
//	};
//
// docs/drawing.md describes view, the object's optional members and the
// helpers that the script may call.
package drawing

import "github.com/broadside/broadside/env"

// Everyone stands for a player who sees everything.
const Everyone = -1

// Drawing is what the viewer knows of one game. Its functions must leave the position as it is.
type Drawing struct {
	Title string
	// Script, Style and Sprites are JavaScript, CSS and the first contents of
	// the board's <svg>. They go into the page as they are.
	Script, Style, Sprites string
	// Scene returns what the script needs of a position, for encoding/json.
	Scene func(p *Position) any
	// Events says what the turn that led to a position did. p.Before is not nil.
	Events func(p *Position) []Event
	// Measure is the quantity that is charted over time. The default is the score.
	MeasureName string
	Measure     func(p *Position, player int) float64
	// Picture is the position as lines of text, as a player or Everyone knows it.
	Picture func(p *Position, player int) string
	// FromSeat says that the functions above can do without Position.Game.
	// Otherwise a bot's pasted input is shown as text.
	FromSeat bool
}

// Position is a game before one of its turns, or at its end. A game that ends
// in a forfeit ends as it stood: Game.Forfeit has not been called.
type Position struct {
	// Game is nil if all that is known is one bot's input. That bot is then player 0.
	Game env.Game
	// Seats has what each player knows, or only player 0's if Game is nil.
	Seats []env.Seat
	// Inputs and Answers have what each player read and wrote here. They are
	// empty for a player who waits, at the end, and where they are not known.
	Inputs  []string
	Answers [][]string
	// Before is the position a turn earlier, or nil at the start.
	Before *Position
}

// Event is something that happened in a turn.
type Event struct {
	Player int // whom it happened to, or Everyone
	Text   string
}
