package caribbeanview

import (
	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// scene is what the script is given for a position.
type scene struct {
	Ships   []ship   `json:"ships"` // sunken ones too
	Balls   []ball   `json:"balls"`
	Barrels []barrel `json:"barrels"`
	Mines   []xy     `json:"mines"`
	// Known has the mines that each player sees or remembers.
	Known [2][]xy `json:"known"`
	// Blasts has what went off in the turn that led here.
	Blasts []blast `json:"blasts"`
}

type ship struct {
	ID      int    `json:"id"`
	Player  int    `json:"player"`
	Unit    int    `json:"unit"`
	At      xy     `json:"at"`
	Heading int    `json:"heading"`
	Speed   int8   `json:"speed"`
	Rum     int8   `json:"rum"`
	Message string `json:"message,omitempty"`
	// Gain and Loss are the rum that the last turn gave and took, apart from thirst.
	Gain int `json:"gain,omitempty"`
	Loss int `json:"loss,omitempty"`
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

func places(set *hex.Set) []xy {
	all := []xy{}
	for _, c := range set.AppendAll(nil) {
		all = append(all, place(c))
	}
	return all
}

func newScene(p *drawing.Position) any {
	state, last := stateOf(p), retrace(p)
	s := &scene{Balls: []ball{}, Barrels: []barrel{}, Mines: places(&state.Mines), Blasts: last.blasts}
	for player, seat := range p.Seats {
		s.Known[player] = places(&seat.(*caribbean.Seat).State.Mines)
	}
	lines := [2][]string(p.Answers)
	for slot, from := range state.Ships {
		if from.Centre == hex.None {
			continue
		}
		to := ship{
			ID: shipID(p, slot), Player: slot / caribbean.FleetSize, Unit: slot % caribbean.FleetSize,
			At: place(from.Centre), Heading: int(from.Heading), Speed: from.Speed, Rum: from.Rum,
			Gain: last.gain[slot], Loss: last.loss[slot],
		}
		if rest := lines[to.Player]; from.Afloat && len(rest) > 0 {
			command, _ := caribbean.ParseCommand(rest[0]) // an invalid line has no message
			to.Message, lines[to.Player] = command.Message, rest[1:]
		}
		s.Ships = append(s.Ships, to)
	}
	for _, b := range state.Barrels() {
		s.Barrels = append(s.Barrels, barrel{place(b.Cell), b.Rum})
	}
	for i, b := range state.Balls() {
		s.Balls = append(s.Balls, traceBall(p, b, count(state.Balls()[:i], b)))
	}
	return s
}

// traceBall follows a ball back to the bow that fired it, which the rules
// forget. older is how many balls just like it were fired before it.
func traceBall(p *drawing.Position, b caribbean.Ball, older int) ball {
	traced := ball{Player: int(b.Slot) / caribbean.FleetSize, From: place(b.Cell), At: place(b.Cell), Turns: b.Turns}
	if p.Before != nil && stateOf(p.Before).Turn == stateOf(p).Turn { // a forfeit: the turn was not played
		p = p.Before
	}
	for ; p.Before != nil; p = p.Before {
		before := stateOf(p.Before)
		b.Turns++
		if count(before.Balls(), b) <= older {
			if gunner := before.Ships[b.Slot]; gunner.Afloat {
				traced.From = place(gunner.Bow())
			}
			b.Turns--
			break
		}
	}
	traced.Flight = b.Turns
	return traced
}

func count(balls []caribbean.Ball, wanted caribbean.Ball) (n int) {
	for _, b := range balls {
		if b == wanted {
			n++
		}
	}
	return n
}
