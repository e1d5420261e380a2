// Package replaytest plays games for tests to look at.
package replaytest

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
)

// Play records a built-in game between the agents that some agent strings name.
func Play(tb testing.TB, game string, setup env.Setup, names ...string) *replay.Replay {
	tb.Helper()
	row := gamestest.Game(game)
	var players []agents.Agent
	for _, name := range names {
		recipe, err := row.Recipe(name, games.Options{})
		if err != nil {
			tb.Fatal(err)
		}
		players = append(players, recipe.New())
	}
	r, err := replay.Record(row, setup, names, players)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// Input returns all that a player read.
func Input(r *replay.Replay, player int) (text string) {
	for _, turn := range r.Turns {
		text += turn.Inputs[player]
	}
	return text
}
