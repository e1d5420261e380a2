package envtest

import (
	"errors"
	"fmt"

	"github.com/broadside/broadside/env"
)

func checkSimulation(t *trial) error {
	return t.playMovers(func(player int) error {
		before, seat, dice := t.describe(t.game), t.seat(t.game, player), t.rng
		start := describeSide(seat.Imagine(&t.rng).Side(0))
		if err := same("a simulation's player 0 is not the seat as it is now", start, describeSide(seat)); err != nil {
			return err
		}
		var futures [2]string
		for i := range futures {
			t.rng = dice
			sim := seat.Imagine(&t.rng)
			if err := t.checkFuture(sim); err != nil {
				return fmt.Errorf("in a simulation: %w", err)
			}
			for player := range t.spec.Players {
				futures[i] += describeSide(sim.Side(player))
			}
		}
		if err := same("the same dice give another future", futures[1], futures[0]); err != nil {
			return err
		}
		return same("a simulation changes the game", t.describe(t.game), before)
	})
}

// checkFuture plays a simulation as far as a search would: a few turns, or to
// the end of a turn-based game, as the tree's playouts do.
func (t *trial) checkFuture(sim env.Simulation) error {
	const rollout = 6
	if t.spec.TurnBased && sim.Done() {
		return errors.New("it is over before it starts")
	}
	for turn := 0; turn < rollout || t.spec.TurnBased && t.turn%8 == 0; turn++ {
		if turn == longestGame {
			return fmt.Errorf("it is not over after %d turns", turn)
		}
		movers := 0
		for player := range env.MaxPlayers {
			side := sim.Side(player)
			if (side != nil) != (player < t.spec.Players) {
				return fmt.Errorf("Side(%d) is %v in a game for %d", player, side, t.spec.Players)
			}
			if side == nil {
				continue
			}
			if err := t.checkSide(side); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
			if env.Moves(side) {
				movers++
			}
		}
		if err := t.checkMovers(movers); err != nil {
			return err
		}
		t.simulate(sim)
		if err := t.checkTerms(sim.Measure); err != nil || sim.Done() {
			return err
		}
	}
	return nil
}
