package arena

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/opening"
)

// Terms are plain data that, with the players, determine every game of a match.
type Terms struct {
	League  int
	Seed    int64 // picks the series of maps
	Games   int
	Timeout time.Duration // the first turn gets as much longer as it does on CodinGame
	// Openings is how many random moves start each pair, if all the players are built-in agents.
	Openings int
}

// SetOpenings sets the openings' length once League and Seed are set, or returns
// a *games.UsageError. For nil it takes the game's own, shortened if the league's games are too short for that.
func (t *Terms) SetOpenings(game *games.Game, moves *int) error {
	try := func() error {
		return opening.Check(game.Spec, (&Match{Game: game, Terms: *t}).Setup(0), t.Openings)
	}
	if moves == nil {
		for t.Openings = game.OpeningMoves(t.League); try() != nil; {
			t.Openings /= 2
		}
	} else if t.Openings = *moves; try() != nil {
		return games.Usagef("%v", try())
	}
	return nil
}

// Match is a series of pairs: one map played from each seat. In a one-player
// game a pair is a single game, as is the last pair of an odd number of games.
type Match struct {
	Game *games.Game
	Terms
	Players []*Player
	Archive *Archive // may be nil; its losses are the first player's
}

// Pair is the result of a pair, as plain data. Players are in the match's order, whatever their seats.
type Pair struct {
	Number  int
	Games   []PairGame
	Efforts [env.MaxPlayers]Effort
}

// PairGame is one game of a pair. In game i the first player had seat i.
type PairGame struct {
	ID     uint64 // the same for games that went alike with the players in the same seats
	Result int    // the first player's: 1, 0 or -1
	Faults [env.MaxPlayers]string
}

// Results lists the first player's results.
func (p Pair) Results() []int {
	var results []int
	for _, game := range p.Games {
		results = append(results, game.Result)
	}
	return results
}

// IDs lists the games' identities.
func (p Pair) IDs() []uint64 {
	var ids []uint64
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

// Pairs is the number of pairs.
func (m *Match) Pairs() int { return (m.Games-1)/len(m.Players) + 1 }

// OpeningMoves is the length of the match's openings. An outside program cannot be handed one.
func (m *Match) OpeningMoves() int {
	if slices.ContainsFunc(m.Players, (*Player).IsOutside) {
		return 0
	}
	return m.Openings
}

// Setup is a pair's map. Pairs take the game's groups in turn. Map seeds are
// hashed, so that neighbouring match seeds share no map, and are never negative,
// which leaves the negative ones to training.
func (m *Match) Setup(pair int) env.Setup {
	rng := env.Rand(m.Seed)
	rng = env.Rand(rng.Uint64() + uint64(pair))
	groups := m.Game.Spec.Groups(m.League)
	return env.Setup{Seed: int64(rng.Uint64() >> 17), League: m.League, Options: groups[pair%len(groups)].Options}
}

// PlayPair plays the pair with the given number, from 0. It depends on no other
// pair and is safe for concurrent use, so pairs can be played anywhere, in any order.
func (m *Match) PlayPair(ctx context.Context, number int) (Pair, error) {
	pair, outcomes, err := m.PlayGames(ctx, number, m.Archive != nil)
	if err != nil {
		return Pair{}, err
	}
	return pair, m.Keep(pair, outcomes)
}

// PairSize is the number of games in a pair.
func (m *Match) PairSize(number int) int { return min(len(m.Players), m.Games-number*len(m.Players)) }

// Keep gives a pair's games to the archive.
func (m *Match) Keep(pair Pair, outcomes []*Outcome) error {
	for i, outcome := range outcomes {
		name := fmt.Sprintf("game-%05d", pair.Number*len(m.Players)+i+1)
		if err := m.Archive.Keep(name, outcome, pair.Games[i].Result < 0); err != nil {
			return err
		}
	}
	return nil
}

// PlayGames is PlayPair without the archive. Its outcomes have every turn if record is set.
func (m *Match) PlayGames(ctx context.Context, number int, record bool) (Pair, []*Outcome, error) {
	pair, seats := Pair{Number: number}, len(m.Players)
	moves, err := opening.Draw(m.Game.Spec, m.Setup(number), m.OpeningMoves())
	if err != nil {
		return Pair{}, nil, err
	}
	limits := Limits{FirstTurn: max(m.Timeout, m.Timeout+m.Game.FirstTurnLimit-m.Game.TurnLimit), Turn: m.Timeout}
	var outcomes []*Outcome
	for first := range m.PairSize(number) {
		table := Table{
			Game: m.Game, Setup: m.Setup(number), Opening: moves, Record: record, trace: opening.NewTrace(first),
			Limits: limits, Names: make([]string, seats), Bots: make([]Bot, seats),
		}
		for i, player := range m.Players {
			seat := (first + i) % seats
			table.Names[seat], table.Bots[seat] = player.Name, player.newBot(m.Game, m.League, seat, record)
		}
		outcome, err := table.Play(ctx)
		if err != nil {
			return Pair{}, nil, err
		}
		game := PairGame{ID: outcome.ID, Result: outcome.Results[first]}
		for i := range m.Players {
			seat := (first + i) % seats
			game.Faults[i] = outcome.Faults[seat]
			pair.Efforts[i].Merge(outcome.Efforts[seat])
		}
		pair.Games, outcomes = append(pair.Games, game), append(outcomes, outcome)
	}
	return pair, outcomes, nil
}
