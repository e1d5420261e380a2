package command

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/match/tune"
)

const defaultTuneGames = 2000

func runTune(c *call) error {
	flags := c.matchFlags(defaultTuneGames, "games to play in all; the last fifth test the result")
	var ranges []tune.Range
	const varyHelp = "a numeric key and its range, as `KEY=LOW..HIGH` or KEY=LOW..HIGH@START; repeat for several.\n" +
		"An outside bot gets the value where its exec: command says {KEY}"
	c.flags.Func("vary", varyHelp, func(text string) error {
		more, err := tune.ParseRanges(text)
		ranges = append(ranges, more...)
		return err
	})
	names, err := c.parse(1, math.MaxInt)
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool { // one -vary may be followed by several ranges
		more, err := tune.ParseRanges(name)
		ranges = append(ranges, more...)
		return err == nil
	})
	if err := flags.finish(c); err != nil {
		return err
	}
	if err := c.checkTuning(flags, ranges, names); err != nil {
		return err
	}

	job := tune.Job{Terms: flags.Terms}
	if job.Subject, err = tune.NewSubject(c.context(), c.game, names[0], ranges, c.stderr); err != nil {
		return err
	}
	defer job.Subject.Untuned.Close()
	for _, name := range names[1:] {
		opponent, err := series.NewPlayer(c.context(), c.game, job.Subject.Filled(name), c.stderr)
		if err != nil {
			return err
		}
		defer opponent.Close()
		job.Opponents = append(job.Opponents, opponent)
	}
	for _, r := range job.Subject.Ranges {
		c.logf("varying %s\n", r)
	}
	if job.Terms.Openings > 0 && slices.ContainsFunc(names, games.IsOutside) {
		c.logf(noOpeningsNote)
	}
	report, err := c.playTuning(job, flags)
	if report == nil || report.Games == 0 || errors.Is(err, series.ErrSilent) {
		return err
	}
	if !job.Subject.Untuned.IsOutside() {
		report.Export = c.exportCommand(job.Subject.ByTheClock(report.Agent))
	}
	// A tuning that was cut short still reports the best that it found.
	if !flags.json {
		c.printf("%s", report)
	} else if err := c.printJSON(report); err != nil {
		return err
	}
	if err != nil {
		return fmt.Errorf("after %d of %d games: %w", report.Games, flags.Games, err)
	}
	return nil
}

// exportCommand is the command line that exports an agent for this call's game and league.
func (c *call) exportCommand(agent string) string {
	var arguments []string
	if c.game != c.table[0] {
		arguments = append(arguments, "-game", c.game.Spec.Name)
	}
	if c.given("league") {
		arguments = append(arguments, "-league", fmt.Sprint(c.league))
	}
	return c.suggest("export", append(arguments, agent)...)
}

func (c *call) checkTuning(flags *matchFlags, ranges []tune.Range, names []string) error {
	switch {
	case len(ranges) == 0 || len(names) == 0:
		return usagef("there is nothing to tune: want %s", c.synopsis())
	case flags.Games < tune.MinGames(c.game.Spec.Players) || flags.Games > tune.MaxGames:
		return usagef("-games must be from %d to %d", tune.MinGames(c.game.Spec.Players), tune.MaxGames)
	case len(names) > 1 && c.game.Spec.Players == 1:
		return usagef("%s is a one-player game, so it takes no opponent", c.game.Spec.Name)
	}
	return flags.nats.refuseOutside(names)
}

func (c *call) playTuning(job tune.Job, flags *matchFlags) (*tune.Report, error) {
	runner, err := c.openPairRunner(flags)
	if err != nil {
		return nil, err
	}
	defer runner.close()
	progress := c.matchProgress()
	defer progress.clear()
	job.Width, job.PlayPair = runner.width, runner.playPair
	job.Counted = func(match *series.Match, pair series.Pair, report *tune.Report) {
		progress.reportFaults(match, pair)
		progress.update(report.Games, flags.Games, func() string {
			if report.Closing != nil {
				return fmt.Sprintf(", testing: gain %+.3f", report.Closing.Gain)
			}
			if progress.terminal { // a line that wraps cannot be redrawn
				return fmt.Sprintf(", at %.45s", report.Values())
			}
			return ", at " + report.Values()
		})
	}
	return tune.Run(c.context(), job)
}
