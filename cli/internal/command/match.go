package command

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/cpus"
	"github.com/broadside/broadside/internal/terminal"
)

const (
	maxMatchGames   = 1_000_000_000
	maxMatchWorkers = 1024
)

// matchFlags are the flags that eval and league share.
type matchFlags struct {
	series.Terms
	workers int
	json    bool
	nats    *natsFlags
}

func (c *call) matchFlags(games int, gamesHelp string) *matchFlags {
	f := &matchFlags{nats: c.natsFlags("have the games played by workers on the NATS server at this `URL`")}
	c.gameFlag()
	c.leagueFlag()
	c.flags.IntVar(&f.Games, "games", games, gamesHelp)
	c.flags.Int64Var(&f.Seed, "seed", 1, "picks the series of maps")
	c.flags.DurationVar(&f.Timeout, "timeout", time.Second, "the time for an answer after which a bot forfeits")
	c.flags.IntVar(&f.Openings, "openings", 0,
		"random `moves` that start each pair of games between built-in agents (default: the game's own number)")
	c.flags.IntVar(&f.workers, "workers", cpus.Available(), "games played at once, at most one for each core")
	c.flags.BoolVar(&f.json, "json", false, "print the results as one JSON object")
	return f
}

// finish checks the flags once they are parsed.
func (f *matchFlags) finish(c *call) error {
	f.League = c.league
	switch {
	case f.Games < 1 || f.Games > maxMatchGames:
		return usagef("-games must be from 1 to %d", maxMatchGames)
	case f.workers < 1 || f.workers > maxMatchWorkers:
		return usagef("-workers must be from 1 to %d", maxMatchWorkers)
	case f.Timeout <= 0:
		return usagef("-timeout must be positive")
	}
	var openings *int
	if c.given("openings") {
		openings = new(f.Openings)
	}
	if err := cmp.Or(f.SetOpenings(c.game, openings), f.nats.check()); err != nil {
		return err
	}
	if cores := cpus.Available(); f.workers > cores {
		c.logf("-workers is lowered from %d to %d: a game needs a core, or its bots are made late\n", f.workers, cores)
		f.workers = cores
	}
	return nil
}

const noOpeningsNote = "an outside program cannot be handed an opening, so its games start from the first move\n"

// archiveFlags are the flags that save games.
type archiveFlags struct {
	dir        string
	lossesOnly bool
}

func (c *call) archiveFlags(loser string) *archiveFlags {
	f := &archiveFlags{}
	c.flags.StringVar(&f.dir, "save", "", "save games in this `folder`, for broadside replay")
	c.flags.BoolVar(&f.lossesOnly, "losses", false, "save only the games that "+loser+" loses")
	return f
}

// open returns nil if no game is to be saved.
func (f *archiveFlags) open() (*series.Archive, error) {
	if f.dir != "" {
		return series.OpenArchive(f.dir, f.lossesOnly)
	}
	if f.lossesOnly {
		return nil, usagef("saving losses needs -save FOLDER")
	}
	return nil, nil
}

func (c *call) printJSON(v any) error {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// matchProgress tells stderr how a match is going: in place on a terminal, and otherwise now and then.
type matchProgress struct {
	c           *call
	terminal    bool
	shown       bool
	start, last time.Time
	faults      map[string]int
}

func (c *call) matchProgress() *matchProgress {
	now := time.Now()
	return &matchProgress{
		c: c, terminal: terminal.TakesEscapes(c.stderr), start: now, last: now, faults: map[string]int{},
	}
}

// update shows the games played out of the most that will be, and a note, if it is time to.
func (p *matchProgress) update(played, most int, note func() string) {
	every, end := 10*time.Second, "\n"
	if p.terminal {
		every, end = 200*time.Millisecond, ""
	}
	if time.Since(p.last) < every {
		return
	}
	p.clear()
	p.last, p.shown = time.Now(), p.terminal
	left := time.Duration(time.Since(p.start).Seconds()*float64(most-played)/float64(played)) * time.Second
	p.c.logf("%d/%d games, %v left%s%s", played, most, left, note(), end)
}

func (p *matchProgress) clear() {
	if p.shown {
		p.c.logf("\r\x1b[K")
		p.shown = false
	}
}

// reportFaults explains each player's first few forfeits.
func (p *matchProgress) reportFaults(match *series.Match, pair series.Pair) {
	const shown = 3
	for i, game := range pair.Games {
		for side, player := range match.Players {
			if game.Faults[side] == "" {
				continue
			}
			p.faults[player.Name]++
			if p.faults[player.Name] <= shown {
				p.clear()
				p.c.logf("game %d (map seed %d): %s forfeits on %s\n",
					match.Schedule().GameNumber(pair.Number, i), match.Setup(pair.Number).Seed,
					terminal.Printable(player.Name), terminal.Printable(game.Faults[side]))
			}
		}
	}
}
