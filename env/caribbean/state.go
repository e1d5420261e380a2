// Package caribbean is Coders of the Caribbean: its exact rules, its text
// protocol, what a player knows, and the features that a network reads.
//
// State is the rules alone, and is what scripted searches copy and step. Match
// makes an env.State of it, with seeded maps, entity ids and a player's memory.
package caribbean

import "github.com/broadside/broadside/env/hex"

// Figures from the rules.
const (
	FleetSize   = 3 // the most ships a side
	MaxRum      = 100
	MaxTurns    = 200
	CannonRange = 10 // from the bow
	SightRange  = 5  // from the centre, for mines
	WreckRum    = 30 // the most that a sunken ship leaves

	CentreDamage = 50 // a cannonball on the centre
	EndDamage    = 25 // a cannonball on the bow or stern
	MineDamage   = 25
	BlastDamage  = 10 // next to an exploding mine

	cannonCooldown = 2
	mineCooldown   = 5

	// Slots is the number of ships: player p's are FleetSize*p and the next two.
	Slots = 2 * FleetSize
	// A map has at most 27 barrels, and each ship can leave one.
	maxBarrels = 27 + Slots
	// A ship fires at most every other turn, and a ball is listed for at most five.
	maxBalls = 3 * Slots
)

// Ship covers its centre, its bow and its stern.
type Ship struct {
	Centre  hex.Cell
	Heading hex.Heading
	Speed   int8
	Rum     int8
	Afloat  bool
	// Cooldowns drop before orders are obeyed, so 1 is as good as 0.
	CannonCooldown int8
	MineCooldown   int8
}

// Barrel holds rum.
type Barrel struct {
	Cell hex.Cell
	Rum  int8
}

// Ball is a cannonball, at the cell where it will land.
type Ball struct {
	Cell  hex.Cell
	Turns int8 // 1 lands during the next Step; 0 has just landed
	Slot  int8 // the ship that fired it
}

// State is a position. It has no pointers, so assignment copies it. A cell
// holds at most one of a ship's part, a mine and a barrel.
type State struct {
	Ships  [Slots]Ship
	Turn   int16 // turns played
	League int8

	ballCount   uint8
	barrelCount uint8
	balls       [maxBalls]Ball
	barrels     [maxBarrels]Barrel
	barrelCells hex.Set
	Mines       hex.Set
}

// Bow is the cell ahead of the centre. It may be off the board.
func (s *Ship) Bow() hex.Cell { return s.Centre + s.Heading.Step() }

// Stern is the cell behind the centre. It may be off the board.
func (s *Ship) Stern() hex.Cell { return s.Centre - s.Heading.Step() }

// Wake is the cell behind the stern, where the ship lays mines.
func (s *Ship) Wake() hex.Cell { return s.Centre - 2*s.Heading.Step() }

// Covers reports whether any part of the ship is on c.
func (s *Ship) Covers(c hex.Cell) bool {
	d, step := int(c-s.Centre), int(s.Heading.Step())
	return d*(d-step)*(d+step) == 0 // one branch instead of three
}

// Beside reports whether any part of the ship is within one step of c.
func (s *Ship) Beside(c hex.Cell) bool {
	return hex.Distance(s.Bow(), c) <= 1 || hex.Distance(s.Stern(), c) <= 1 || hex.Distance(s.Centre, c) <= 1
}

// Coast is where the centre will be after some turns of waiting, if only the edge stops it.
func (s *Ship) Coast(turns int) hex.Cell {
	return s.Centre + hex.Cell(atMost(turns*int(s.Speed), s.Centre.Room(s.Heading)))*s.Heading.Step()
}

// FlightTurns is the Turns of a new ball fired over a distance. Ships move
// once more than that before it lands, counting the turn it is fired.
func FlightTurns(distance int) int { return 1 + (distance+1)/3 }

// Fleet returns a player's slots, sunken and unused ones included.
func (s *State) Fleet(player int) []Ship { return s.Ships[player*FleetSize:][:FleetSize] }

// Balls returns the cannonballs, oldest first. The slice points into the state.
func (s *State) Balls() []Ball { return s.balls[:s.ballCount] }

// Barrels returns the barrels, oldest first. The slice points into the state.
func (s *State) Barrels() []Barrel { return s.barrels[:s.barrelCount] }

// HasBarrel reports whether there is a barrel on c.
func (s *State) HasBarrel(c hex.Cell) bool { return s.barrelCells.Has(c) }

// AddBall adds a ball. It reports false if there are more than the rules allow.
func (s *State) AddBall(b Ball) bool {
	if s.ballCount == maxBalls {
		return false
	}
	s.balls[s.ballCount] = b
	s.ballCount++
	return true
}

// AddBarrel adds a barrel. It reports false if the cell has one or there are more than the rules allow.
func (s *State) AddBarrel(b Barrel) bool {
	if s.barrelCount == maxBarrels || s.HasBarrel(b.Cell) {
		return false
	}
	s.barrels[s.barrelCount] = b
	s.barrelCount++
	s.barrelCells.Add(b.Cell)
	return true
}

// takeBarrel removes the barrel on c and returns its rum.
func (s *State) takeBarrel(c hex.Cell) int {
	i := 0
	for s.barrels[i].Cell != c {
		i++
	}
	rum := s.barrels[i].Rum
	copy(s.barrels[i:], s.barrels[i+1:s.barrelCount])
	s.barrelCount--
	s.barrelCells.Remove(c)
	return int(rum)
}

// ShipAt returns the slot of the ship on c, or -1.
func (s *State) ShipAt(c hex.Cell) int {
	for i := range s.Ships {
		if s.Ships[i].Afloat && s.Ships[i].Covers(c) {
			return i
		}
	}
	return -1
}

// TopSpeed is the league's speed limit.
func (s *State) TopSpeed() int8 {
	if s.League == 3 {
		return 2
	}
	return 1
}

// CanFire reports whether the ship's cannon is ready this turn.
func (s *State) CanFire(slot int) bool { return s.League > 0 && s.Ships[slot].CannonCooldown <= 1 }

// InRange reports whether the ship's cannon reaches target.
func (s *Ship) InRange(target hex.Cell) bool {
	return target.OnBoard() && hex.Distance(s.Bow(), target) <= CannonRange
}

// CanMine reports whether the ship can lay a mine this turn.
func (s *State) CanMine(slot int) bool {
	c := s.Ships[slot].Wake()
	return s.League > 0 && s.Ships[slot].MineCooldown <= 1 &&
		c.OnBoard() && !s.HasBarrel(c) && !s.Mines.Has(c) && s.ShipAt(c) < 0
}

// Rum returns a player's total rum, which is its score, and that of its richest ship.
func (s *State) Rum(player int) (total, richest int) {
	for _, ship := range s.Fleet(player) {
		total += int(ship.Rum)
		richest = atLeast(richest, int(ship.Rum))
	}
	return total, richest
}

// Done reports whether the game is over.
func (s *State) Done() bool {
	f := &s.Ships
	sailing := (f[0].Afloat || f[1].Afloat || f[2].Afloat) && (f[3].Afloat || f[4].Afloat || f[5].Afloat)
	return !sailing || s.Turn >= MaxTurns || s.League == 0 && s.barrelCount == 0
}

// Result is 1 if the player has won, -1 if it has lost, and otherwise 0.
func (s *State) Result(player int) int {
	if !s.Done() {
		return 0
	}
	own, _ := s.Rum(player)
	other, _ := s.Rum(1 - player)
	return clamp(own-other, -1, 1)
}

func atMost(n, limit int) int {
	if n > limit {
		return limit
	}
	return n
}

func atLeast(n, limit int) int {
	if n < limit {
		return limit
	}
	return n
}

func clamp(n, lo, hi int) int { return atLeast(atMost(n, hi), lo) }
