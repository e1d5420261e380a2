package envtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
)

// checkPosition plays the same moves to the end in a Position and in a plain simulation.
func checkPosition(t *trial) error {
	return t.playMovers(func(g *table, player int) error {
		if !t.sampled() {
			return nil
		}
		dice := g.dice
		imagine := func() env.Simulation {
			controls, _ := g.borrow(player)
			return controls.Imagine(new(env.Rand))
		}
		fast, plain, keyed := imagine(), imagine(), map[uint64]string{}
		position := fast.Position()
		if position == nil {
			return nil
		}
		var played []int
		for !plain.Done() {
			mover := position.Mover()
			if mover < 0 || mover >= t.spec.Players || plain.Side(mover) == nil {
				return fmt.Errorf("after the actions %v, the Position's Mover is %d, who does not move", played, mover)
			}
			taken := t.decide(plain.Side(mover), &dice)
			if len(taken) != 1 {
				return fmt.Errorf("a turn has %d decisions, and an Encoder with a Position must have one", len(taken))
			}
			if err := comparePosition(position, fast.Side(mover), taken[0], keyed); err != nil {
				return fmt.Errorf("after the actions %v, %w", played, err)
			}
			plain.Step()
			if plain.Done() && len(taken[0].obs.Actions) == 1 {
				if got, want := playout(imagine().Position(), played), int(plain.Outcome(0)); got != want {
					return fmt.Errorf("after the actions %v the only move gives %d, but Playout gives %d", played, want, got)
				}
			}
			position.Play(taken[0].action)
			played = append(played, taken[0].action)
			t.work++
		}
		if result, known := position.Verdict(); !known || result != int(plain.Outcome(0)) {
			return fmt.Errorf("the actions %v end the game with player 0's result %v, but Verdict gives %d, %t",
				played, plain.Outcome(0), result, known)
		}
		return nil
	})
}

func playout(position env.Position, after []int) int {
	for _, action := range after {
		position.Play(action)
	}
	return position.Playout(new(env.Rand))
}

// comparePosition holds a Position to the decision that the plain rules give.
func comparePosition(position env.Position, side env.Side, want decision, keyed map[uint64]string) error {
	if side == nil {
		return errors.New("Play has ended the game, and Step has not")
	}
	got := decision{key: want.key, set: want.set}
	side.Observe(&got.obs)
	seen := describe([]decision{want})
	if err := same("Play and Step lead to different observations", describe([]decision{got}), seen); err != nil {
		return err
	}
	if parted, ok := position.(env.Parted); ok {
		if err := compareParts(parted, got.obs.Features); err != nil {
			return err
		}
	}
	moves := position.AppendMoves(nil)
	if len(moves) == 0 || slices.ContainsFunc(moves, func(move int32) bool { return want.obs.Index(int(move)) < 0 }) {
		return fmt.Errorf("AppendMoves gives %v, want some of the legal %v", moves, want.obs.Actions)
	}
	legal := fmt.Sprint(position.Mover(), want.obs.Actions)
	if other, taken := keyed[position.Key()]; taken && other != legal {
		return errors.New("two positions with different moves have the same Key")
	}
	keyed[position.Key()] = legal
	return nil
}

func compareParts(position env.Parted, observed []uint16) error {
	var features []uint16
	for _, part := range position.AppendParts(nil) {
		if part == 0 {
			return errors.New("AppendParts gives a part that is 0")
		}
		features = position.AppendFeatures(features, part)
	}
	slices.Sort(features)
	if want := slices.Sorted(slices.Values(observed)); !slices.Equal(features, want) {
		return fmt.Errorf("the parts have the features %v, and Observe gives %v", features, want)
	}
	return nil
}
