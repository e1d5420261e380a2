package rollout_test

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/rule"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func newRule() agents.Agent { return rule.New(rule.Defaults()) }

func TestScriptedRolloutsBeatTheScript(t *testing.T) {
	const games = 20
	spec, config, lead := caribbean.Spec(), fixed(60), 0
	config.Script = rollout.Scripted(newRule)
	copy(config.Weights[:], spec.Terms)
	for seed := range int64(games) {
		game := newGame(t, seed, env.DefaultLeague)
		play(game, brain{set: spec.FeatureSets[0]}.search(config), newRule())
		lead += game.Result(0)
	}
	if lead < games/3 {
		t.Errorf("search won only %d more games than it lost, of %d", lead, games)
	}
}

// shopper buys two of every good, in a list of orders of several parts.
type shopper struct{}

func (shopper) Decide(seat env.Seat) {
	for good := range toys.Goods {
		seat.(*env.SeatOf[toys.MarketState, toys.Purchase]).Add(toys.Purchase{Good: toys.Goods - 1 - good, Amount: 2})
	}
}

func TestWithNothingToCompareTheSearchPlaysTheScript(t *testing.T) {
	spec, config := toys.Market(), fixed(1)
	config.Script = rollout.Scripted(func() agents.Agent { return shopper{} })
	answers := func(agent agents.Agent) string {
		game := spec.NewGame()
		if err := game.Reset(env.Setup{League: env.DefaultLeague}); err != nil {
			t.Fatal(err)
		}
		return play(game, agent, shopper{})
	}
	if got, want := answers(brain{set: spec.FeatureSets[0]}.search(config)), answers(shopper{}); got != want {
		t.Errorf("it answers %q, and the script %q", got, want)
	}
}
