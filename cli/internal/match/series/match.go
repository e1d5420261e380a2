package series

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/arena/opening"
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
		return nil
	}
	t.Openings = *moves
	if err := try(); err != nil {
		return games.Usagef("%v", err)
	}
	return nil
}

// Match is a series of pairs. A pair is one map, played once from each of the game's seats.
type Match struct {
	Game *games.Game
	Terms
	// Players has the agent that is measured, and then at least one opponent unless the game has one seat.
	Players []*Player
	Archive *Archive // may be nil; its losses are the first player's

	group string
}

// OpeningMoves is the length of the match's openings. An outside program cannot be handed one.
func (m *Match) OpeningMoves() int {
	if slices.ContainsFunc(m.Players, (*Player).IsOutside) {
		return 0
	}
	return m.Openings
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

// Keep gives a pair's games to the archive.
func (m *Match) Keep(pair Pair, outcomes []*Outcome) error {
	for i, outcome := range outcomes {
		name := fmt.Sprintf("game-%05d", m.Schedule().GameNumber(pair.Number, i))
		if err := m.Archive.Keep(name, outcome, pair.Games[i].Place.Lost()); err != nil {
			return err
		}
	}
	return nil
}

// PlayGames is PlayPair without the archive. Its outcomes have every turn if record is set.
func (m *Match) PlayGames(ctx context.Context, number int, record bool) (Pair, []*Outcome, error) {
	pair := Pair{Number: number, Efforts: make([]arena.Effort, len(m.Players))}
	spec, schedule := m.Game.Spec, m.Schedule()
	moves, err := opening.Draw(spec, schedule.Setup(number), m.OpeningMoves())
	if err != nil {
		return Pair{}, nil, err
	}
	limits := arena.Limits{FirstTurn: max(m.Timeout, m.Timeout+spec.FirstTurnLimit-spec.TurnLimit), Turn: m.Timeout}
	var outcomes []*Outcome
	for first := range schedule.PairSize(number) {
		table := &arena.Table{
			Spec: spec, Setup: schedule.Setup(number), Opening: moves, Limits: limits, Measured: first, Record: record,
		}
		seating := schedule.Seating(number, first)
		for seat, i := range seating {
			table.Players = append(table.Players, m.Players[i].sit(seat, record))
		}
		outcome, err := Play(ctx, m.Game, table)
		if err != nil {
			return Pair{}, nil, err
		}
		game := PairGame{ID: outcome.ID, Place: outcome.Places[first], Faults: make([]string, len(m.Players))}
		for seat, i := range seating {
			game.Faults[i] = cmp.Or(game.Faults[i], outcome.Faults[seat])
			pair.Efforts[i].Merge(outcome.Efforts[seat])
		}
		pair.Games, outcomes = append(pair.Games, game), append(outcomes, outcome)
	}
	return pair, outcomes, nil
}
