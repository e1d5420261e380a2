package arena

import "github.com/broadside/broadside/env"

// Schedule is the maps and the seats of a match, in which one player is measured against its
// opponents. It is a series of pairs: a pair is one map, played once from each of the game's seats.
type Schedule struct {
	Seats, Opponents int
	Games            int
	League           int
	Groups           []env.Group // pairs take them in turn
	Seed             func(pair int) int64
}

// Pairs is the number of pairs.
func (s Schedule) Pairs() int { return (s.Games-1)/s.Seats + 1 }

// PairSize is the number of games in a pair. Only the last may lack some.
func (s Schedule) PairSize(pair int) int { return min(s.Seats, s.Games-pair*s.Seats) }

// GameNumber counts the match's games from 1.
func (s Schedule) GameNumber(pair, game int) int { return pair*s.Seats + game + 1 }

// Setup is a pair's map.
func (s Schedule) Setup(pair int) env.Setup {
	return env.Setup{Seed: s.Seed(pair), League: s.League, Options: s.Groups[pair%len(s.Groups)].Options}
}

// Turn says which of some choices a pair takes, so that they take turns on each kind of map.
func (s Schedule) Turn(pair, choices int) int {
	return (pair/len(s.Groups) + pair%len(s.Groups)) % choices
}

// Seating says who has each seat in a game of a pair: 0 is the measured player, who has the seat with the game's
// number. The opponents, from 1, fill the seats after it in turn, so everyone moves one seat on for the next game.
func (s Schedule) Seating(pair, game int) []int {
	seating := make([]int, s.Seats)
	for i := range s.Seats - 1 {
		seating[(game+1+i)%s.Seats] = 1 + (s.Turn(pair, s.Opponents)+i)%s.Opponents
	}
	return seating
}
