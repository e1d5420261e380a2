package greedy

import (
	"testing"

	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/cli/internal/scaffold/starter/rules"
	"github.com/broadside/broadside/env"
)

func TestItBeatsRandomFromEitherSeat(t *testing.T) {
	const games = 100
	spec, wins := rules.Spec(), 0
	for seed := range games {
		game, mine := spec.NewGame(), seed%2
		if err := game.Reset(env.Setup{Seed: int64(seed), League: env.DefaultLeague}); err != nil {
			t.Fatal(err)
		}
		greedy, other := New(Config{Enough: 3}), random.New(spec.FeatureSets[0].NewControls(), random.Defaults())
		for ; !game.Done(); game.Step() {
			greedy.Decide(game.Seat(mine))
			other.Decide(game.Seat(1 - mine))
		}
		wins += max(game.Result(mine), 0)
	}
	if wins < 0.95*games {
		t.Errorf("it won %d of %d games", wins, games)
	}
}
