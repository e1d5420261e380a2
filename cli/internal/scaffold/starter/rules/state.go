// Package rules is the game. Two teams of miners dig gems and carry them to their own edge of the map, and see only
// three steps around them. A miner with gems who ends a turn beside an empty-handed enemy drops them and is sent home.
package rules

import "github.com/broadside/broadside/env"

// The sizes of the game.
const (
	Width, Height = 13, 9
	MaxTurns      = 50
	MaxMiners     = 4
	MaxLoad       = 5
	Sight         = 3
	piles         = 12 // on each half of the map
	allGems       = 2 * piles * 4
)

// Miner is one unit.
type Miner struct {
	At   Point
	Load int
	Lost bool // in a player's own State, an enemy that is out of sight
}

// Order moves a miner one step toward a cell.
type Order struct {
	Miner int
	To    Point
}

// State is the position. It has arrays and no slices, so assignment copies it.
type State struct {
	Turn, TeamSize int
	Banked         [2]int
	Miners         [2][MaxMiners]Miner
	Gems           [Height][Width]int8
}

// Team returns a player's miners.
func (s *State) Team(player int) []Miner { return s.Miners[player][:s.TeamSize] }

// Reset draws a map whose two halves are alike.
func (s *State) Reset(setup env.Setup) error {
	dice := env.Rand(setup.Seed)
	s.TeamSize = 2 + dice.Intn(MaxMiners-1)
	for i := 0; i < piles; i++ {
		x, y, gems := 2+dice.Intn(Width/2-1), dice.Intn(Height), int8(1+dice.Intn(4))
		s.Gems[y][x], s.Gems[Height-1-y][Width-1-x] = gems, gems
	}
	for i := 0; i < s.TeamSize; i++ {
		y := dice.Intn(Height)
		s.Miners[0][i].At, s.Miners[1][i].At = Point{0, y}, Point{Width - 1, Height - 1 - y}
	}
	return nil
}

// Moves is true for both players until the game is over.
func (s *State) Moves(player int) bool { return s.Turn < MaxTurns }

// Score is the gems that a player has brought home.
func (s *State) Score(player int) int { return s.Banked[player] }

// Step plays a turn. All miners move, and then all work at once.
func (s *State) Step(orders [][]Order, dice *env.Rand) {
	s.Turn++
	for player, list := range orders {
		for _, order := range list {
			miner := &s.Miners[player][order.Miner]
			miner.At = miner.At.Toward(order.To)
		}
	}
	before := *s
	for player := range orders {
		for i := range s.Team(player) {
			s.work(player, &s.Miners[player][i], &before)
		}
	}
}

// work lets a miner bank, be robbed or dig. Nobody digs a cell that both teams stand on.
func (s *State) work(player int, miner *Miner, before *State) {
	gems, home := &s.Gems[miner.At.Y][miner.At.X], miner.At.Home(player)
	thief, carrier := before.Enemies(player, miner.At)
	switch {
	case miner.At == home:
		s.Banked[player] += miner.Load
		miner.Load = 0
	case miner.Load > 0 && thief <= 1:
		*gems += int8(miner.Load)
		*miner = Miner{At: home}
	case miner.Load < MaxLoad && *gems > 0 && thief > 0 && carrier > 0:
		*gems--
		miner.Load++
	}
}

// Guess puts each lost enemy somewhere out of sight, before a search plays on.
func (s *State) Guess(player int, dice *env.Rand) {
	for i := range s.Team(1 - player) {
		for enemy := &s.Miners[1-player][i]; enemy.Lost; enemy.Lost = s.Sees(player, enemy.At) {
			enemy.At = Point{dice.Intn(Width), dice.Intn(Height)}
		}
	}
}
