package series

import (
	"slices"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/setting"
)

// Schedule has the match's maps and seats. Its seatings are places in Players.
func (m *Match) Schedule() arena.Schedule {
	return arena.Schedule{
		Seats: m.Seats(), Opponents: len(m.Players) - 1, Games: m.Games, League: m.League, Groups: m.groups(), Seed: m.mapSeed,
	}
}

// mapSeed is hashed, so that neighbouring match seeds share no map. It leaves the negative seeds to training.
func (m *Match) mapSeed(pair int) int64 {
	rng := env.Rand(m.Seed)
	rng = env.Rand(rng.Uint64() + uint64(pair))
	return int64(rng.Uint64() >> 17)
}

// Seats is the number of players in each game, and of games in a whole pair.
func (m *Match) Seats() int { return m.Game.Spec.Players }

// Pairs is the number of pairs.
func (m *Match) Pairs() int { return m.Schedule().Pairs() }

// Setup is a pair's map.
func (m *Match) Setup(pair int) env.Setup { return m.Schedule().Setup(pair) }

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
