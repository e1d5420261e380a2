package trollfarm

import (
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
)

type taken struct {
	turn, key, action int
	actions           []int32
}

// record plays random errands, and returns player 0's seats and decisions.
func record(t *testing.T, seed int64) (turns []env.Seat, decisions []taken) {
	game := newTable(t, seed)
	for !game.Done() {
		for player, controls := range game.controls {
			controls.Begin(game.Seat(player))
			for key, due := controls.Next(); due; key, due = controls.Next() {
				controls.Observe(&game.obs)
				action := game.obs.Draw(&game.dice)
				controls.Choose(action)
				if player == 0 {
					decisions = append(decisions, taken{len(turns), key, action, slices.Clone(game.obs.Actions)})
				}
			}
		}
		turns = append(turns, game.Seat(0).Clone())
		game.Step()
	}
	return turns, decisions
}

func TestIntentRecoversTheChoicesThatBoreFruit(t *testing.T) {
	walks, parts := 0, 0
	for seed := range int64(40) {
		turns, decisions := record(t, seed)
		for i, d := range decisions {
			end := len(turns) // of the choice
			if next := slices.IndexFunc(decisions[i+1:], func(later taken) bool { return later.key == d.key }); next >= 0 {
				end = decisions[i+1+next].turn
			}
			fruit := slices.IndexFunc(turns[d.turn:end], func(seat env.Seat) bool {
				return slices.ContainsFunc(seat.(*Seat).Orders, func(o Order) bool {
					return o.Verb == Train && d.key > keySaving || o.Verb != Train && o.Verb != Move && o.Troll == d.key
				})
			})
			if _, gets := nextTroll(turns[d.turn:]); fruit < 0 || d.key > keySaving && !gets {
				continue
			}
			if action, known := intent(turns[d.turn:], d.key, d.actions); action != d.action || !known {
				t.Fatalf("seed %d, turn %d, key %d: the action was %d, and the intent is %d, %t", seed, d.turn, d.key, d.action, action, known)
			}
			walks, parts = walks+number(d.key < keySaving && fruit > 0), parts+number(d.key > keySaving)
		}
	}
	if walks < 100 || parts == 0 {
		t.Errorf("only %d errands and %d parts of designs were put to the test", walks, parts)
	}
}
