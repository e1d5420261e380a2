// Package utttview draws the game for the replay viewer.
package utttview

import (
	_ "embed"
	"fmt"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/uttt"
)

var (
	//go:embed drawing.js
	script string
	//go:embed drawing.css
	style string
	//go:embed sprites.svg
	sprites string
)

// Drawing shows the board, with the model's probabilities on the valid cells.
func Drawing() drawing.Drawing {
	return drawing.Drawing{
		Title:  "Ultimate Tic-Tac-Toe",
		Script: script, Style: style, Sprites: sprites,
		Scene: newScene, Events: events, FromSeat: true,
		MeasureName: "Score",
		Measure: func(p *drawing.Position, player int) float64 {
			seat := seatOf(p)
			return float64(seat.State.State.Score(player ^ seat.Player))
		},
	}
}

// seatOf returns the seat of the viewer's player 0, which sees the whole board.
// It is the game's player 1 if all that is known is that player's input.
func seatOf(p *drawing.Position) *uttt.Seat { return p.Seats[0].(*uttt.Seat) }

// scene is what drawing.js is given for a position.
type scene struct {
	Size int `json:"size"`
	// Cells has X, O, * if valid or else a dot, at 9*row+col. Boards has X, O or a dot for each small board.
	Cells  string `json:"cells"`
	Boards string `json:"boards"`
	Last   int    `json:"last"`
	Marks  string `json:"marks"` // the mark of each of the viewer's players
	Mover  string `json:"mover"` // its mark, or "" at the end
	// Messages has what each player wrote after its move.
	Messages [2]string `json:"messages"`
}

func mark(player int) string {
	if player == uttt.Nobody {
		return "."
	}
	return "XO"[player : player+1]
}

func newScene(p *drawing.Position) any {
	seat := seatOf(p)
	state := &seat.State.State
	s := scene{Size: state.Size(), Last: state.Last(), Marks: mark(seat.Player) + mark(1-seat.Player)}
	for action := range uttt.Cells {
		if state.Valid(action) {
			s.Cells += "*"
		} else {
			s.Cells += mark(state.Owner(action))
		}
	}
	for board := range 9 {
		s.Boards += mark(state.BoardOwner(board))
	}
	if !state.Done() {
		s.Mover = mark(state.Mover())
	}
	for player, answer := range p.Answers {
		for _, line := range answer {
			_, _, s.Messages[player], _ = uttt.ParseAnswer(line) // an unreadable line has no message
		}
	}
	return s
}

var boardNames = [9]string{
	"top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right",
}

func events(p *drawing.Position) (all []drawing.Event) {
	seat := seatOf(p)
	before, after := &seatOf(p.Before).State.State, &seat.State.State
	say := func(player int, format string, args ...any) {
		all = append(all, drawing.Event{Player: player ^ seat.Player, Text: mark(player) + fmt.Sprintf(format, args...)})
	}
	if last := after.Last(); last != before.Last() {
		say(after.Owner(last), " plays %d %d.", last/9, last%9)
	}
	for board, name := range boardNames {
		if owner := after.BoardOwner(board); owner != before.BoardOwner(board) && after.Size() > 3 {
			say(owner, " wins the %s board.", name)
		}
	}
	return all
}
