package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
)

// call is one run of a subcommand, which defines its flags, calls parse and
// does its work. The error that it returns is printed as one line.
type call struct {
	table          games.Table
	flags          *flag.FlagSet
	stdin          io.Reader
	stdout, stderr io.Writer

	// parse sets these if gameFlag and leagueFlag were called.
	game   *games.Game
	league int

	command     command
	args        []string
	gameName    string
	ctx         context.Context
	stopSignals func()
	outputErr   error
}

// usagef returns an error that makes the exit status 2.
func usagef(format string, args ...any) error { return games.Usagef(format, args...) }

// printf writes results. If that fails, so does the command.
func (c *call) printf(format string, args ...any) {
	if _, err := fmt.Fprintf(c.stdout, format, args...); err != nil {
		c.outputErr = err
	}
}

// logf writes progress.
func (c *call) logf(format string, args ...any) { _, _ = fmt.Fprintf(c.stderr, format, args...) }

// gameFlag defines -game.
func (c *call) gameFlag() {
	names := c.table.Names()
	c.flags.StringVar(&c.gameName, "game", names[0], "the `game`: "+setting.Either(names))
}

// leagueFlag defines -league.
func (c *call) leagueFlag() {
	c.flags.IntVar(&c.league, "league", env.DefaultLeague, "the league whose rules apply")
}

// given reports whether a flag was on the command line.
func (c *call) given(name string) (found bool) {
	c.flags.Visit(func(f *flag.Flag) { found = found || f.Name == name })
	return found
}

// parse reads flags wherever they stand, and returns the other arguments, of
// which there must be from least to most. Return its error as it is.
func (c *call) parse(least, most int) ([]string, error) {
	operands, err := c.operands(least, most)
	if err != nil {
		return nil, err
	}
	return operands, c.findGame()
}

// operands is parse for a command that finds its game in another way.
func (c *call) operands(least, most int) ([]string, error) {
	operands, err := readFlags(c.flags, c.args)
	if errors.Is(err, flag.ErrHelp) {
		c.printHelp()
		return nil, err
	} else if err != nil {
		return nil, usagef("%v (see \"%s help %s\")", err, c.program(), c.command.name)
	}
	if len(operands) < least {
		return nil, usagef("missing argument: want %s", c.synopsis())
	}
	if len(operands) > most {
		return nil, usagef("unexpected argument %q: want %s", operands[most], c.synopsis())
	}
	return operands, nil
}

func (c *call) findGame() (err error) {
	if c.flags.Lookup("game") == nil {
		return nil
	}
	if c.game, err = c.table.Lookup(c.gameName); err != nil || c.flags.Lookup("league") == nil {
		return err
	}
	return c.game.CheckLeague(c.league)
}

func (c *call) synopsis() string { return c.program() + " " + c.command.name + " " + c.command.usage }

func (c *call) printUsage() {
	c.printf("Usage: %s\n\n%s%s.\n\n", c.synopsis(), strings.ToUpper(c.command.summary[:1]), c.command.summary[1:])
}

func (c *call) printHelp() {
	var flags strings.Builder
	c.flags.SetOutput(&flags)
	c.flags.PrintDefaults()
	c.printUsage()
	c.printf("%s", flags.String())
	if strings.Contains(c.command.usage, "AGENT") {
		c.printf("\nAn AGENT is NAME[,key=value...] or a checkpoint's path; \"%s agents\" lists them.\n", c.program())
		if name := c.command.name; name == "eval" || name == "league" || name == "tune" {
			c.printf("It may also be an outside bot: FILE.go, FILE.js or exec:COMMAND.\n")
		}
	}
}

// recipe resolves the built-in agent named by the only operand, or else the game's default agent.
func (c *call) recipe(operands []string) (*games.Recipe, error) {
	text := c.game.DefaultAgent
	if len(operands) > 0 {
		text = operands[0]
	}
	return c.game.Recipe(text, games.Options{Log: c.stderr})
}
