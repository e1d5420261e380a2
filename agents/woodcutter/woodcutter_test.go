package woodcutter

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/trollfarm"
)

func TestItBeatsRandomFromEitherSeatInEveryLeague(t *testing.T) {
	const games = 20
	spec := trollfarm.Spec()
	game, greedy := spec.NewGame(), New(Defaults())
	for league := trollfarm.Gathering; league <= trollfarm.FullGame; league++ {
		wins := 0
		for seed := range games {
			if err := game.Reset(env.Setup{Seed: int64(seed), League: league}); err != nil {
				t.Fatal(err)
			}
			var players [2]agents.Agent
			players[seed%2], players[1-seed%2] = greedy, random.New(spec.FeatureSets[0].NewControls(), random.Defaults())
			for ; !game.Done(); game.Step() {
				players[0].Decide(game.Seat(0))
				players[1].Decide(game.Seat(1))
			}
			wins += max(game.Result(seed%2), 0)
		}
		if wins < games-2 {
			t.Errorf("in league %d it wins %d of %d games", league, wins, games)
		}
	}
}
