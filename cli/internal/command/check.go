package command

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/broadside/broadside/cli/internal/check"
	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/internal/terminal"
)

type checkFlags struct {
	check.Check
	referee, folder string
	json            bool
}

func runCheck(c *call) error {
	f, err := c.parseCheckFlags()
	if err != nil {
		return err
	}
	progress := c.matchProgress()
	f.Progress = func(agreed int) { progress.update(agreed, f.Games, func() string { return "" }) }
	report, err := f.Run(c.context())
	progress.clear()
	if err != nil {
		return err
	}
	var failure error
	if d := report.Difference; d != nil {
		d.Repeat = f.repeat(c, d)
		archive, err := series.OpenArchive(f.folder, false)
		if err == nil {
			d.Saved, err = archive.Save(fmt.Sprint("check-", d.Seed), d.Game)
		}
		failure = errors.Join(fmt.Errorf("the port differs from the referee in game %d", report.Games+1), err)
	}
	if f.json {
		return errors.Join(failure, c.printJSON(report))
	}
	c.printf("%s", terminal.PrintableLines(report.String()))
	return failure
}

func (c *call) parseCheckFlags() (f *checkFlags, err error) {
	f = &checkFlags{}
	c.gameFlag()
	c.leagueFlag()
	c.flags.StringVar(&f.referee, "referee", "", "the `command` that starts the game's own referee")
	c.flags.Func("option", "a setup option for the port, as `NAME=N`; repeat for several", f.addOption)
	c.flags.BoolVar(&f.Old, "o", false, "the referee speaks cg-brutaltester's old mode")
	c.flags.IntVar(&f.Games, "games", 100, "the number of games")
	c.flags.Int64Var(&f.Seed, "seed", 1, "the first game's seed, from which the others follow")
	c.flags.DurationVar(&f.Timeout, "timeout", 10*time.Second, "how long a game may stand still before the referee is killed")
	c.flags.StringVar(&f.folder, "save", ".", "the `folder` for the game that differs")
	c.flags.BoolVar(&f.json, "json", false, "print the result as one JSON object")
	if f.Agents, err = c.parse(0, math.MaxInt); err != nil {
		return nil, err
	}
	f.Game, f.League, f.Log = c.game, c.league, c.stderr
	switch {
	case strings.TrimSpace(f.referee) == "":
		return nil, usagef("missing -referee: want %s", c.synopsis())
	case f.Games < 1 || f.Games > maxMatchGames:
		return nil, usagef("-games must be from 1 to %d", maxMatchGames)
	case f.Timeout <= 0:
		return nil, usagef("-timeout must be positive")
	}
	for i, option := range f.Options {
		f.Options[i].Name = setting.Spelled(option.Name, c.game.Spec.Options)
	}
	if err := c.game.Spec.NewGame().Reset(env.Setup{Seed: f.Seed, League: f.League, Options: f.Options}); err != nil {
		return nil, usagef("%v", err)
	}
	f.Referee, err = program.Split(f.referee)
	return f, err
}

func (f *checkFlags) addOption(text string) error {
	name, number, _ := strings.Cut(text, "=")
	value, err := setting.Int(number)
	if err != nil {
		return errors.New("want NAME=N")
	}
	f.Options = append(f.Options, env.Option{Name: strings.TrimSpace(name), Value: int(value)})
	return nil
}

// repeat is the command that plays only the game that differs.
func (f *checkFlags) repeat(c *call, d *check.Difference) string {
	words := []string{"-game", c.game.Spec.Name, "-league", fmt.Sprint(c.league)}
	for _, option := range f.Options {
		words = append(words, "-option", fmt.Sprint(option.Name, "=", option.Value))
	}
	if f.Old {
		words = append(words, "-o")
	}
	if c.given("timeout") {
		words = append(words, "-timeout", f.Timeout.String())
	}
	if c.given("save") {
		words = append(words, "-save", f.folder)
	}
	words = slices.Concat(words, []string{"-games", "1", "-seed", fmt.Sprint(d.Seed), "-referee", f.referee}, d.Agents)
	return c.suggest("check", words...)
}
