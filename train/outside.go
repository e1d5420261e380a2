package train

import (
	"context"
	"slices"
	"time"

	"github.com/broadside/broadside/env"
)

// Program is an outside bot, for one game.
type Program interface {
	// Ask gives it a turn's input and returns that many lines. It must give up when ctx
	// ends, and on a bot that takes too long. An error sets the game aside as a fault.
	Ask(ctx context.Context, input []byte, lines int) ([]string, error)
	// Close ends the bot.
	Close()
}

// askProgram has a program make a player's move.
func askProgram(ctx context.Context, program Program, game env.Game, player int, input []byte) error {
	lines, err := program.Ask(ctx, input, game.Lines(player))
	if err != nil {
		return err
	}
	return game.Answer(player, lines)
}

// outsider is an outside program's account with this start of the run. Half
// of Settings.OutsideShare goes to evaluations, and half to training games.
type outsider struct {
	text  string
	start func() Program

	spent  time.Duration // on evaluations
	needed time.Duration // the least that an evaluation of it is worth starting with
	steps  int64         // learned from
	faults int
}

// firstAllowance lets even the shortest run evaluate against a quick program. Tests shorten it.
var firstAllowance = 2 * time.Second

const faultsShown = 3

func (t *trainer) outsider(text string) *outsider {
	if i := slices.IndexFunc(t.outsiders, func(o *outsider) bool { return o.text == text }); i >= 0 {
		return t.outsiders[i]
	}
	return nil
}

// allowance is how long the program may now be played in an evaluation.
func (t *trainer) allowance(o *outsider) time.Duration {
	share := t.Settings.OutsideShare / 2 / float64(len(t.outsiders))
	return firstAllowance + time.Duration(share*float64(time.Since(t.start))) - o.spent
}

// fault counts a game that the program spoilt, and explains the first few.
func (t *trainer) fault(o *outsider, err error) {
	t.meter.faults++
	if o.faults++; o.faults <= faultsShown {
		t.logf("warning: a game against %s is set aside, for a fault: %s", o.text, err)
	}
}

// reportOutsiders says what came of each program, out of so many steps in all.
func (t *trainer) reportOutsiders(steps int64) {
	for _, o := range t.outsiders {
		if slices.Contains(t.Settings.Opponents, o.text) {
			t.logf("%s: %d of this start's %d steps were against it; faults: %d", o.text, o.steps, steps, o.faults)
		} else if o.faults > 0 {
			t.logf("%s: faults: %d", o.text, o.faults)
		}
	}
}
