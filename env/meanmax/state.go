// Package meanmax is CodinGame's Mean Max, in which three players drive vehicles that collide on a disc.
// Destroyers break tankers into wrecks, reapers drink from wrecks for points, and doofs earn the rage that pays for skills.
package meanmax

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

// The sizes and limits of the game.
const (
	Players      = 3
	MaxTurns     = 200
	WinningScore = 50
	MaxRage      = 300
	MaxPower     = 300

	ArenaRadius  = 6000
	TownRadius   = 3000
	LooterRadius = 400
	EffectRadius = 1000
	SkillRange   = 2000

	maxVehicles = 6 * Players // three looters and up to three tankers each
)

// Kind is a type of piece, numbered as in the protocol.
type Kind int

// The first three kinds are a player's looters, and the last three are the effects of their skills.
const (
	Reaper Kind = iota
	Destroyer
	Doof
	Tanker
	Wreck
	Tar
	Oil
	Grenade
)

// These tables are by the kind of vehicle.
var (
	masses    = [...]float64{0.5, 1.5, 1, 2.5}
	keeps     = [...]float64{0.8, 0.7, 0.75, 0.6} // the share of its velocity that friction leaves
	skills    = [...]Kind{Tar, Grenade, Oil}
	skillCost = [...]int{30, 60, 30}
)

// Piece is a vehicle, a wreck or an effect. Only vehicles move and have mass.
type Piece struct {
	plane.Disc
	Mass            float64
	ID              int
	Kind            Kind
	Water, Capacity int // a tanker has both, and a wreck has water
	Turns           int // that an effect has left

	supplier int // the player whose schedule replaces this tanker, or this wreck in league 0
}

// State is the game's env.State. Players have their true numbers in it, even in a player's own.
type State struct {
	League, Turn int
	Scores, Rage [Players]int
	// Vehicles has each player's looters in order of kind, and then the tankers.
	Vehicles []Piece
	Wrecks   []Piece
	Effects  []Piece // by kind, and then by age

	over   bool
	reader int // whose own State this is
	hidden
}

// hidden is what the input does not tell.
type hidden struct {
	nextID    int
	forfeited [Players]bool
	// The referee draws one schedule of tankers, which each player reads at its own pace.
	// A copy of the generator from before those draws serves as each player's place in it.
	schedules   [Players]env.JavaRand
	unscheduled bool // in a guess, until its first step
}

// Seat is a player's knowledge and answer.
type Seat = env.SeatOf[State, Order]

// CopyFrom makes State an env.Copier. The lists are slices because the rules put no bound on wrecks.
func (s *State) CopyFrom(from *State) {
	s.clear()
	vehicles, wrecks, effects := s.Vehicles, s.Wrecks, s.Effects
	*s = *from
	s.Vehicles = append(vehicles, from.Vehicles...)
	s.Wrecks = append(wrecks, from.Wrecks...)
	s.Effects = append(effects, from.Effects...)
}

// clear empties the lists, and leaves them so much room that Step need not allocate.
func (s *State) clear() {
	if s.Vehicles == nil {
		s.Vehicles, s.Wrecks, s.Effects = make([]Piece, maxVehicles), make([]Piece, 48), make([]Piece, 21)
	}
	s.Vehicles, s.Wrecks, s.Effects = s.Vehicles[:0], s.Wrecks[:0], s.Effects[:0]
}

// Looters is the number of looters that each player has in this league.
func (s *State) Looters() int {
	if s.League < 2 {
		return s.League + 1
	}
	return 3
}

// Looter returns one of a player's looters, which the league must have.
func (s *State) Looter(player int, kind Kind) *Piece {
	return &s.Vehicles[player*s.Looters()+int(kind)]
}

// Tankers returns the vehicles that are not looters.
func (s *State) Tankers() []Piece { return s.Vehicles[Players*s.Looters():] }

// Rivals returns the two other players, with the higher score first.
func (s *State) Rivals(player int) (leader, trailer int) {
	leader, trailer = (player+1)%Players, (player+2)%Players
	if s.Scores[trailer] > s.Scores[leader] {
		return trailer, leader
	}
	return leader, trailer
}

// Moves reports whether the game goes on. The referee knows not to ask a player who has forfeited.
func (s *State) Moves(int) bool { return !s.over }

// Score is the water that a player has drunk. A forfeit does not change it.
func (s *State) Score(player int) int { return s.Scores[player] }

// Holds reports whether a point is within a piece's radius, as a reaper's centre must be to drink from a wreck.
func (p *Piece) Holds(point plane.Vec) bool { return p.Pos.Dist(point) <= p.Radius }

func (p *Piece) covers(vehicle *Piece) bool {
	return p.Pos.Dist(vehicle.Pos) <= p.Radius+vehicle.Radius
}

// Oiled reports whether oil would cover a vehicle of a radius at a point.
func (s *State) Oiled(point plane.Vec, radius float64) bool {
	for i := range s.Effects {
		if e := &s.Effects[i]; e.Kind == Oil && e.Pos.Dist(point) <= EffectRadius+radius {
			return true
		}
	}
	return false
}

// create gives a new piece its id.
func (s *State) create(kind Kind, at plane.Vec, radius float64) Piece {
	s.nextID++
	return Piece{Disc: plane.Disc{Pos: at, Radius: radius}, ID: s.nextID - 1, Kind: kind}
}

// remove takes piece i out of a list, and keeps the order of the rest.
func remove(list []Piece, i int) []Piece { return append(list[:i], list[i+1:]...) }
