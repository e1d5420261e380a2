package command

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/match/arena"
	"github.com/broadside/broadside/internal/replay"
	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/internal/view/viewer"
	"github.com/broadside/broadside/models"
)

// replayCall is a run of broadside replay.
type replayCall struct {
	*call
	*replay.Replay
	verify, input, history bool
	page, model, agent     string
	turn, player           int
	timeout                time.Duration
}

func runReplay(call *call) error {
	c := &replayCall{call: call}
	c.flags.BoolVar(&c.verify, "verify", false, "play the game again, and fail at the first turn that differs")
	c.flags.StringVar(&c.page, "o", "", "write the game as one HTML `page`, or - for standard output")
	c.flags.StringVar(&c.model, "model", "", "with -o, show this `model`'s value and choices: a checkpoint, a run folder or builtin")
	c.flags.IntVar(&c.turn, "turn", 0, "show this turn, counted from 1")
	c.flags.IntVar(&c.player, "player", 0, "the player, from 0, whose view, input or move is wanted")
	c.flags.BoolVar(&c.input, "stdin", false, "print exactly what the player read on -turn, or else in the whole game")
	c.flags.BoolVar(&c.history, "history", false, "with -stdin and -turn, print the turns before it too")
	c.flags.StringVar(&c.agent, "ask", "", "print what this `agent` or outside bot would have answered on -turn")
	c.flags.DurationVar(&c.timeout, "timeout", 10*time.Second, "with -ask, an outside bot's time for an answer")
	operands, err := c.parse(1, 1)
	if err != nil {
		return err
	}
	if err := c.checkFlags(operands[0]); err != nil {
		return err
	}
	if err := c.open(operands[0]); err != nil {
		return err
	}
	if c.page != "" {
		if err := c.writePage(); err != nil {
			return err
		}
	}
	switch {
	case c.input:
		c.printInput()
	case c.agent != "":
		err = c.ask()
	case c.given("turn"):
		err = c.printTurn()
	case c.page != "-":
		c.printSummary()
	}
	if err != nil || !c.verify {
		return err
	}
	return c.verifyGame()
}

func (c *replayCall) checkFlags(path string) error {
	switch {
	case c.input && c.agent != "":
		return usagef("give -stdin or -ask, not both")
	case c.agent != "" && !c.given("turn"):
		return usagef("-ask needs -turn")
	case c.history && !c.input:
		return usagef("-history needs -stdin")
	case c.model != "" && c.page == "":
		return usagef("-model needs -o; to ask with a model, give -ask policy,model=%s", c.model)
	case c.given("player") && !c.input && !c.given("turn"):
		return usagef("-player needs -turn or -stdin")
	case c.given("o") && c.page == "":
		return usagef("-o needs a file's name, or - for standard output")
	case c.page == "-" && (c.input || c.given("turn")):
		return usagef("-o - takes all of standard output, so it cannot go with -turn or -stdin")
	case c.timeout <= 0:
		return usagef("-timeout must be above 0")
	}
	// A file that cannot be examined is the same as no other.
	source, _ := os.Stat(path)
	if target, _ := os.Stat(c.page); os.SameFile(source, target) {
		return usagef("-o %s would overwrite the replay", c.page)
	}
	return nil
}

func (c *replayCall) open(path string) (err error) {
	if path == "-" {
		c.Replay, err = replay.Read(c.stdin, c.table)
	} else {
		c.Replay, err = replay.Load(path, c.table)
	}
	switch {
	case err != nil:
		return err
	case c.given("turn") && (c.turn < 1 || c.turn > len(c.Turns)):
		return usagef("there is no turn %d: the game has turns 1 to %d", c.turn, len(c.Turns))
	case c.player < 0 || c.player >= len(c.Names):
		return usagef("there is no player %d: want 0 to %d", c.player, len(c.Names)-1)
	}
	c.game, err = c.table.Lookup(c.Game)
	return err
}

func (c *replayCall) printSummary() {
	c.printf("%s, %s\n", c.Game, c.Setting())
	for player, name := range c.Names {
		c.printf("player %d: %s, score %d", player, viewer.Printable(name), c.Scores[player])
		if fault := c.Faults[player]; fault != "" {
			c.printf(", forfeited: %s", viewer.Printable(fault))
		}
		c.printf("\n")
	}
	c.printf("%s after %d turns\n", viewer.Printable(c.Outcome()), len(c.Turns))
}

func (c *replayCall) verifyGame() error {
	if _, err := c.Play(nil); err != nil {
		return err
	}
	say := c.printf
	if c.input || c.agent != "" || c.page == "-" { // their output is for programs
		say = c.logf
	}
	say("verified: the rules give the same %d turns\n", len(c.Turns))
	return nil
}

func (c *replayCall) writePage() (err error) {
	var model *models.Model
	if c.model != "" {
		if model, err = c.game.LoadModel(c.model, c.stderr); err != nil {
			return err
		}
	}
	html, err := viewer.Page(c.Replay, model)
	if html == nil {
		return err
	}
	if err != nil {
		c.logf("the page stops early, because %v\n", err)
	}
	if c.page == "-" {
		c.printf("%s", html)
		return nil
	}
	if err := atomicfile.Write(c.page, html); err != nil {
		return err
	}
	c.logf("wrote %s\n", c.page)
	return nil
}

func (c *replayCall) printInput() {
	turns := c.Turns
	if c.history && c.turn > 0 {
		turns = turns[:c.turn]
	} else if c.turn > 0 {
		turns = turns[c.turn-1 : c.turn]
	}
	for _, turn := range turns {
		c.printf("%s", turn.Inputs[c.player])
	}
}

// playToTurn shows visit every turn up to the one that was asked for.
func (c *replayCall) playToTurn(visit replay.Visitor) error {
	_, err := c.Play(func(turn int, game env.Game) error {
		if err := visit(turn, game); err != nil || turn < c.turn {
			return err
		}
		return replay.ErrStop
	})
	if errors.As(err, new(*replay.Mismatch)) {
		return fmt.Errorf("cannot reach turn %d: %w", c.turn, err)
	}
	return err
}

func (c *replayCall) printTurn() error {
	player := viewer.Everyone
	if c.given("player") {
		player = c.player
	}
	return c.playToTurn(func(turn int, game env.Game) error {
		if turn == c.turn {
			c.printf("%s", viewer.Text(c.Replay, game, turn, player))
		}
		return nil
	})
}

// ask has the agent play every turn up to the one in question, so that it
// remembers what the player could. Only its last answer is kept.
func (c *replayCall) ask() error {
	ctx := c.context()
	player, err := arena.NewPlayer(ctx, c.game, c.agent, c.stderr)
	if err != nil {
		return err
	}
	defer player.Close()
	var answer []string
	if player.Recipe != nil {
		agent := player.Recipe.New()
		err = c.playToTurn(func(_ int, game env.Game) error {
			seat := game.Seat(c.player)
			agent.Decide(seat)
			answer = strings.Split(strings.TrimSpace(string(seat.AppendAnswer(nil))), "\n")
			return ctx.Err()
		})
	} else {
		answer, err = c.askProgram(player.Command)
	}
	if err != nil {
		return err
	}
	c.printf("%s\n", strings.Join(answer, "\n"))
	c.logf("player %d really answered: %s\n", c.player, viewer.Printable(strings.Join(c.Turns[c.turn-1].Answers[c.player], " | ")))
	return nil
}

// askProgram also passes on what the program wrote to stderr on that turn.
func (c *replayCall) askProgram(command []string) (answer []string, err error) {
	bot := &arena.Process{Command: command, KeepStderr: true}
	err = c.playToTurn(func(turn int, game env.Game) (err error) {
		answer, err = bot.Ask(c.context(), []byte(c.Turns[turn-1].Inputs[c.player]), game.Lines(c.player), c.timeout)
		if err != nil && c.context().Err() == nil {
			return fmt.Errorf("%s, on turn %d: %w", c.agent, turn, err)
		}
		return c.context().Err()
	})
	if bot.Close(); err == nil {
		c.logf("%s", bot.Stderr[len(bot.Stderr)-1])
	}
	return answer, err
}
