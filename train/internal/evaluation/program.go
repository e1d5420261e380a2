package evaluation

import (
	"context"
	"time"

	"github.com/broadside/broadside/env"
)

// Program is an outside bot, for one game.
type Program interface {
	// Ask gives it a turn's input and returns that many lines. It must give up when ctx
	// ends, and on a bot that takes too long. An error sets the game aside as a fault.
	Ask(ctx context.Context, input []byte, lines int) ([]string, error)
	// Close ends the bot.
	Close()
}

// AskProgram has a program make a player's move.
func AskProgram(ctx context.Context, program Program, game env.Game, player int, input []byte) error {
	lines, err := program.Ask(ctx, input, game.Lines(player))
	if err != nil {
		return err
	}
	return game.Answer(player, lines)
}

// Account is what a program cost in one evaluation.
type Account struct {
	Spent  time.Duration
	Faults []error
}
