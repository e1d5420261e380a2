package toys_test

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func TestPlay(t *testing.T) {
	for _, spec := range toys.All() {
		if err := spec.Validate(); err != nil {
			t.Fatal(err)
		}
		for _, set := range spec.FeatureSets {
			for seed := range int64(20) {
				game, dice, obs := spec.NewGame(), env.Rand(seed), env.Observation{}
				if err := game.Reset(env.Setup{Seed: seed, League: 3}); err != nil {
					t.Fatal(err)
				}
				all := []env.Controls{set.NewControls(), set.NewControls(), set.NewControls(), set.NewControls()}
				for ; !game.Done(); game.Step() {
					for player, c := range all[:spec.Players] {
						if game.Seat(player).Moves() {
							c.Begin(game.Seat(player))
							for _, due := c.Next(); due; _, due = c.Next() {
								c.Observe(&obs)
								c.Choose(obs.Draw(&dice))
							}
						}
					}
				}
			}
		}
	}
}
