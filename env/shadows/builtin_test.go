package shadows_test

import (
	"testing"

	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/models"
)

func TestTheBuiltInPolicyHasLearnedToHalve(t *testing.T) {
	const games = 5000
	model, err := models.Builtin("shadows")
	if err != nil {
		t.Fatal(err)
	}
	spec := shadows.Spec()
	set, err := model.Fit(spec)
	if err != nil {
		t.Fatal(err)
	}
	net, err := model.Network()
	if err != nil {
		t.Fatal(err)
	}
	lost := 0
	for seed := range int64(games) {
		game := spec.NewGame()
		if err := game.Reset(env.Setup{Seed: seed}); err != nil {
			t.Fatal(err)
		}
		for agent := policy.New(set.NewControls(), net, policy.Defaults()); !game.Done(); game.Step() {
			agent.Decide(game.Seat(0))
		}
		if game.Result(0) != 1 {
			lost++
		}
	}
	if lost > games/1000 {
		t.Errorf("lost %d of %d games", lost, games)
	}
}
