package train

import (
	"slices"
	"time"

	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/train/internal/evaluation"
)

// Bot is an outside bot in one seat of one game. Its Ask(ctx, input, lines, limit) gives it a turn's input and
// returns that many lines. Ask must give up when ctx ends or the limit has passed; an error sets the game
// aside as a fault. Its Close ends the bot, and returns its peak memory in bytes or 0.
type Bot = arena.Bot

// outsider is an outside program's account with this start of the run. Half
// of Settings.OutsideShare goes to evaluations, and half to training games.
type outsider struct {
	text  string
	start func() Bot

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

// affordablePrograms gives each program the time that it has earned, unless that is known to be too little for a pair.
func (t *trainer) affordablePrograms(closing bool) (programs []evaluation.Opponent) {
	for _, o := range t.outsiders {
		limit := t.allowance(o)
		if closing {
			limit = max(limit, closingGrace)
		} else if limit <= o.needed {
			continue
		}
		programs = append(programs, evaluation.Opponent{Name: o.text, Start: o.start, Limit: limit})
	}
	return programs
}

// chargePrograms enters an evaluation in their accounts.
func (t *trainer) chargePrograms(programs []evaluation.Opponent, v evaluation.Verdict) {
	for _, p := range programs {
		o, account := t.outsider(p.Name), v.Programs[p.Name]
		o.spent += account.Spent
		for _, err := range account.Faults {
			t.fault(o, err)
		}
		if v.Scores[p.Name].Games == 0 {
			o.needed = 2 * p.Limit
		}
	}
}

// fault counts a game that the program spoilt, and explains the first few.
func (t *trainer) fault(o *outsider, err error) {
	t.meter.faults++
	o.faults++
	if o.faults <= faultsShown {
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
