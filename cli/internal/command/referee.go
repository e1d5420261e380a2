package command

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/match/referee"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/terminal"
)

type refereeFlags struct {
	referee.Referee
	commands                  []string
	format, logPath, lossesOf string
	saving                    *archiveFlags
}

func runReferee(c *call) error {
	f, err := c.parseRefereeFlags()
	if err != nil {
		return err
	}
	if f.logPath != "" {
		if err := referee.LogFile.Check(f.logPath); err != nil {
			return err
		}
	}
	archive, err := f.saving.open()
	if err != nil {
		return err
	}
	f.Record = archive != nil

	var result *referee.Result
	var verdict []byte
	if len(f.commands) > 0 {
		if result, err = f.Play(c.context(), f.commands); err == nil {
			verdict, err = result.Format(f.format)
		}
	} else if result, err = f.Relay(c.ctx, c.stdin, c.stdout); err == nil { // no child to stop, so signals may kill
		verdict = []byte(result.EndLine())
	}
	if err != nil {
		return err
	}
	for seat, fault := range result.Faults {
		if fault != "" {
			c.logf("player %d forfeits on %s\n", seat+1, terminal.Printable(fault))
		}
	}
	// A tester may kill the referee as soon as it has the verdict, so files come first.
	err = f.writeFiles(result, archive)
	c.printf("%s", verdict)
	return err
}

func (c *call) parseRefereeFlags() (*refereeFlags, error) {
	f, formats := &refereeFlags{}, referee.Formats()
	c.gameFlag()
	c.leagueFlag()
	readBots := c.botFlags()
	f.Setup.Seed = rand.Int64N(1 << 47)
	c.flags.Func("seed", "the map's seed, an `integer` as on CodinGame (default random)", func(text string) error {
		return referee.Set(&f.Setup, "seed="+text)
	})
	c.flags.Func("d", "a game parameter as `KEY=VALUE`, such as seed=7 or shipsPerPlayer=3; may be repeated",
		func(text string) error { return referee.Set(&f.Setup, text) })
	c.flags.StringVar(&f.logPath, "l", "", "write the scores and the bots' stderr to this JSON `file`")
	c.flags.StringVar(&f.format, "format", formats[0], "the `tester` to print for: "+strings.Join(formats, ", "))
	c.flags.DurationVar(&f.Timeout, "timeout", 0, "raise CodinGame's time limits to at least this")
	c.flags.Bool("s", false, "ignored; cg-brutaltester adds it to the commands that it suggests")
	f.saving = c.archiveFlags("-p1")
	c.flags.StringVar(&f.lossesOf, "losses-of", "",
		"save only the games lost by a bot whose command contains this `text`")
	if _, err := c.parse(0, 0); err != nil {
		return nil, err
	}
	f.Game, f.Setup.League = c.game, c.league
	f.saving.lossesOnly = f.saving.lossesOnly || f.lossesOf != ""
	var err error
	if f.commands, err = readBots(); err != nil {
		return nil, err
	}
	switch {
	case !slices.Contains(formats, f.format):
		return nil, usagef("unknown format %q: want one of %s", f.format, strings.Join(formats, ", "))
	case len(f.commands) == 0 && (f.format != formats[0] || f.lossesOf != ""):
		return nil, usagef("-format and -losses-of need the bots' commands, from -p1 on")
	case f.Timeout < 0:
		return nil, usagef("-timeout cannot be negative")
	}
	if err := c.game.Spec.NewGame().Reset(f.Setup); err != nil {
		return nil, usagef("%v", err)
	}
	return f, nil
}

// botFlags defines -p1 to -p4. After parsing, read returns a command for each of the game's seats, or none.
func (c *call) botFlags() (read func() ([]string, error)) {
	flags := []struct{ name, help, command string }{
		{name: "p1", help: "the first bot's `command`; without bots, speak cg-brutaltester's old mode"},
		{name: "p2", help: "the second bot's `command`"},
		{name: "p3", help: "the third bot's `command`, in a game for three or four"},
		{name: "p4", help: "the fourth bot's `command`, in a game for four"},
	}
	for i, f := range flags {
		c.flags.StringVar(&flags[i].command, f.name, "", f.help)
	}
	return func() (commands []string, err error) {
		seats, last := c.game.Spec.Players, 0
		for i, f := range flags {
			if c.given(f.name) {
				commands, last = append(commands, f.command), i+1
			}
		}
		if len(commands) > 0 && (len(commands) != seats || last != seats) {
			want := []string{
				"one player: give -p1 alone", "two players: give both -p1 and -p2",
				"three players: give -p1, -p2 and -p3", "four players: give -p1, -p2, -p3 and -p4",
			}
			return nil, usagef("%s has %s, or no bot for cg-brutaltester's old mode", c.game.Spec.Name, want[seats-1])
		}
		return commands, nil
	}
}

func (f *refereeFlags) writeFiles(result *referee.Result, archive *series.Archive) error {
	lost := f.lossesOf == "" && result.Places[0].Lost()
	if f.lossesOf != "" {
		for seat, command := range f.commands {
			lost = lost || result.Places[seat].Lost() && strings.Contains(command, f.lossesOf)
		}
	}
	saveErr := archive.Keep(fmt.Sprintf("seed-%d", result.Setup.Seed), result.Outcome, lost)
	if f.logPath == "" {
		return saveErr
	}
	log, err := result.Log()
	if err == nil {
		err = referee.LogFile.Write(f.logPath, log)
	}
	return errors.Join(saveErr, err)
}
