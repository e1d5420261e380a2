// Package meanmaxview draws Mean Max for the replay viewer.
package meanmaxview

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/meanmax"
)

var (
	//go:embed drawing.js
	script string
	//go:embed drawing.css
	style string
	//go:embed sprites.svg
	sprites string
)

// Drawing shows the arena from above.
func Drawing() drawing.Drawing {
	return drawing.Drawing{
		Title:  "Mean Max",
		Script: script, Style: style, Sprites: sprites,
		Scene: newScene, Events: events, FromSeat: true,
		Picture:     func(p *drawing.Position, _ int) string { return stateOf(p).Picture(seatOf(p, 0)) },
		MeasureName: "Water",
		Measure:     func(p *drawing.Position, player int) float64 { return float64(stateOf(p).Scores[seatOf(p, player)]) },
	}
}

func stateOf(p *drawing.Position) *meanmax.State {
	if p.Game != nil {
		return p.Game.State().(*meanmax.State)
	}
	return p.Seats[0].(*meanmax.Seat).State
}

// seatOf is the State's number for one of the viewer's players. They differ for a
// bot's pasted input, which the viewer takes for player 0's wherever the bot sat.
func seatOf(p *drawing.Position, player int) int {
	if p.Game != nil {
		return player
	}
	return meanmax.ShownTo(p.Seats[0].(*meanmax.Seat).Player)[player]
}

// scene is what drawing.js is given for a position.
type scene struct {
	Scores, Rage [meanmax.Players]int
	Pieces       []piece // from the bottom up
}

// piece is small, since a page has about 5,000 of them.
type piece struct {
	ID      int    `json:"id"`
	Kind    string `json:"kind"`
	Disc    [5]int `json:"disc"`             // x, y, vx, vy and the radius
	Player  int    `json:"player,omitempty"` // of a looter
	Count   int    `json:"count,omitempty"`  // water, or turns left
	Of      int    `json:"of,omitempty"`     // a tanker's capacity
	Message string `json:"message,omitempty"`
}

func newPiece(p meanmax.Piece) piece {
	at := p.Pos.Round()
	return piece{
		ID: p.ID, Kind: p.Kind.String(), Count: p.Water + p.Turns, Of: p.Capacity,
		Disc: [5]int{int(at.X), int(at.Y), int(p.Vel.X), int(p.Vel.Y), int(p.Radius)},
	}
}

func newScene(p *drawing.Position) any {
	var all scene
	s := stateOf(p)
	for _, thing := range slices.Concat(s.Effects, s.Wrecks, s.Tankers()) {
		all.Pieces = append(all.Pieces, newPiece(thing))
	}
	for player := range meanmax.Players {
		seat := seatOf(p, player)
		all.Scores[player], all.Rage[player] = s.Scores[seat], s.Rage[seat]
		orders, messages := answerOf(p, player)
		for kind := range s.Looters() {
			looter := newPiece(*s.Looter(seat, meanmax.Kind(kind)))
			looter.Player, looter.Message = player, messages[kind]
			all.Pieces = append(all.Pieces, looter)
		}
		// A grenade is gone before the next position, so it shows in the one where it is thrown.
		for _, effect := range s.Casts(seat, orders) {
			if effect.Kind == meanmax.Grenade {
				effect.ID = -1 - player
				all.Pieces = slices.Insert(all.Pieces, 0, newPiece(effect))
			}
		}
	}
	return all
}

// answerOf returns a player's orders up to any bad line, and each looter's message as the site shows it.
func answerOf(p *drawing.Position, player int) (orders []meanmax.Order, messages [3]string) {
	s := stateOf(p)
	for kind := 0; player < len(p.Answers) && kind < min(len(p.Answers[player]), s.Looters()); kind++ {
		order, message, err := s.Looter(seatOf(p, player), meanmax.Kind(kind)).ReadOrder(p.Answers[player][kind])
		if err != nil {
			break
		}
		if letters := []rune(message); len(letters) >= 20 {
			message = string(letters[:17]) + "..."
		}
		orders, messages[kind] = append(orders, order), message
	}
	return orders, messages
}

func events(p *drawing.Position) (all []drawing.Event) {
	say := func(player int, format string, values ...any) {
		all = append(all, drawing.Event{Player: player, Text: fmt.Sprintf(format, values...)})
	}
	before, now := stateOf(p.Before), stateOf(p)
	for player := range meanmax.Players {
		seat := seatOf(p, player)
		orders, _ := answerOf(p.Before, player)
		for _, effect := range before.Casts(seat, orders) {
			say(player, "casts %v at %d %d", effect.Kind, int(effect.Pos.X), int(effect.Pos.Y))
		}
		if drunk := now.Scores[seat] - before.Scores[seat]; drunk > 0 {
			say(player, "drinks %d water", drunk)
		}
	}
	for _, tanker := range before.Tankers() {
		gone := !slices.ContainsFunc(now.Tankers(), func(t meanmax.Piece) bool { return t.ID == tanker.ID })
		if gone && tanker.Pos.Len() > meanmax.ArenaRadius+tanker.Radius && tanker.Water == tanker.Capacity {
			say(drawing.Everyone, "a tanker gets away with %d water", tanker.Water)
		} else if gone {
			say(drawing.Everyone, "a tanker with %d water is broken", tanker.Water)
		}
	}
	return all
}
