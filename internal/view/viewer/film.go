package viewer

import (
	"strings"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/replay"
	"github.com/broadside/broadside/internal/view/page"
)

// film is all that the page's script is given.
type film struct {
	Names   []string `json:"names"`
	Faults  []string `json:"faults"`
	Outcome string   `json:"outcome"`
	Turns   int      `json:"turns"`
	Judged  bool     `json:"judged"`
	// Frames has the position before each turn, and then the end.
	Frames []frame `json:"frames"`
}

type frame struct {
	Scene any    `json:"scene"`
	Sides []side `json:"sides"`
}

// side is one player's part of a frame.
type side struct {
	Measure float64  `json:"measure"`
	Input   string   `json:"input"`
	Answer  []string `json:"answer"`
	// Orders has what the answer came to for each unit, such as PORT for a MOVE.
	Orders  [env.MaxUnits]string `json:"orders"`
	Opinion *opinion             `json:"opinion"`
}

func newFilm(r *replay.Replay, positions []env.Game, d drawing.Drawing, judge *judge) *film {
	f := &film{Names: r.Names, Faults: r.Faults, Outcome: r.Outcome(), Turns: len(r.Turns), Judged: judge != nil}
	var scene any
	for i, game := range positions {
		var turn replay.Turn
		if i < len(r.Turns) {
			turn = r.Turns[i]
		}
		scene = d.Scene(game, scene, turn.Answers)
		sides := make([]side, len(r.Names))
		for player := range sides {
			sides[player].Measure = rounded(d.Measure(game, player))
		}
		for player, answer := range turn.Answers {
			s, scratch := &sides[player], game.Clone()
			s.Input, s.Answer = turn.Inputs[player], answer
			if scratch.Answer(player, answer) == nil {
				s.Orders = orders(scratch.Seat(player))
			}
			if judge != nil {
				s.Opinion = judge.opinion(scratch.Seat(player))
			}
		}
		f.Frames = append(f.Frames, frame{scene, sides})
	}
	return f
}

// orders deals the lines of a seat's answer to its active units.
func orders(seat env.Seat) (byUnit [env.MaxUnits]string) {
	rest := string(seat.AppendAnswer(nil))
	for unit := range byUnit {
		if seat.Active(unit) {
			byUnit[unit], rest, _ = strings.Cut(rest, "\n")
		}
	}
	return byUnit
}

// charts are the game's measure and the model's value, with a point for each frame.
func (f *film) charts(d drawing.Drawing) []page.Chart {
	measure := page.Chart{Title: d.MeasureName, Include: []float64{0}}
	value := page.Chart{Title: "Model's value", Include: []float64{0}}
	for player := range f.Names {
		var measures, values page.Series
		estimate := 0.0 // the end has none, and keeps the last
		for i, frame := range f.Frames {
			s := frame.Sides[player]
			if s.Opinion != nil {
				estimate = s.Opinion.Value
			}
			measures.Points = append(measures.Points, page.Point{X: float64(i + 1), Y: s.Measure})
			values.Points = append(values.Points, page.Point{X: float64(i + 1), Y: estimate})
		}
		measure.Series, value.Series = append(measure.Series, measures), append(value.Series, values)
	}
	if f.Judged {
		return []page.Chart{measure, value}
	}
	return []page.Chart{measure}
}
