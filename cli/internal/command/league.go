package command

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/match/tournament"
)

const defaultLeagueGames = 60

func runLeague(c *call) error {
	flags := c.matchFlags(defaultLeagueGames, "games between every two players, in all; a multiple of the game's seats")
	path := c.flags.String("results", "", "the `file` that keeps the league (default runs/GAME.league)")
	var dropped []string
	c.flags.Func("drop", "remove this `player` and its games; may be repeated", func(name string) error {
		dropped = append(dropped, name)
		return nil
	})
	names, err := c.parse(0, math.MaxInt)
	if err != nil {
		return err
	}
	if err := flags.finish(c); err != nil {
		return err
	}
	switch {
	case c.game.Spec.Players < 2:
		return usagef("%s is not a game for two players or more: use broadside eval", c.game.Spec.Name)
	case flags.Games%c.game.Spec.Players != 0:
		return usagef("-games must be a multiple of %d, so that every map is played evenly from each seat",
			c.game.Spec.Players)
	case *path == "":
		*path = c.game.RunFolder() + ".league"
	}

	tooFew := usagef("a league needs at least two different players: want %s", c.synopsis())
	if _, err := os.Stat(*path); errors.Is(err, fs.ErrNotExist) && len(names) == 0 {
		return tooFew // before Open makes a folder and a lock
	}
	l, err := tournament.Open(*path)
	if err != nil {
		return err
	}
	defer l.Close()
	if err := c.agreeTerms(l, flags.Terms, *path); err != nil {
		return err
	}
	for _, name := range dropped {
		if err := l.Drop(name); err != nil {
			return err
		}
	}
	if err := l.Enter(c.context(), c.game, names, c.stderr); err != nil {
		return err
	}
	if len(l.Entrants) < 2 {
		return tooFew
	}
	c.logf("keeping the results of %d players in %s\n", len(l.Entrants), *path)
	if l.Terms.Openings > 0 && l.HasOutside() {
		c.logf(noOpeningsNote)
	}
	runner, err := c.openPairRunner(flags)
	if err != nil {
		return err
	}
	defer runner.close()
	playErr := c.playLeague(l, runner)
	if errors.Is(playErr, series.ErrSilent) {
		return fmt.Errorf("%w; these games are not kept, and -drop removes a player that has earlier ones", playErr)
	}
	if !flags.json {
		c.printf("%s", l.Table())
	} else if err := c.printJSON(l.Table()); err != nil {
		return err
	}
	if playErr == nil || errors.Is(playErr, tournament.ErrDisplaced) {
		return playErr
	}
	return fmt.Errorf("%w; the same command continues the league", playErr)
}

// agreeTerms gives a new league the flags' terms. An old one keeps its own, but may be given more games or time.
func (c *call) agreeTerms(l *tournament.League, terms series.Terms, path string) error {
	spec := c.game.Spec
	if l.Game == "" {
		l.Begin(spec, terms)
	}
	if !l.IsOf(spec) ||
		c.given("league") && l.Terms.League != terms.League ||
		c.given("seed") && l.Terms.Seed != terms.Seed ||
		c.given("openings") && l.Terms.Openings != terms.Openings {
		return fmt.Errorf("%s holds games of %.40q (rules %d) with -league %d -seed %d -openings %d:"+
			" keep to those, or name another file with -results",
			path, l.Game, l.Rules, l.Terms.League, l.Terms.Seed, l.Terms.Openings)
	}
	if c.given("games") {
		l.Terms.Games = terms.Games
	}
	if c.given("timeout") {
		l.Terms.Timeout = terms.Timeout
	}
	return c.game.CheckLeague(l.Terms.League)
}

func (c *call) playLeague(l *tournament.League, runner *pairRunner) error {
	progress := c.matchProgress()
	defer progress.clear()
	return l.Play(c.context(), c.game, tournament.Runner{
		Workers:  runner.width,
		PlayPair: runner.playPair,
		Counted: func(match *series.Match, pair series.Pair, played, total int) {
			progress.reportFaults(match, pair)
			progress.update(played, total, func() string { return "" })
		},
	})
}
