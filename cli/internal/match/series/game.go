// Package series plays a match between a catalog's agents and outside programs, and reports it.
package series

import (
	"context"
	"fmt"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

// Outcome is a finished game that can be saved. See arena.Outcome.
type Outcome struct {
	replay.Replay
	ID      uint64
	Places  []stats.Place
	Efforts []arena.Effort
}

// Play plays a table of a catalog's game, and adds what only a Process knows: its stderr, and whether its game counts.
func Play(ctx context.Context, game *games.Game, table *arena.Table) (*Outcome, error) {
	played, err := table.Play(ctx)
	if err != nil {
		return nil, err
	}
	o := &Outcome{*replay.Of(game, table, played), played.ID, played.Places, played.Efforts}
	for seat, player := range table.Players {
		if process, ok := player.Bot.(*Process); ok {
			recordStderr(o.Turns, seat, process.Stderr)
			if err := process.excuse(o.Faults[seat] != ""); err != nil {
				return nil, fmt.Errorf("%s: %w", player.Name, err)
			}
		}
	}
	return o, nil
}
