package command

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/stats"
)

const (
	defaultEvalGames = 120
	defaultSPRTGames = 20_000
	// Unless -games is given, a sequential test gives up on players whose latest pairs have all been repeats.
	mostRepeatsRunning = 50
)

func runEval(c *call) error {
	flags := c.matchFlags(defaultEvalGames,
		fmt.Sprintf("games to play; with -sprt the most, and %d unless given", defaultSPRTGames))
	saving, readSPRT := c.archiveFlags("AGENT"), c.sprtFlags()
	group := c.flags.String("group", "", "play only the kind of map that has this `name` in the report")
	names, err := c.parse(0, math.MaxInt)
	if err != nil {
		return err
	}
	if err := flags.finish(c); err != nil {
		return err
	}
	seats := c.game.Spec.Players
	if seats == 1 && len(names) > 1 {
		return usagef("%s is a one-player game, so it takes no opponent", c.game.Spec.Name)
	}
	if len(names) == 0 {
		names = append(names, c.game.DefaultAgent)
	}
	if len(names) == 1 && seats > 1 {
		names = append(names, c.game.DefaultOpponent)
	}
	test, err := readSPRT()
	if err != nil {
		return err
	}
	if test != nil && !c.given("games") {
		flags.Games = defaultSPRTGames
	}

	if err := flags.nats.refuseOutside(names); err != nil {
		return err
	}
	match := &series.Match{Game: c.game, Terms: flags.Terms}
	if c.given("group") {
		if err := match.SetGroup(*group); err != nil {
			return err
		}
	}
	for _, name := range names {
		player, err := series.NewPlayer(c.context(), c.game, name, c.stderr)
		if err != nil {
			return err
		}
		defer player.Close()
		match.Players = append(match.Players, player)
	}
	if match.Archive, err = saving.open(); err != nil {
		return err
	}
	if match.OpeningMoves() != match.Openings {
		c.logf(noOpeningsNote)
	}
	runner, err := c.openPairRunner(flags)
	if err != nil {
		return err
	}
	defer runner.close()
	summary, err := c.playMatch(match, runner, test)
	if summary.Total.Games() == 0 {
		return err
	}
	if silence := match.CheckAnswers(summary); silence != nil {
		return cmp.Or(err, silence)
	}
	// A match that was cut short still reports the games that it finished.
	report := match.Report(summary, test)
	if test != nil && flags.json {
		c.logf("%s", report.SPRT.Warning())
	}
	if !flags.json {
		c.printf("%s", report)
	} else if err := c.printJSON(report); err != nil {
		return err
	}
	if err != nil {
		return fmt.Errorf("after %d of %d games: %w", report.Games, match.Games, err)
	}
	return nil
}

// sprtFlags defines the sequential test's flags. After parsing, read returns the test, or nil for none.
func (c *call) sprtFlags() (read func() (*stats.SPRT, error)) {
	test := &stats.SPRT{}
	wanted := c.flags.Bool("sprt", false, "stop once a sequential test decides between -elo0 and -elo1")
	c.flags.Float64Var(&test.Elo0, "elo0", 0, "with -sprt, AGENT's lead under H0")
	c.flags.Float64Var(&test.Elo1, "elo1", 20, "with -sprt, AGENT's lead under H1")
	c.flags.Float64Var(&test.Alpha, "alpha", 0.05, "with -sprt, the chance of accepting H1 when H0 holds")
	c.flags.Float64Var(&test.Beta, "beta", 0.05, "with -sprt, the chance of accepting H0 when H1 holds")
	return func() (*stats.SPRT, error) {
		if !*wanted {
			for _, name := range []string{"elo0", "elo1", "alpha", "beta"} {
				if c.given(name) {
					return nil, usagef("-%s needs -sprt", name)
				}
			}
			return nil, nil
		}
		if c.game.Spec.Players < 2 {
			return nil, usagef("-sprt compares two players, and %s has one", c.game.Spec.Name)
		}
		if err := test.Check(); err != nil {
			return nil, usagef("%v", err)
		}
		return test, nil
	}
}

func (c *call) playMatch(match *series.Match, runner *pairRunner, test *stats.SPRT) (*series.Summary, error) {
	summary, progress := match.NewSummary(), c.matchProgress()
	defer progress.clear()
	note := func() string {
		if test != nil {
			return fmt.Sprintf(" at most, score %.3f, LLR %+.2f", summary.Total.Score(), test.LLR(summary.Total))
		}
		return fmt.Sprintf(", score %.3f", summary.Total.Score())
	}
	play := func(ctx context.Context, number int) (series.Pair, error) { return runner.playPair(match, ctx, number) }
	return summary, series.Run(c.context(), match.Pairs(), runner.width, play, func(pair series.Pair) bool {
		summary.Add(pair)
		progress.reportFaults(match, pair)
		progress.update(summary.Total.Games(), match.Games, note)
		if test == nil || match.CheckAnswers(summary) != nil {
			return !slices.ContainsFunc(summary.Silences, series.Silence.Lasts)
		}
		if summary.RepeatsRunning >= mostRepeatsRunning && !c.given("games") {
			progress.clear()
			c.logf("stopping: the last %d pairs all repeated earlier games\n", summary.RepeatsRunning)
			return false
		}
		return test.Verdict(summary.Total) == stats.Undecided
	})
}
