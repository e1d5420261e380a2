// Package preflight tries a bot briefly before it is exported.
package preflight

import (
	"context"
	"fmt"
	"time"

	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
)

const (
	timedTurns = 10 // from the start of each game, when there is most to think about
	tries      = 3  // a turn is late only if it always is, since this machine may stall too
	growth     = 4  // of the work from one timing to the next
)

// CheckTime refuses a recipe that would be late in the arena. now is the clock.
//
// Nothing stops an agent with a fixed amount of work, so it is timed with more and more until it is late or has it all.
func CheckTime(ctx context.Context, game *games.Game, league int, recipe *games.Recipe, now func() time.Duration) error {
	var amounts []int
	for n := recipe.Iters(); n > 0; n /= growth {
		amounts = append(amounts, n)
	}
	groups := game.Spec.Groups(league)
	for i := len(amounts) - 1; i >= 0; i-- {
		for player, group := range []env.Group{groups[len(groups)-1], groups[0]} {
			trial := trial{
				game: game, recipe: recipe.WithIters(amounts[i]), player: player % game.Spec.Players, now: now,
				setup: env.Setup{Seed: 1, League: league, Options: group.Options},
			}
			late, err := trial.alwaysLate(ctx)
			if err != nil {
				return err
			}
			if late != nil {
				return fmt.Errorf("iters=%d would forfeit: with iters=%d a turn takes %v here, and its limit in %s is %v. "+
					"Leave iters out, and the bot watches the clock",
					recipe.Iters(), amounts[i], late.took.Round(100*time.Microsecond), game.Spec.Name, late.limit)
			}
		}
	}
	return game.CheckMs(recipe)
}

// trial is the start of a game against random moves. It goes the same way each time.
type trial struct {
	game   *games.Game
	recipe *games.Recipe
	setup  env.Setup
	player int
	now    func() time.Duration

	inTime [timedTurns]bool // whether each turn has been, in any try
}

type lateTurn struct{ took, limit time.Duration }

// alwaysLate returns a turn that was late in every try, or nil.
func (t *trial) alwaysLate(ctx context.Context) (late *lateTurn, err error) {
	for range tries {
		if late, err = t.play(ctx); late == nil {
			break
		}
	}
	return late, err
}

// play returns the first turn that has never been in time, or nil.
func (t *trial) play(ctx context.Context) (*lateTurn, error) {
	spec := t.game.Spec
	game, stop := context.WithCancel(ctx)
	defer stop()
	timed := &timedAgent{trial: t, agent: t.recipe.New(), stop: stop}
	table := arena.Table{Spec: spec, Setup: t.setup, Direct: true}
	newRandom := func() env.Agent { return random.New(spec.FeatureSets[0].NewControls(), random.Defaults()) }
	for range spec.Players {
		table.Players = append(table.Players, arena.Player{Agent: newRandom, Untimed: true})
	}
	table.Players[t.player].Agent = func() env.Agent { return timed }
	outcome, err := table.Play(game)
	if timed.turn == timedTurns {
		return timed.late, ctx.Err()
	}
	if err == nil && outcome.Faults[t.player] != "" {
		err = fmt.Errorf("%s forfeits on %s", t.recipe.Name, outcome.Faults[t.player])
	}
	return timed.late, err
}

// timedAgent times an agent in one try, and stops the game once it has seen enough.
type timedAgent struct {
	*trial
	agent env.Agent
	stop  func()
	turn  int
	late  *lateTurn
}

func (a *timedAgent) Decide(seat env.Seat) {
	start := a.now()
	a.agent.Decide(seat)
	took, limit := a.now()-start, arena.LimitsOf(a.game.Spec).Of(a.turn == 0)
	a.inTime[a.turn] = a.inTime[a.turn] || took <= limit
	if !a.inTime[a.turn] && a.late == nil {
		a.late = &lateTurn{took, limit}
	}
	a.turn++
	if a.turn == timedTurns {
		a.stop()
	}
}
