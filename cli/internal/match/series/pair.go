package series

import (
	"slices"

	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

// Pair is the result of one map, played from each seat, as plain data. Its lists of players are in the match's
// order, whatever their seats. A player that fills several seats has one entry for them all.
type Pair struct {
	Number  int
	Games   []PairGame
	Efforts []arena.Effort
}

// PairGame is one game of a pair. In game i the first player had seat i.
type PairGame struct {
	ID     uint64      // the same for games that went alike with the first player in the same seat
	Place  stats.Place // the first player's
	Faults []string
}

// HasFault reports whether anyone forfeited.
func (g PairGame) HasFault() bool {
	return slices.ContainsFunc(g.Faults, func(fault string) bool { return fault != "" })
}

// Places lists the first player's places.
func (p Pair) Places() (places []stats.Place) {
	for _, game := range p.Games {
		places = append(places, game.Place)
	}
	return places
}

// Score is the first player's mean score.
func (p Pair) Score() (sum float64) {
	for _, game := range p.Games {
		sum += game.Place.Score()
	}
	return sum / float64(len(p.Games))
}

// IDs lists the games' identities.
func (p Pair) IDs() (ids []uint64) {
	for _, game := range p.Games {
		ids = append(ids, game.ID)
	}
	return ids
}

// Faults counts the games that a player forfeited.
func (p Pair) Faults(player int) (count int) {
	for _, game := range p.Games {
		if game.Faults[player] != "" {
			count++
		}
	}
	return count
}
