// Package referee plays one game for the testers that CodinGame players use:
// cg-brutaltester, psyleague and cgarena.
package referee

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/proc"
	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/setting"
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
	*series.Outcome
	Stderr [][]string // by seat, then by turn
}

// Set applies a game parameter as the arena writes them: "seed=N" or an option
// such as "mineCount=6". Several may be given at once, apart by whitespace.
func Set(setup *env.Setup, parameters string) error {
	for parameter := range strings.FieldsSeq(parameters) {
		key, text, _ := strings.Cut(parameter, "=")
		value, err := setting.Int(text)
		switch {
		case err != nil:
			return games.Usagef("want KEY=INTEGER, with at most 64 bits, not %.60q", parameter)
		case key == "seed":
			setup.Seed = value
		default:
			value = min(max(value, math.MinInt32), math.MaxInt32)
			setup.Options = append(setup.Options, env.Option{Name: key, Value: int(value)})
		}
	}
	return nil
}

// Play starts a bot for each command and plays the game. A bot that
// cannot be started forfeits, unless the machine is at fault.
func (r *Referee) Play(ctx context.Context, commands []string) (*Result, error) {
	spec := r.Game.Spec
	table := &arena.Table{
		Spec: spec, Setup: r.Setup, Record: r.Record,
		Limits: arena.Limits{FirstTurn: max(r.Timeout, spec.FirstTurnLimit), Turn: max(r.Timeout, spec.TurnLimit)},
	}
	for _, command := range commands {
		seat := func(bot arena.Bot) { table.Players = append(table.Players, arena.Player{Name: command, Bot: bot}) }
		words, err := program.Split(command)
		if err != nil {
			return nil, err
		}
		if !isScript(words) {
			seat(&series.Process{Command: words, KeepStderr: true})
			continue
		}
		switch player, err := series.NewPlayer(ctx, r.Game, words[0], nil); {
		case err == nil:
			defer player.Close()
			bot := player.NewProcess()
			bot.KeepStderr = true
			seat(bot)
		case proc.IsShortage(err):
			return nil, err
		default:
			seat(unstartable{err})
		}
	}
	outcome, err := series.Play(ctx, r.Game, table)
	if err != nil {
		return nil, err
	}
	result := &Result{Outcome: outcome, Stderr: make([][]string, len(commands))}
	for seat, player := range table.Players {
		if process, ok := player.Bot.(*series.Process); ok {
			result.Stderr[seat] = process.Stderr
		}
	}
	return result, nil
}

// isScript reports whether a command is just a FILE.js that could not be run as a program.
func isScript(words []string) bool {
	if len(words) > 1 || !strings.EqualFold(filepath.Ext(words[0]), ".js") {
		return false
	}
	source, err := os.ReadFile(words[0])
	return err == nil && !bytes.HasPrefix(source, []byte("#!"))
}

// unstartable is a bot that forfeits its first turn.
type unstartable struct{ cause error }

func (u unstartable) Ask(context.Context, []byte, int, time.Duration) ([]string, error) {
	return nil, fmt.Errorf("could not start: %w", u.cause)
}

func (unstartable) Close() int64 { return 0 }
