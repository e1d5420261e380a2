package series

import (
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/setting"
)

// Seats is the number of players in each game, and of games in a whole pair.
func (m *Match) Seats() int { return m.Game.Spec.Players }

// Pairs is the number of pairs.
func (m *Match) Pairs() int { return (m.Games-1)/m.Seats() + 1 }

// PairSize is the number of games in a pair. Only the last may lack some.
func (m *Match) PairSize(pair int) int { return min(m.Seats(), m.Games-pair*m.Seats()) }

// GameNumber counts the match's games from 1.
func (m *Match) GameNumber(pair, game int) int { return pair*m.Seats() + game + 1 }

// SetGroup keeps the match to the kind of map that has this name, or returns a *games.UsageError.
func (m *Match) SetGroup(name string) error {
	var names []string
	for _, group := range m.Game.Spec.Groups(m.League) {
		names = append(names, group.Name)
	}
	spelled := setting.Spelled(name, names)
	if !slices.Contains(names, spelled) {
		return games.Usagef("league %d of %s has no group %.40q: want one of %q", m.League, m.Game.Spec.Name, name, names)
	}
	m.group = spelled
	return nil
}

// Group is the name of the only kind of map that is played, or "" if all are.
func (m *Match) Group() string { return m.group }

func (m *Match) groups() []env.Group {
	return slices.DeleteFunc(slices.Clone(m.Game.Spec.Groups(m.League)), func(group env.Group) bool {
		return m.group != "" && group.Name != m.group
	})
}

// Setup is a pair's map. Pairs take the groups in turn. Map seeds are
// hashed, so that neighbouring match seeds share no map, and are never negative,
// which leaves the negative ones to training.
func (m *Match) Setup(pair int) env.Setup {
	rng := env.Rand(m.Seed)
	rng = env.Rand(rng.Uint64() + uint64(pair))
	groups := m.groups()
	return env.Setup{Seed: int64(rng.Uint64() >> 17), League: m.League, Options: groups[pair%len(groups)].Options}
}

// Turn says which of some choices a pair takes, so that they take turns on each kind of map.
func (m *Match) Turn(pair, choices int) int {
	groups := len(m.groups())
	return (pair/groups + pair%groups) % choices
}

// Seating says which of the Players has each seat in a game of a pair. The opponents fill the seats
// after the first player's in turn, and everyone moves one seat on for the next game.
func (m *Match) Seating(pair, game int) []int {
	seating, opponents := make([]int, m.Seats()), len(m.Players)-1
	for i := range len(seating) - 1 {
		seating[(game+1+i)%len(seating)] = 1 + (m.Turn(pair, opponents)+i)%opponents
	}
	return seating
}
