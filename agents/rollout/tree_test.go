package rollout_test

import (
	"testing"

	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models"
)

// solve returns the result of perfect play for the player to move, in a game whose players take turns.
func solve(game env.Game, controls env.Controls) int {
	mover := game.Turn() % 2
	if game.Done() {
		return game.Result(mover)
	}
	var obs env.Observation
	controls.Begin(game.Seat(mover))
	controls.Next()
	controls.Observe(&obs)
	best := -1
	for i := 0; i < len(obs.Actions) && best < 1; i++ {
		next := game.Clone()
		controls.Begin(next.Seat(mover))
		controls.Next()
		controls.Choose(int(obs.Actions[i]))
		next.Step()
		best = max(best, -solve(next, controls))
	}
	return best
}

// A blank network plays at random, so a search that does not improve on the later moves misses forced lines.
func TestTheTreeAvoidsBlundersAtTicTacToe(t *testing.T) {
	spec := uttt.Spec()
	blank := models.New(spec, spec.FeatureSets[0], 32, 8, 1)
	clear(blank.Weights)
	net := brainOf(t, spec, blank)
	var blunders [2]int
	for seed := range uint64(60) {
		game := spec.NewGame()
		if err := game.Reset(env.Setup{League: 1}); err != nil {
			t.Fatal(err)
		}
		for opener := random.New(net.set.NewControls(), random.Config{Seed: seed}); game.Turn() < 3; game.Step() {
			opener.Decide(game.Seat(game.Turn() % 2))
		}
		best := solve(game, net.set.NewControls())
		for tree := range blunders {
			config, next := fixed(3000), game.Clone()
			config.Depth, config.Blend, config.Explore, config.Greedy, config.Tree = 6, 0, 1, false, tree
			net.search(config).Decide(next.Seat(1))
			next.Step()
			blunders[tree] += min(best+solve(next, net.set.NewControls()), 1)
		}
	}
	if blunders[0] < 6 || blunders[1] > 2 {
		t.Errorf("the search blunders %d times without a tree, and %d with one", blunders[0], blunders[1])
	}
}

func TestTheTreeIsOnlyForTurnsWithFewDecisions(t *testing.T) {
	net := builtinFor(t, "caribbean/2")
	// The fleets are still whole after so few turns.
	opening := func(ships, tree int, cache bool) (answers string) {
		config := fixed(200)
		config.Tree, config.Cache = tree, cache
		agent, other := net.search(config), net.policy(policy.Defaults())
		game := newGame(t, 5, env.DefaultLeague, env.Option{Name: caribbean.OptionShips, Value: ships})
		for ; game.Turn() < 10; game.Step() {
			agent.Decide(game.Seat(0))
			other.Decide(game.Seat(1))
			answers += string(game.Seat(0).AppendAnswer(nil))
		}
		return answers
	}
	for ships := 1; ships <= 2; ships++ {
		plain, grown := opening(ships, 0, true), opening(ships, 2*ships, true)
		if opening(ships, 2*ships-1, true) != plain || grown == plain {
			t.Errorf("%d ships: the tree does not start at %d decisions", ships, 2*ships)
		}
		if opening(ships, 2*ships, false) != grown {
			t.Errorf("%d ships: the cache changed the moves", ships)
		}
	}
}
