package server

import (
	"context"
	"io"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/arena"
)

// programLimit is generous, because it is there to end a hang and not to judge speed.
const programLimit = 10 * time.Second

// findOpponent resolves any agent string.
func findOpponent(game *games.Game, text string, log io.Writer) (*arena.Player, error) {
	return arena.NewPlayer(context.Background(), game, text, log)
}

// newAgents returns what makes the player's agent for each game.
func newAgents(player *arena.Player) func() agents.Agent {
	if player.Recipe != nil {
		return player.Recipe.New
	}
	return func() agents.Agent { return program{&arena.Process{Command: player.Command}} }
}

// program is an outside bot as a gym.Program.
type program struct{ process *arena.Process }

// Decide is never called, because the gym speaks to a program in text.
func (program) Decide(env.Seat) {}

func (p program) Respond(input []byte, lines int) ([]string, error) {
	return p.process.Ask(context.Background(), input, lines, programLimit)
}

func (p program) Close() error {
	p.process.Close()
	return nil
}
