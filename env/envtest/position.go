package envtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
)

// mover is the first player who does not wait.
func (t *trial) mover(game env.Game) (player int) {
	for player < t.spec.Players-1 && waits(game, player) {
		player++
	}
	return player
}

// position starts the mover's simulation, or returns nil if that is no env.Position.
func (t *trial) position(game env.Game) env.Position {
	position, _ := t.seat(game, t.mover(game)).Imagine(&t.rng).(env.Position)
	return position
}

// checkPosition follows the game with a Position from many of its turns, as tree search does.
func checkPosition(t *trial) error {
	return t.play(func() error {
		if position := t.position(t.game); position != nil && t.spec.TurnBased && t.turn%4 < 2 {
			if err := t.follow(position, t.game.Clone()); err != nil {
				return fmt.Errorf("in a Position: %w", err)
			}
		}
		t.step(t.game)
		return nil
	})
}

// follow plays the same moves to the end, in a Position and in the game that it was imagined from.
func (t *trial) follow(position env.Position, game env.Game) error {
	own, keyed := t.mover(game), map[uint64]string{}
	for !game.Done() {
		mover := t.mover(game)
		if position.Done() || position.Mover() != mover^own {
			return fmt.Errorf("Done is %t and Mover is %d, want false and %d",
				position.Done(), position.Mover(), mover^own)
		}
		t.seat(game, mover).Observe(0, &t.obs)
		moves, legal := position.AppendMoves(nil), t.obs.AppendLegal(nil)
		if len(moves) == 0 || slices.ContainsFunc(moves, func(move uint16) bool { return !t.obs.Allows(int(move)) }) {
			return fmt.Errorf("AppendMoves gives %v, want some of the legal %v", moves, legal)
		}
		if other, seen := keyed[position.Key()]; seen && other != fmt.Sprint(mover, legal) {
			return errors.New("two positions with different moves have the same Key")
		}
		keyed[position.Key()] = fmt.Sprint(mover, legal)
		before, action := game.Clone(), int(legal[t.rng.Intn(len(legal))])
		t.seat(game, mover).Choose(0, action)
		game.Step()
		position.Play(action)
		if game.Done() && len(legal) == 1 {
			if result := t.position(before).Playout(&t.rng); result != game.Result(mover) {
				return fmt.Errorf("the last move gives the result %d, but Playout gives %d", game.Result(mover), result)
			}
		}
	}
	if result, known := position.Verdict(); !position.Done() || !known || result != game.Result(own) {
		return fmt.Errorf("at the end Done is %t and Verdict gives %d, %t, want true and player 0's result, %d",
			position.Done(), result, known, game.Result(own))
	}
	return nil
}

// checkSymmetries plays a game beside its image. That takes a start that is its
// own image, and a game with nothing hidden or random, as one with a Position is.
func checkSymmetries(t *trial) error {
	if t.spec.Symmetries == nil || !t.spec.TurnBased {
		return nil
	}
	for i, symmetry := range t.spec.Symmetries() {
		image := t.spec.NewGame()
		if err := cmp.Or(t.game.Reset(t.setup), image.Reset(t.setup)); err != nil {
			return err
		}
		if t.position(image) == nil || t.compareImage(image, symmetry) != nil {
			continue
		}
		err := t.play(func() error {
			if err := t.compareImage(image, symmetry); err != nil {
				return err
			}
			mover, action := t.mover(t.game), t.legal[t.rng.Intn(len(t.legal))]
			t.seat(t.game, mover).Choose(0, int(action))
			t.seat(image, mover).Choose(0, int(symmetry.Actions[action]))
			t.game.Step()
			image.Step()
			return nil
		})
		if err != nil {
			return fmt.Errorf("symmetry %d: %w", i, err)
		}
	}
	return nil
}

// compareImage leaves the game's legal actions in t.legal.
func (t *trial) compareImage(image env.Game, symmetry env.Symmetry) error {
	const complaint = "the turned moves do not lead to the turned observation"
	mover := t.mover(t.game)
	if image.Done() || t.mover(image) != mover {
		return errors.New(complaint)
	}
	t.seat(image, mover).Observe(0, &t.obs)
	got := fmt.Sprint(turned(t.obs.Features, nil), "\n", t.obs.AppendLegal(nil))
	t.seat(t.game, mover).Observe(0, &t.obs)
	t.legal = t.obs.AppendLegal(t.legal[:0])
	want := fmt.Sprint(turned(t.obs.Features, symmetry.Features), "\n", turned(t.legal, symmetry.Actions))
	return same(complaint, got, want)
}

// turned returns what the numbers become, in order. With no table they stay as they are.
func turned(numbers, table []uint16) []uint16 {
	numbers = slices.Clone(numbers)
	for i := 0; table != nil && i < len(numbers); i++ {
		numbers[i] = table[numbers[i]]
	}
	slices.Sort(numbers)
	return numbers
}
