package greedy

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
)

// lead is how many more of 40 games the first agent wins than it loses, from both seats.
func lead(t *testing.T, league int, first, second func(seed uint64) agents.Agent) (sum int) {
	for seed := range 40 {
		game, seat := uttt.Spec().NewGame(), seed%2
		if err := game.Reset(env.Setup{Seed: int64(seed), League: league}); err != nil {
			t.Fatal(err)
		}
		var players [2]agents.Agent
		players[seat], players[1-seat] = first(uint64(seed)), second(uint64(seed))
		for ; !game.Done(); game.Step() {
			players[game.Turn()%2].Decide(game.Seat(game.Turn() % 2))
		}
		sum += game.Result(seat)
	}
	return sum
}

func atDepth(depth int) func(uint64) agents.Agent {
	return func(seed uint64) agents.Agent { return New(Config{Depth: depth, Seed: seed}) }
}

func TestLookingFurtherWins(t *testing.T) {
	drunk := func(seed uint64) agents.Agent {
		return random.New(uttt.Spec().FeatureSets[0].NewControls(), random.Config{Seed: seed})
	}
	for _, league := range []int{1, env.DefaultLeague} {
		if got := lead(t, league, atDepth(Defaults().Depth), drunk); got < 20 {
			t.Errorf("in league %d it leads random by %d", league, got)
		}
	}
	if got := lead(t, env.DefaultLeague, atDepth(4), atDepth(1)); got < 20 {
		t.Errorf("depth 4 leads depth 1 by %d", got)
	}
}
