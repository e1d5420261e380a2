// Package preflight tries a bot briefly before it is exported.
package preflight

import (
	"context"
	"fmt"
	"time"

	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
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
func (t *trial) play(ctx context.Context) (late *lateTurn, err error) {
	referee := t.game.Spec.NewGame()
	if err := referee.Reset(t.setup); err != nil {
		return nil, err
	}
	players := make([]env.Agent, t.game.Spec.Players)
	for player := range players {
		players[player] = random.New(t.game.Spec.FeatureSets[0].NewControls(), random.Defaults())
	}
	players[t.player] = t.recipe.New()
	limit, turn := t.game.Spec.FirstTurnLimit, 0
	for step := 0; turn < timedTurns && step < 10*timedTurns && !referee.Done() && ctx.Err() == nil; step++ {
		for player, agent := range players {
			seat := referee.Seat(player)
			if !seat.Moves() {
				continue
			}
			if player != t.player {
				agent.Decide(seat)
				continue
			}
			start := t.now()
			agent.Decide(seat)
			took := t.now() - start
			t.inTime[turn] = t.inTime[turn] || took <= limit
			if !t.inTime[turn] && late == nil {
				late = &lateTurn{took, limit}
			}
			limit = t.game.Spec.TurnLimit
			turn++
		}
		referee.Step()
	}
	return late, ctx.Err()
}
