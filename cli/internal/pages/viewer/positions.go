package viewer

import (
	"cmp"
	"slices"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
)

// Everyone stands for a player who sees everything.
const Everyone = drawing.Everyone

// positionsOf returns the position before each turn and, unless the replay is a
// dump, the end. With a *replay.Mismatch it returns those that agree with the record.
func positionsOf(r *replay.Replay) (positions []*drawing.Position, err error) {
	add := func(game env.Game, seats []env.Seat) {
		p := &drawing.Position{
			Game: game, Seats: seats, Inputs: make([]string, len(r.Names)), Answers: make([][]string, len(r.Names)),
		}
		if i := len(positions); i > 0 {
			p.Before = positions[i-1]
		}
		if i := len(positions); i < len(r.Turns) {
			p.Inputs, p.Answers = r.Turns[i].Inputs, r.Turns[i].Answers
		}
		positions = append(positions, p)
	}
	if r.IsDump() {
		err := r.Follow(0, func(_ int, seat env.Seat) error {
			add(nil, []env.Seat{seat.Clone()})
			return nil
		})
		return positions, err
	}
	played, err := r.Positions()
	for _, game := range played {
		var seats []env.Seat
		for player := range r.Names {
			seats = append(seats, game.Seat(player))
		}
		add(game, seats)
	}
	return positions, err
}

// drawingOf fills in what a game's drawing leaves out, with text. Only a dump's may lack a Measure.
func drawingOf(game *games.Game, dump bool) drawing.Drawing {
	d := game.Drawing
	if dump && !d.FromSeat {
		d = drawing.Drawing{Title: d.Title}
	}
	d.Title = cmp.Or(d.Title, game.Spec.Name)
	if d.Picture == nil {
		d.Picture = func(p *drawing.Position, player int) string { return plainPicture(game.Spec, p, player) }
	}
	if d.Scene == nil || d.Script == "" {
		d.Script = asset("plain.js")
		d.Scene = func(p *drawing.Position) any { return d.Picture(p, Everyone) }
	}
	if d.Events == nil {
		d.Events = func(*drawing.Position) []drawing.Event { return nil }
	}
	if d.Measure == nil && !dump {
		d.MeasureName = "Score"
		d.Measure = func(p *drawing.Position, player int) float64 { return float64(p.Game.Score(player)) }
	}
	d.MeasureName = cmp.Or(d.MeasureName, "Measure")
	return d
}

// plainPicture is the game's own picture if it has one, and otherwise an input.
func plainPicture(spec env.Spec, p *drawing.Position, player int) string {
	if player == Everyone { // the first player who moves, as another's seat may be out of date
		player = max(slices.IndexFunc(p.Inputs, func(input string) bool { return input != "" }), 0)
	}
	if spec.Picture != nil {
		return spec.Picture(p.Seats[player])
	}
	return p.Inputs[player]
}
