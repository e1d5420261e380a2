package trollfarm

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

// The leagues. All from FullGame up are alike.
const (
	Gathering = 1 // trolls move, harvest and drop
	Farming   = 2 // they also pick and plant, and can be trained
	FullGame  = 3 // they also chop and mine
)

// MaxTurns is the length of the full game. The lower leagues last a third as long.
const MaxTurns = 300

// MaxTrolls follows from the rules, as a player's trolls never share a cell.
const MaxTrolls = 2 * MaxCells

// State is the game's env.State. Players have the same numbers in every copy of it.
type State struct {
	Board  *Board
	League int // at most FullGame
	Turn   int // the number that have been played
	Stocks [2]Goods
	Trees  []Tree
	Trolls []Troll
	Teams  [2]int // the number of each player's trolls

	// These have 1 more than the place in the list of what is on each cell, or 0.
	treeAt  [MaxCells]uint8
	trollAt [2][MaxCells]int16

	ending
	secrets
}

// secrets is what only the referee knows. It cannot touch a player who names only cells within reach,
// except that a seat expects the arena's ending.
type secrets struct {
	seeded        bool
	chance        env.SHA1Rand
	bird          bird
	contestEnding bool
}

// Seat is a player's knowledge and answer.
type Seat = env.SeatOf[State, Order]

// CopyFrom makes the state an independent copy of another.
func (s *State) CopyFrom(from *State) {
	s.reserve()
	trees, trolls := append(s.Trees[:0], from.Trees...), append(s.Trolls[:0], from.Trolls...)
	*s = *from
	s.Trees, s.Trolls = trees, trolls
}

// reserve makes more room than games need, so that turns allocate nothing. It is no limit.
func (s *State) reserve() {
	if s.Trees == nil {
		s.Trees, s.Trolls = make([]Tree, 0, 64), make([]Troll, 0, 24)
	}
}

// TreeAt returns the tree on a cell, or nil.
func (s *State) TreeAt(c grid.Cell) *Tree {
	if s.treeAt[c] == 0 {
		return nil
	}
	return &s.Trees[s.treeAt[c]-1]
}

// TrollAt returns the player's troll on a cell, or nil.
func (s *State) TrollAt(player int, c grid.Cell) *Troll {
	if s.trollAt[player][c] == 0 {
		return nil
	}
	return &s.Trolls[s.trollAt[player][c]-1]
}

func (s *State) addTree(tree Tree) {
	s.Trees = append(s.Trees, tree)
	s.treeAt[tree.Cell] = uint8(len(s.Trees))
}

func (s *State) addTroll(troll Troll) {
	s.Trolls = append(s.Trolls, troll)
	s.trollAt[troll.Owner][troll.Cell] = int16(len(s.Trolls))
	s.Teams[troll.Owner]++
}

// TurnsLeft counts this turn, and supposes that the game does not end early.
func (s *State) TurnsLeft() int {
	if s.League < FullGame {
		return MaxTurns/3 - s.Turn
	}
	return MaxTurns - s.Turn
}

// Price is what the player's next troll would cost.
func (s *State) Price(player int, d Design) Goods {
	trolls := s.Teams[player]
	price := Goods{Plum: trolls + d.Speed*d.Speed, Lemon: trolls + d.Capacity*d.Capacity, Apple: trolls + d.Harvest*d.Harvest}
	if s.League == FullGame {
		price[Iron] = trolls + d.Chop*d.Chop
	}
	return price
}

// CanTrain reports whether the rules allow a design, and the player can pay for it.
func (s *State) CanTrain(player int, d Design) bool {
	const maxCapacity, maxHarvest, maxChop = 1000, 3, 20
	return s.League >= Farming && d.Speed >= 1 && d.Speed <= int(s.Board.Size()) && d.Capacity <= maxCapacity &&
		d.Harvest <= maxHarvest && d.Chop <= maxChop && (d.Chop == 0 || s.League == FullGame) &&
		s.Stocks[player].Covers(s.Price(player, d))
}

// inform tells a player what its text input says, without the cost of text.
func (s *State) inform(seat *State, player int, _ []Order) int {
	seat.CopyFrom(s)
	seat.secrets = secrets{}
	return player
}
