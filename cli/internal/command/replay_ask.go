package command

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/pages/viewer"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
)

// printAdvice prints what the agent would have answered on -turn, or else on a dump's last turn.
func (c *replayCall) printAdvice() error {
	turn := cmp.Or(c.turn, len(c.Turns))
	if err := c.checkMoves(turn); err != nil {
		return err
	}
	adviser, err := series.NewPlayer(c.context(), c.game, c.agent, c.stderr)
	if err != nil {
		return err
	}
	defer adviser.Close()
	var advice []*analysis.Advice
	if c.Guessed() { // the input may be this agent's own
		advice, err = c.advise(c.Unguessed(), adviser, c.player, turn)
	}
	if !c.Guessed() || err != nil && c.context().Err() == nil {
		advice, err = c.advise(c.Replay, adviser, c.player, turn)
	}
	if errors.As(err, new(*replay.Mismatch)) {
		return fmt.Errorf("cannot reach turn %d: %w", turn, err)
	} else if err != nil {
		return err
	}
	last := advice[turn-1]
	c.printf("%s\n", terminal.PrintableLines(strings.Join(last.Answer, "\n")))
	if c.explain {
		c.printf("%s", viewer.Explanation(last))
	}
	c.logf("%s", terminal.PrintableLines(last.Stderr))
	if !c.IsDump() {
		answer := strings.Join(c.Turns[turn-1].Answers[c.player], " | ")
		c.logf("player %d really answered: %s\n", c.player, terminal.Printable(answer))
	}
	return nil
}

// adviseAll asks about every turn, of -player or else of all players. After an error, options has what was done.
func (c *replayCall) adviseAll(options *viewer.Options) error {
	adviser, err := series.NewPlayer(c.context(), c.game, c.agent, c.stderr)
	if err != nil {
		return err
	}
	defer adviser.Close()
	options.Asked, options.Advice = c.agent, map[int][]*analysis.Advice{}
	if options.Model == nil && adviser.Recipe != nil {
		options.Model = adviser.Recipe.Model
	}
	for player := range c.Names {
		if player == c.player || !c.given("player") && !c.IsDump() {
			options.Advice[player], err = c.advise(c.Replay, adviser, player, len(c.Turns))
			if err != nil && !errors.As(err, new(*replay.Mismatch)) { // the page says that itself
				return err
			}
		}
	}
	return nil
}

// advise has an agent play a player's turns up to one, so that it remembers what
// the player could. It returns an entry for each turn, which is nil if the player waits.
func (c *replayCall) advise(r *replay.Replay, adviser *series.Player, player, last int) ([]*analysis.Advice, error) {
	advice := make([]*analysis.Advice, len(r.Turns))
	var ask func(turn int, seat env.Seat) (*analysis.Advice, error)
	if recipe := adviser.Recipe; recipe != nil {
		agent := analysis.NewAdviser(recipe)
		ask = func(turn int, seat env.Seat) (*analysis.Advice, error) {
			return agent.Advise(seat, r.Turns[turn-1].Answers[player]), nil
		}
	} else {
		bot := adviser.NewProcess()
		bot.KeepStderr = true
		positions, _ := r.Positions() // a dump has none, and Follow reports any other error
		defer func() {
			bot.Close()
			addStderr(advice, bot.Stderr)
		}()
		ask = func(turn int, seat env.Seat) (*analysis.Advice, error) {
			lines := len(replay.AnswerOf(seat))
			if turn <= len(positions) {
				lines = positions[turn-1].Lines(player)
			}
			answer, err := bot.Ask(c.context(), []byte(r.Turns[turn-1].Inputs[player]), lines, c.timeout)
			return &analysis.Advice{Answer: answer}, err
		}
	}
	progress := c.progress()
	return advice, r.Follow(player, func(turn int, seat env.Seat) error {
		given, err := ask(turn, seat)
		if c.context().Err() != nil {
			return c.context().Err()
		} else if err != nil {
			return fmt.Errorf("%s, on turn %d: %w", c.agent, turn, err)
		}
		if c.explain && !given.Explained {
			return usagef("%s cannot explain its moves: -explain needs an agent that can, such as search or tree",
				c.agent)
		}
		advice[turn-1] = given
		if turn >= last {
			return replay.ErrStop
		}
		progress("asking about player %d: turn %d of %d\n", player, turn, last)
		return nil
	})
}

// addStderr deals what a bot wrote to the turns that it answered.
func addStderr(advice []*analysis.Advice, stderr []string) {
	for _, given := range advice {
		if given != nil && len(stderr) > 0 {
			given.Stderr, stderr = stderr[0], stderr[1:]
		}
	}
}

// progress returns a logf that writes at most one line in two seconds, and none for quick work.
func (c *call) progress() func(format string, args ...any) {
	last := time.Now()
	return func(format string, args ...any) {
		if time.Since(last) >= 2*time.Second {
			last = time.Now()
			c.logf(format, args...)
		}
	}
}
