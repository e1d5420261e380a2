package drawings

import (
	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// Caribbean draws that game.
func Caribbean() drawing.Drawing {
	return drawing.Drawing{
		Title:  "Coders of the Caribbean",
		Script: asset("caribbean.js"), Style: asset("caribbean.css"), Sprites: asset("caribbean.svg"),
		Scene: newSea, Picture: seaPicture,
		MeasureName: "Rum",
		Measure:     func(game env.Game, player int) float64 { return float64(game.Score(player)) },
	}
}

// sea is a position of Coders of the Caribbean.
type sea struct {
	Ships   []ship   `json:"ships"` // sunken ones too
	Balls   []ball   `json:"balls"`
	Barrels []barrel `json:"barrels"`
	Mines   []xy     `json:"mines"`
	// Known has the mines that each player sees or remembers.
	Known [2][]xy `json:"known"`
}

type xy [2]int

type ship struct {
	ID      int    `json:"id"`
	Player  int    `json:"player"`
	Unit    int    `json:"unit"`
	At      xy     `json:"at"`
	Heading int    `json:"heading"`
	Speed   int8   `json:"speed"`
	Rum     int8   `json:"rum"`
	Message string `json:"message,omitempty"`
}

type ball struct {
	Player int  `json:"player"`
	From   xy   `json:"from"`
	At     xy   `json:"at"`
	Flight int8 `json:"flight"` // Turns when it was fired
	Turns  int8 `json:"turns"`
}

type barrel struct {
	At  xy   `json:"at"`
	Rum int8 `json:"rum"`
}

func place(c hex.Cell) xy {
	x, y := c.XY()
	return xy{x, y}
}

func places(set *hex.Set) []xy {
	all := []xy{}
	for _, c := range set.AppendAll(nil) {
		all = append(all, place(c))
	}
	return all
}

func newSea(game env.Game, before any, answers [][]string) any {
	state := game.(*caribbean.Game).State()
	s := &sea{Balls: []ball{}, Barrels: []barrel{}, Mines: places(&state.Mines)}
	for player := range s.Known {
		s.Known[player] = places(&game.Seat(player).(*caribbean.Seat).State.Mines)
		var lines []string
		if answers != nil {
			lines = answers[player]
		}
		s.addFleet(player, state.Fleet(player), lines)
	}
	for _, b := range state.Barrels() {
		s.Barrels = append(s.Barrels, barrel{place(b.Cell), b.Rum})
	}
	if before != nil {
		s.addBalls(state.Balls(), before.(*sea))
	}
	return s
}

func (s *sea) addFleet(player int, fleet []caribbean.Ship, lines []string) {
	for unit, from := range fleet {
		if from.Centre == hex.None {
			continue
		}
		to := ship{
			ID: caribbean.ShipID(player*caribbean.FleetSize + unit), Player: player, Unit: unit,
			At: place(from.Centre), Heading: int(from.Heading), Speed: from.Speed, Rum: from.Rum,
		}
		if from.Afloat && len(lines) > 0 {
			command, _ := caribbean.ParseCommand(lines[0]) // an invalid line has no message
			to.Message, lines = command.Message, lines[1:]
		}
		s.Ships = append(s.Ships, to)
	}
}

// addBalls follows each ball from the bow that fired it, which the rules forget.
// The balls still in flight are listed first, and in their old order.
func (s *sea) addBalls(balls []caribbean.Ball, before *sea) {
	for _, b := range before.Balls {
		if b.Turns > 0 && len(s.Balls) < len(balls) {
			b.Turns = balls[len(s.Balls)].Turns
			s.Balls = append(s.Balls, b)
		}
	}
	for _, b := range balls[len(s.Balls):] {
		for _, gunner := range before.Ships {
			if gunner.ID == caribbean.ShipID(int(b.Slot)) && b.Turns > 0 {
				bow := hex.At(gunner.At[0], gunner.At[1]) + hex.Heading(gunner.Heading).Step()
				s.Balls = append(s.Balls, ball{gunner.Player, place(bow), place(b.Cell), b.Turns, b.Turns})
			}
		}
	}
}

func seaPicture(game env.Game, player int) string {
	seat := caribbean.Seat{State: game.(*caribbean.Game).State()}
	if player != drawing.Everyone {
		seat.State = game.Seat(player).(*caribbean.Seat).State
	}
	seat.State.Turn++ // replays number the turn about to be played
	return string(seat.AppendPicture(nil))
}
