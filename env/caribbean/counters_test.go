package caribbean

import (
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
)

func TestCountersCountOnlyOrdersThatAreCarriedOut(t *testing.T) {
	spec := Spec()
	for player := range 2 {
		game := spec.NewGame()
		if err := game.Reset(env.Setup{Seed: 1, League: 3, Options: []env.Option{{Name: OptionShips, Value: 2}}}); err != nil {
			t.Fatal(err)
		}
		// On the second turn the cannon is still hot. The counters are shots, mines, full speed and rest.
		for turn, want := range [][]int{{1, 0, 0, 2}, {0, 0, 0, 1}, {1, 0, 1, 1}} {
			seat := game.Seat(player)
			view := View(seat)
			Answer(seat, [FleetSize]Order{{Action: Fire, Target: view.Ships[0].Bow()}, {Action: Faster}})
			var got []int
			for _, counter := range spec.Counters {
				got = append(got, counter.Count(seat))
			}
			if !slices.Equal(got, want) {
				t.Errorf("player %d, turn %d: got %v, want %v", player, turn+1, got, want)
			}
			game.Step()
		}
	}
}
