package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/broadside/broadside/env"
)

// Bot is an outside bot in one seat of one game.
type Bot interface {
	// Ask gives the bot a turn's input and returns that many lines. It must give up when ctx ends, and
	// may once the limit has passed. An error forfeits the game, unless it is an ErrNotPlayed.
	Ask(ctx context.Context, input []byte, lines int, limit time.Duration) ([]string, error)
	// Close releases all that the bot holds, and returns its peak memory in bytes, or 0 if unknown.
	Close() int64
}

// ErrNotPlayed marks a failure that is not the bot's doing, such as a lack of
// file handles or a rebuilt program. The game has no result.
var ErrNotPlayed = errors.New("the game was not played")

// Limits are the times after which a player forfeits. FirstTurn is for its own first answer.
type Limits struct{ FirstTurn, Turn time.Duration }

// LimitsOf returns CodinGame's limits.
func LimitsOf(spec env.Spec) Limits { return Limits{spec.FirstTurnLimit, spec.TurnLimit} }

// Of is the limit for a player's first answer, or for a later one.
func (l Limits) Of(first bool) time.Duration {
	if first {
		return l.FirstTurn
	}
	return l.Turn
}

// Timeout is the fault of a player who is over its limit.
func Timeout(limit time.Duration) error { return fmt.Errorf("timed out: no answer within %v", limit) }
