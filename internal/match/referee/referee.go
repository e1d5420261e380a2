// Package referee plays one game for the testers that CodinGame players use:
// cg-brutaltester, psyleague and cgarena.
package referee

import (
	"context"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/arena"
	"github.com/broadside/broadside/internal/match/program"
)

// Referee describes the game to play.
type Referee struct {
	Game    *games.Game
	Setup   env.Setup
	Timeout time.Duration // raises the game's time limits to at least this
	Record  bool          // whether the result keeps every turn
}

// Result is a finished game.
type Result struct {
	*arena.Outcome
	Stderr [][]string // by seat, then by turn
}

// Set applies a game parameter as the arena writes them: "seed=N" or an option
// such as "mineCount=6". Several may be given at once, apart by whitespace.
func Set(setup *env.Setup, parameters string) error {
	for parameter := range strings.FieldsSeq(parameters) {
		key, text, _ := strings.Cut(parameter, "=")
		value, err := strconv.ParseInt(text, 10, 64)
		switch {
		case err != nil:
			return games.Usagef("want KEY=INTEGER, with at most 64 bits, not %.60q", parameter)
		case key == "seed":
			setup.Seed = value
		default:
			setup.Options = append(setup.Options, env.Option{Name: key, Value: int(min(max(value, math.MinInt32), math.MaxInt32))})
		}
	}
	return nil
}

// Play starts a bot for each command and plays the game. A bot that cannot be started forfeits.
func (r *Referee) Play(ctx context.Context, commands []string) (*Result, error) {
	table := arena.Table{
		Game: r.Game, Setup: r.Setup, Names: commands, Record: r.Record,
		Limits: arena.Limits{FirstTurn: max(r.Timeout, r.Game.FirstTurnLimit), Turn: max(r.Timeout, r.Game.TurnLimit)},
	}
	for _, command := range commands {
		words, err := program.Split(command)
		if err != nil {
			return nil, err
		}
		table.Bots = append(table.Bots, &arena.Process{Command: words, KeepStderr: true})
	}
	outcome, err := table.Play(ctx)
	if err != nil {
		return nil, err
	}
	result := &Result{Outcome: outcome}
	for _, bot := range table.Bots {
		result.Stderr = append(result.Stderr, bot.(*arena.Process).Stderr)
	}
	return result, nil
}
