package meanmax

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

// Bounds on input, far beyond what a game gives.
const (
	maxPieces     = 2000
	maxCoordinate = 1_000_000
)

// ShownTo lists the players in the order that a reader sees them: itself, and then the others in seat order.
func ShownTo(reader int) [Players]int {
	return [...][Players]int{{0, 1, 2}, {1, 0, 2}, {2, 0, 1}}[reader]
}

// owner is a player's place in ShownTo.
func owner(player, reader int) int {
	return [...][Players]int{{0, 1, 2}, {1, 0, 2}, {1, 2, 0}}[reader][player]
}

// WriteInput writes the scores, the rage and every piece.
func (s *State) WriteInput(out *env.Writer, reader int) {
	for _, player := range ShownTo(reader) {
		out.Int(s.Scores[player]).End()
	}
	for _, player := range ShownTo(reader) {
		out.Int(s.Rage[player]).End()
	}
	out.Int(len(s.Vehicles) + len(s.Wrecks) + len(s.Effects)).End()
	for _, list := range [...][]Piece{s.Vehicles, s.Wrecks, s.Effects} {
		for i := range list {
			p, whose, a, b := &list[i], -1, -1, -1
			switch {
			case p.Kind < Tanker:
				whose = owner(i/s.Looters(), reader)
			case p.Kind == Tanker:
				a, b = p.Water, p.Capacity
			case p.Kind == Wreck:
				a = p.Water
			default:
				a = p.Turns
			}
			out.Int(p.ID, int(p.Kind), whose)
			if p.Kind <= Tanker {
				out.Int(int(p.Mass)).Raw(".").Int(int(p.Mass*10) % 10)
			} else {
				out.Int(-1)
			}
			at := p.Pos.Round()
			out.Int(int(p.Radius), int(at.X), int(at.Y), int(p.Vel.X), int(p.Vel.Y), a, b).End()
		}
	}
}

// ReadInput takes in one turn. The reader's true seat shows in where its looters are listed.
func (s *State) ReadInput(in *env.Input[Order]) int {
	expectsEffect := in.League == env.AnyLeague && s.League == 3 && s.wouldLeaveEffect(in.Last)
	var scores, rage [Players]int
	for i := range scores {
		scores[i] = in.Int(0, maxPieces)
	}
	for i := range rage {
		rage[i] = in.Int(0, MaxRage)
	}
	looters, first := s.readPieces(in.Scanner)
	s.Turn = in.Turn
	switch {
	case in.League != env.AnyLeague:
		s.League = in.League
	case looters < 3*Players:
		s.League = looters/Players - 1
	case s.League < 2 || len(s.Effects) > 0:
		s.League = 3 // league 2 looks the same, until tar or oil fails to appear
	case expectsEffect:
		s.League = 2
	}
	if err := s.checkVehicles(looters, first); err != nil {
		in.Fail(err)
		return 0
	}
	s.reader = first / s.Looters()
	for place, player := range ShownTo(s.reader) {
		s.Scores[player], s.Rage[player] = scores[place], rage[place]
	}
	return s.reader
}

// wouldLeaveEffect reports whether the reader's orders cast tar or oil. It spends their rage, which is about to be read anew.
func (s *State) wouldLeaveEffect(orders []Order) bool {
	for _, o := range lineUp(orders) {
		if s.pay(s.reader, o) && o.Looter != Destroyer {
			return true
		}
	}
	return false
}

// readPieces returns the number of looters, and the place of the reader's reaper among them or -1.
func (s *State) readPieces(in *env.Scanner) (looters, first int) {
	s.clear()
	first = -1
	vector := func() plane.Vec {
		return plane.Vec{X: float64(in.Int(-maxCoordinate, maxCoordinate)), Y: float64(in.Int(-maxCoordinate, maxCoordinate))}
	}
	for count := in.Int(0, maxPieces); count > 0 && in.Err() == nil; count-- {
		p := Piece{ID: in.Int(0, maxCoordinate), Kind: Kind(in.Int(0, int(Oil)))}
		whose := in.Int(-1, Players-1)
		// A mass follows from the rest of its line.
		if _, err := strconv.ParseFloat(string(in.Word()), 64); err != nil {
			in.Fail(errors.New("a piece's mass is not a number"))
		}
		p.Radius = float64(in.Int(LooterRadius, EffectRadius))
		p.Pos, p.Vel = vector(), vector()
		a, b := in.Int(-1, 9), in.Int(-1, 9)
		switch {
		case p.Kind < Tanker:
			if whose == 0 && p.Kind == Reaper {
				first = len(s.Vehicles)
			}
			looters++
			p.Mass = masses[p.Kind]
			s.Vehicles = append(s.Vehicles, p)
		case a < 1:
			in.Fail(errors.New("a piece has no water or no turns left"))
		case p.Kind == Tanker:
			p.Water, p.Capacity, p.Mass = a, b, masses[Tanker]+float64(a)/2
			s.Vehicles = append(s.Vehicles, p)
		case p.Kind == Wreck:
			p.Water = a
			s.Wrecks = append(s.Wrecks, p)
		default:
			p.Turns = a
			s.Effects = append(s.Effects, p)
		}
	}
	return looters, first
}

// checkVehicles refuses what Step could not play.
func (s *State) checkVehicles(looters, first int) error {
	if first < 0 {
		return errors.New("the reader, who is owner 0, has no reaper")
	}
	if looters != Players*s.Looters() {
		return fmt.Errorf("there are %d looters, but league 0 has 3, league 1 has 6, and the others have 9", looters)
	}
	if len(s.Tankers()) > 3*Players {
		return errors.New("there are more than 9 tankers")
	}
	for i := range s.Vehicles {
		v := &s.Vehicles[i]
		if i < looters && int(v.Kind) != i%s.Looters() {
			return errors.New("each player's looters must come in order of type, before the tankers")
		}
		for j := range s.Vehicles[:i] {
			if s.Vehicles[j].Pos == v.Pos {
				return errors.New("two vehicles are on the same point")
			}
		}
	}
	return nil
}

// inform tells a player what its text input says, without the cost of text.
func (s *State) inform(seat *State, player int, _ []Order) int {
	seat.CopyFrom(s)
	seat.hidden, seat.reader = hidden{}, player
	tankers := seat.Tankers()
	for i := range tankers {
		tankers[i].supplier = 0
	}
	for i := range seat.Wrecks {
		wreck := &seat.Wrecks[i]
		wreck.Pos, wreck.supplier = wreck.Pos.Round(), 0
	}
	return player
}
