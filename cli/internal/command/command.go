// Package command is the broadside command. Each subcommand is one file with a
// func(*call) error, and one row in commands.go.
package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/check"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/internal/terminal"
)

const (
	exitSuccess = iota
	exitFailure
	exitUsage
)

type command struct {
	name, usage, summary string
	run                  func(*call) error
}

// Main runs the arguments that follow the program's name, and returns the exit status.
func Main(entries catalog.Catalog, args []string) int {
	return run(context.Background(), entries, args, os.Stdin, os.Stdout, os.Stderr)
}

func run(ctx context.Context, entries catalog.Catalog, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &call{ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr}
	if len(args) == 0 {
		c.logf("%s", c.overview())
		return exitUsage
	}
	var err error
	if len(args) == 2 && args[0] == check.BotRole { // a referee is timing it, and it needs no game
		err = check.Bot(args[1], stdin, stdout)
	} else if c.table, err = games.NewTable(entries); err == nil {
		err = c.dispatch(args[0], args[1:])
	}
	if c.stopSignals != nil {
		defer c.stopSignals() // after the last line, whose pipe may have closed
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		err = c.outputErr
	}
	if err == nil {
		return exitSuccess
	}
	message := strings.ReplaceAll(terminal.PrintableLines(strings.TrimSpace(err.Error())), "\n", "; ")
	if errors.Is(err, context.Canceled) {
		message = strings.Replace(message, context.Canceled.Error(), "interrupted", 1)
	}
	c.logf("%s: %s\n", strings.TrimSpace(c.program()+" "+c.command.name), cluster.Redact(message))
	if usage := new(games.UsageError); errors.As(err, &usage) {
		return exitUsage
	}
	return exitFailure
}

func (c *call) dispatch(name string, args []string) error {
	switch strings.ToLower(name) {
	case "version", "-version", "--version":
		c.printf("broadside %s\n", version())
		return nil
	case "help", "-h", "-help", "--help":
		if len(args) > 0 {
			return c.dispatch(args[0], append([]string{"-h"}, args[1:]...))
		}
		c.printf("%s", c.overview())
		return nil
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.name)
	}
	i := slices.Index(names, strings.ToLower(name))
	if i < 0 {
		return usagef("unknown command %q: want %s or help", name, strings.Join(names, ", "))
	}
	c.command, c.args, c.flags = commands[i], args, flag.NewFlagSet(names[i], flag.ContinueOnError)
	return c.command.run(c)
}

func (c *call) overview() string {
	text := "Broadside trains, evaluates and exports CodinGame bots.\n\n"
	text += fmt.Sprintf("Usage: %s COMMAND [flags] [arguments]\n\n", c.program())
	for _, command := range commands {
		text += fmt.Sprintf("  %-8s %s\n", command.name, command.summary)
	}
	return text + fmt.Sprintf("\nRun \"%s help COMMAND\" for its flags.\n", c.program())
}
