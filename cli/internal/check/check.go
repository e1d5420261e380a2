// Package check compares a port of a game's rules with the game's own referee. The port plays
// a whole game first. The referee is then given the same seed and answers, as cg-brutaltester would run it.
package check

import (
	"context"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
)

// Check describes a comparison.
type Check struct {
	Game    *games.Game
	League  int
	Options []env.Option  // for the port; the referee is told in its own way
	Referee []string      // the command's words
	Old     bool          // whether it speaks cg-brutaltester's old mode
	Timeout time.Duration // how long the referee may be silent
	Games   int
	Seed    int64    // the first game's, from which the others follow
	Agents  []string // none means the default ones
	Log     io.Writer
	// Progress is told how many games have agreed. It may be nil.
	Progress func(agreed int)

	bots *botFolder // only in the current mode
}

// Report is what a Check found.
type Report struct {
	Game   string `json:"game"`
	League int    `json:"league"`
	// These count only the games that agree.
	Games    int `json:"games"`
	Turns    int `json:"turns"`
	Lines    int `json:"lines"`
	Forfeits int `json:"forfeits"`
	Retried  int `json:"retried"` // games that agreed only when they were played again

	// One of these is nil.
	Difference *Difference `json:"difference,omitempty"`
	Coverage   *Coverage   `json:"coverage,omitempty"`
}

// Run plays the games up to the first difference. A referee that cannot be compared with is a *RefereeError.
func (c *Check) Run(ctx context.Context) (*Report, error) {
	players, err := c.newPlayers(ctx)
	if err != nil {
		return nil, err
	}
	defer players.close()
	if !c.Old {
		if c.bots, err = newBotFolder(); err != nil {
			return nil, fmt.Errorf("cannot ready the referee's bots: %w", err)
		}
		defer c.bots.remove()
	}
	report := &Report{Game: c.Game.Spec.Name, League: c.League}
	played := newTally(c.Game.Spec)
	for number := range c.Games {
		seed := nthSeed(c.Seed, number)
		game, err := c.playPort(ctx, seed, players.seating(number, c.Game.Spec.Players))
		if err == nil {
			err = played.add(&game.Replay)
		}
		if err != nil {
			return nil, fmt.Errorf("in the port's own game on seed %d: %w", seed, err)
		}
		difference, retried, err := c.examine(ctx, newScript(game))
		if err != nil {
			return nil, err
		}
		if difference != nil {
			report.Difference = difference
			return report, nil
		}
		report.count(game, retried)
		if c.Progress != nil {
			c.Progress(report.Games)
		}
	}
	report.Coverage = played.coverage()
	return report, nil
}

func (r *Report) count(game *series.Outcome, retried bool) {
	r.Games++
	r.Turns += len(game.Turns)
	if retried {
		r.Retried++
	}
	for seat, fault := range game.Faults {
		if fault != "" {
			r.Forfeits++
		}
		for _, turn := range game.Turns {
			r.Lines += len(lines(turn.Inputs[seat]))
		}
	}
}

// nthSeed keeps to the positive seeds that cg-brutaltester gives, since some referees read only 32 bits.
// They are hashed, because Java's generator starts alike on neighbouring ones.
func nthSeed(first int64, n int) int64 {
	if n == 0 {
		return first
	}
	dice := env.Rand(first)
	dice = env.Rand(dice.Uint64() + uint64(n))
	return 1 + int64(dice.Uint64()%(math.MaxInt32-1))
}
