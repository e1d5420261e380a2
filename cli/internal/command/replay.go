package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/broadside/broadside/cli/internal/pages/viewer"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
	"github.com/broadside/broadside/models"
)

// replayCall is a run of broadside replay.
type replayCall struct {
	*call
	*replay.Replay
	verify, input, history, explain, features bool
	page, model, agent                        string
	turn, player                              int
	timeout                                   time.Duration
}

func runReplay(call *call) error {
	c := &replayCall{call: call}
	c.defineFlags()
	operands, err := c.parse(1, 1)
	if err != nil {
		return err
	}
	path := operands[0]
	if info, err := os.Stat(path); err == nil && info.IsDir() && path != "-" {
		return c.summariseFolder(path)
	}
	if err := c.checkFlags(path); err != nil {
		return err
	}
	if err := c.open(path); err != nil {
		return err
	}
	if err := c.show(); err != nil || !c.verify {
		return err
	}
	return c.verifyGame()
}

func (c *replayCall) defineFlags() {
	c.gameFlag()
	c.flags.IntVar(&c.league, "league", env.DefaultLeague,
		"the league of a file that names none, in place of the highest that fits it")
	c.flags.BoolVar(&c.verify, "verify", false, "play the game, or each in a folder, again, and fail if it differs")
	c.flags.StringVar(&c.page, "o", "", "write the game as one HTML `page`, or - for standard output")
	c.flags.StringVar(&c.model, "model", "",
		"with -o, -features or a folder, show this `model`'s opinions: a checkpoint, a run folder or builtin")
	c.flags.IntVar(&c.turn, "turn", 0, "show this turn, counted from 1")
	c.flags.IntVar(&c.player, "player", 0, "the player, from 0, whose view, input or move is wanted")
	c.flags.BoolVar(&c.input, "stdin", false, "print exactly what the player read on -turn, or else in the whole game")
	c.flags.BoolVar(&c.history, "history", false, "with -stdin and -turn, print the turns before it too")
	c.flags.StringVar(&c.agent, "ask", "",
		"print what this `agent` or outside bot would have answered on -turn; with -o, show that for every turn")
	c.flags.BoolVar(&c.explain, "explain", false, "with -ask, also print what a searching agent weighed")
	c.flags.BoolVar(&c.features, "features", false, "with -turn, list what the network reads for each decision")
	c.flags.DurationVar(&c.timeout, "timeout", 10*time.Second, "with -ask, an outside bot's time for an answer")
}

func (c *replayCall) checkFlags(path string) error {
	switch {
	case c.input && c.agent != "":
		return usagef("give -stdin or -ask, not both")
	case c.features && (c.input || c.agent != "" || c.page == "-"):
		return usagef("-features cannot go with -stdin, -ask or -o -")
	case c.explain && c.agent == "":
		return usagef("-explain needs -ask")
	case c.history && !c.input:
		return usagef("-history needs -stdin")
	case c.model != "" && c.page == "" && !c.features:
		return usagef("-model needs -o or -features; to ask with a model, give -ask policy,model=%s", c.model)
	case c.given("o") && c.page == "":
		return usagef("-o needs a file's name, or - for standard output")
	case c.page == "-" && (c.input || c.given("turn")):
		return usagef("-o - takes all of standard output, so it cannot go with -turn or -stdin")
	case c.timeout <= 0:
		return usagef("-timeout must be above 0")
	case c.page == "" || c.page == "-":
		return nil
	}
	// A file that cannot be examined is the same as no other.
	source, _ := os.Stat(path)
	if target, _ := os.Stat(c.page); os.SameFile(source, target) {
		return usagef("-o %s would overwrite the replay", c.page)
	}
	return viewer.File.Check(c.page)
}

// reader holds a file to -game and -league only if they were given.
func (c *replayCall) reader() replay.Reader {
	reader := replay.Reader{Table: c.table}
	if c.given("game") {
		reader.Game = c.game
	}
	if c.given("league") {
		reader.League = &c.league
	}
	return reader
}

func (c *replayCall) open(path string) (err error) {
	reader := c.reader()
	reader.Dumps = true
	if path == "-" {
		c.Replay, err = reader.Read(c.stdin)
	} else {
		c.Replay, err = reader.Load(path)
	}
	switch {
	case err != nil:
		return err
	case c.given("league") && c.league != c.Setup.League:
		return fmt.Errorf("%s: it is a game of league %d, not of league %d", path, c.Setup.League, c.league)
	case c.given("turn") && (c.turn < 1 || c.turn > len(c.Turns)):
		return usagef("there is no turn %d: the game has turns 1 to %d", c.turn, len(c.Turns))
	case c.player < 0 || c.player >= len(c.Names):
		return usagef("there is no player %d: want 0 to %d", c.player, len(c.Names)-1)
	case c.IsDump():
		c.player = 0 // whichever it was, there is no other
	case c.features && !c.given("turn"):
		return usagef("-features needs -turn")
	case c.agent != "" && !c.given("turn") && c.page == "":
		return usagef("-ask needs -turn, or -o to show every turn")
	case c.given("player") && !c.input && !c.given("turn") && c.agent == "":
		return usagef("-player needs -turn, -stdin or -ask")
	case c.given("turn") && !c.given("player"):
		for c.player < len(c.Names)-1 && !c.Turns[c.turn-1].Moves(c.player) && !c.history {
			c.player++
		}
	}
	c.game = c.Row
	return nil
}

func (c *replayCall) show() error {
	for _, doubt := range c.Doubts() {
		c.logf("warning: %s\n", doubt)
	}
	if c.FromCodinGame() && !c.verify {
		if _, err := c.Play(nil); err != nil {
			c.logf("warning: the game does not verify in league %d: %s\n", c.Setup.League, terminal.Printable(err.Error()))
		}
	}
	if c.page != "" {
		if err := c.writePage(); err != nil {
			return err
		}
	}
	switch {
	case c.input:
		return c.printInput()
	case c.features:
		return c.printFeatures()
	case c.agent != "" && (c.given("turn") || c.page == ""):
		return c.printAdvice()
	case c.given("turn"):
		return c.printTurn(c.turn)
	case c.page == "-":
		return nil
	case !c.IsDump():
		c.printSummary()
		return nil
	}
	c.printf("%s, %s: one bot's input, up to its turn %d\n", c.Game, c.Setting(), len(c.Turns))
	if c.page != "" || c.verify {
		return nil
	}
	return c.printTurn(len(c.Turns))
}

func (c *replayCall) printSummary() {
	c.printf("%s, %s\n", c.Game, c.Setting())
	for player, name := range c.Names {
		c.printf("player %d: %s, score %d", player, terminal.Printable(name), c.Scores[player])
		if fault := c.Faults[player]; fault != "" {
			c.printf(", forfeited: %s", terminal.Printable(fault))
		}
		c.printf("\n")
	}
	c.printf("%s after %d turns\n", terminal.Printable(c.Outcome()), len(c.Turns))
}

func (c *replayCall) verifyGame() error {
	if _, err := c.Play(nil); c.FromCodinGame() && errors.As(err, new(*replay.Mismatch)) {
		return fmt.Errorf("%w (the file was read as %s, league %d: see -game and -league)", err, c.Game, c.Setup.League)
	} else if err != nil {
		return err
	}
	say := c.printf
	if c.input || c.agent != "" || c.page == "-" { // their output is for programs
		say = c.logf
	}
	say("verified: the rules give the same %d turns\n", len(c.Turns))
	return nil
}

// namedModel returns nil without -model.
func (c *replayCall) namedModel() (*models.Model, error) {
	if c.model == "" {
		return nil, nil
	}
	return c.game.LoadModel(c.model, c.stderr)
}

func (c *replayCall) writePage() error {
	model, err := c.namedModel()
	if err != nil {
		return err
	}
	options := viewer.Options{Model: model}
	var interrupted error
	if c.agent != "" {
		err := c.adviseAll(&options)
		if err != nil && (c.context().Err() == nil || options.Advice == nil) {
			return err
		}
		interrupted = err // the page gets the advice so far
	}
	html, err := viewer.Page(c.Replay, options)
	if html == nil {
		return err
	}
	if err != nil {
		c.logf("warning: the page stops early or has another result, because %s\n", terminal.Printable(err.Error()))
	}
	if c.page == "-" {
		c.printf("%s", html)
		return interrupted
	}
	if err := viewer.File.Write(c.page, html); err != nil {
		return err
	}
	c.logf("wrote %s\n", c.page)
	return interrupted
}

func (c *replayCall) printInput() error {
	turns := c.Turns
	if c.history && c.turn > 0 {
		turns = turns[:c.turn]
	} else if c.turn > 0 {
		turns = turns[c.turn-1 : c.turn]
		if err := c.checkMoves(c.turn); err != nil {
			return err
		}
	}
	for _, turn := range turns {
		c.printf("%s", terminal.PrintableLines(turn.Inputs[c.player]))
	}
	return nil
}

func (c *replayCall) checkMoves(turn int) error {
	if !c.Turns[turn-1].Moves(c.player) {
		return usagef("player %d waits on turn %d: give another -player or -turn", c.player, turn)
	}
	return nil
}

func (c *replayCall) playerOrEveryone() int {
	if c.given("player") {
		return c.player
	}
	return viewer.Everyone
}

// printFeatures is about -turn, or else a dump's last turn.
func (c *replayCall) printFeatures() error {
	turn := cmp.Or(c.turn, len(c.Turns))
	if err := c.checkMoves(turn); err != nil && c.given("player") {
		return err
	}
	model, err := c.namedModel()
	if err != nil {
		return err
	}
	text, err := viewer.Features(c.Replay, model, turn, c.playerOrEveryone())
	c.printf("%s", text)
	return err
}

func (c *replayCall) printTurn(turn int) error {
	text, err := viewer.Text(c.Replay, turn, c.playerOrEveryone())
	c.printf("%s", text)
	return err
}
