package rollout_test

import (
	"math"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// brain is a network with its feature set.
type brain struct {
	set env.FeatureSet
	net *nn.Network
}

func (b brain) search(config rollout.Config) agents.Agent {
	return rollout.New(b.set.NewControls(), b.net, config)
}
func (b brain) policy(config policy.Config) agents.Agent {
	return policy.New(b.set.NewControls(), b.net, config)
}

func builtin(tb testing.TB) brain { return builtinFor(tb, "caribbean/1") }

func builtinFor(tb testing.TB, name string) brain {
	model, err := models.Builtin(name)
	if err != nil {
		tb.Fatal(err)
	}
	return brainOf(tb, caribbean.Spec(), model)
}

func brainOf(tb testing.TB, spec env.Spec, model *models.Model) brain {
	set, err := model.Fit(spec)
	if err != nil {
		tb.Fatal(err)
	}
	net, err := model.Network()
	if err != nil {
		tb.Fatal(err)
	}
	return brain{set, net}
}

func fixed(iters int) rollout.Config {
	config := rollout.Defaults()
	config.Iters = iters
	return config
}

func newGame(tb testing.TB, seed int64, league int, options ...env.Option) env.Game {
	game := caribbean.Spec().NewGame()
	if err := game.Reset(env.Setup{Seed: seed, League: league, Options: options}); err != nil {
		tb.Fatal(err)
	}
	return game
}

// play finishes a game, and returns all that the first agent answered.
func play(game env.Game, first, second agents.Agent) string {
	var answers []byte
	for !game.Done() {
		first.Decide(game.Seat(0))
		second.Decide(game.Seat(1))
		answers = game.Seat(0).AppendAnswer(answers)
		game.Step()
	}
	return string(answers)
}

func TestFixedBudgetRepeatsWithOrWithoutTheCache(t *testing.T) {
	net := builtin(t)
	for league := range 4 {
		answers := func(config rollout.Config) string {
			return play(newGame(t, 5, league), net.search(config), net.policy(policy.Defaults()))
		}
		uncached, reseeded, timed := fixed(20), fixed(20), fixed(20)
		uncached.Cache, reseeded.Seed, timed.Ms = false, 1, 1e-9
		want := answers(fixed(20))
		if answers(uncached) != want || answers(timed) != want {
			t.Errorf("league %d: the cache or the clock changed the moves", league)
		}
		if league == env.DefaultLeague && answers(reseeded) == want {
			t.Error("the seed changed nothing")
		}
	}
}

func TestExpectingRepliesRepeatsWithOrWithoutTheCache(t *testing.T) {
	net := builtinFor(t, "caribbean/2")
	answers := func(expect float64, cache bool, ships int) string {
		config := fixed(60)
		config.Expect, config.Cache = expect, cache
		game := newGame(t, 5, env.DefaultLeague, env.Option{Name: caribbean.OptionShips, Value: ships})
		return play(game, net.search(config), net.policy(policy.Defaults()))
	}
	for ships := 1; ships <= 2; ships++ {
		if want := answers(0.5, true, ships); answers(0.5, false, ships) != want || answers(0, true, ships) == want {
			t.Errorf("%d ships: the cache changed the moves, or expect did not", ships)
		}
	}
}

func TestMovesShortensOnlyTheRolloutsOfLargeFleets(t *testing.T) {
	net := builtin(t)
	// The fleets are still whole after so few turns.
	opening := func(ships, depth, moves int) (answers string) {
		config := fixed(100)
		config.Depth, config.Moves = depth, moves
		agent := net.search(config)
		game := newGame(t, 5, env.DefaultLeague, env.Option{Name: caribbean.OptionShips, Value: ships})
		for ; game.Turn() < 12; game.Step() {
			agent.Decide(game.Seat(0))
			answers += string(game.Seat(0).AppendAnswer(nil))
		}
		return answers
	}
	for ships, depth := range map[int]int{1: 4, 2: 3, 3: 2} {
		if got := opening(ships, 4, 7); got != opening(ships, depth, 0) || got == opening(ships, 1, 0) {
			t.Errorf("%d ships: 7 moves are not %d turns", ships, depth)
		}
	}
}

func TestOneRolloutPlaysThePolicy(t *testing.T) {
	net := builtin(t)
	for seed := range int64(6) {
		answers := func(agent agents.Agent) string {
			return play(newGame(t, seed, env.DefaultLeague), agent, net.policy(policy.Config{Sample: true}))
		}
		if answers(net.search(fixed(1))) != answers(net.policy(policy.Defaults())) {
			t.Errorf("seed %d: with nothing to compare, search left the policy", seed)
		}
	}
}

func TestSearchBeatsItsOwnPolicy(t *testing.T) {
	const games = 30
	net, lead := builtin(t), 0
	for seed := range int64(games) {
		game := newGame(t, seed, env.DefaultLeague)
		play(game, net.search(fixed(60)), net.policy(policy.Defaults()))
		lead += game.Result(0)
	}
	if lead < games/3 {
		t.Errorf("search won only %d more games than it lost, of %d", lead, games)
	}
}

func TestEveryKindOfSearchDodgesABall(t *testing.T) {
	spec := caribbean.Spec()
	untrained, unaided := brainOf(t, spec, models.New(spec, spec.FeatureSets[0], 32, 8, 1)), fixed(400)
	copy(unaided.Weights[:], spec.Terms)
	random, unpaired := fixed(400), fixed(400)
	random.Rollout, unpaired.Paired = "random", false
	for name, agent := range map[string]agents.Agent{
		"default":    builtin(t).search(fixed(400)),
		"random":     builtin(t).search(random),
		"unpaired":   builtin(t).search(unpaired),
		"untrained":  untrained.search(fixed(400)),
		"no network": brain{set: untrained.set}.search(unaided),
	} {
		// Slowing leaves the bow under the ball, and speeding up the stern; any other order the centre.
		seat := spec.NewSeat(env.DefaultLeague).(*caribbean.Seat)
		seat.State.League = env.DefaultLeague
		seat.State.Ships[0] = caribbean.Ship{Centre: hex.At(5, 10), Speed: 1, Rum: 45, Afloat: true}
		seat.State.Ships[caribbean.FleetSize] = caribbean.Ship{Centre: hex.At(21, 2), Rum: 10, Afloat: true}
		seat.State.AddBall(caribbean.Ball{Cell: hex.At(6, 10), Turns: 1, Slot: caribbean.FleetSize})
		agent.Decide(seat)
		if action := seat.Orders[0].Action; action != caribbean.Faster && action != caribbean.Slower {
			t.Errorf("%s: %v sinks the ship", name, action)
		}
	}
}

func TestTurnAllocatesNothing(t *testing.T) {
	seat, agent := newGame(t, 1, env.DefaultLeague).Seat(0), builtin(t).search(fixed(50))
	if n := testing.AllocsPerRun(10, func() { agent.Decide(seat) }); n != 0 {
		t.Errorf("a turn allocates %v times", n)
	}
}

// BenchmarkTurn plays whole games against the policy, and reports how many rollouts fit in a full turn.
func BenchmarkTurn(b *testing.B)  { benchmarkTurns(b, builtin(b)) }
func BenchmarkTurn2(b *testing.B) { benchmarkTurns(b, builtinFor(b, "caribbean/2")) }

func benchmarkTurns(b *testing.B, net brain) {
	const iters = 2000
	for _, group := range caribbean.Spec().Groups(env.DefaultLeague) {
		b.Run(group.Name, func(b *testing.B) {
			agent, opponent := net.search(fixed(iters)), net.policy(policy.Defaults())
			game := newGame(b, 0, env.DefaultLeague, group.Options...)
			for seed := int64(1); b.Loop(); game.Step() {
				if game.Done() {
					game, seed = newGame(b, seed, env.DefaultLeague, group.Options...), seed+1
				}
				agent.Decide(game.Seat(0))
				opponent.Decide(game.Seat(1))
			}
			b.ReportMetric(float64(b.N)*iters*agents.FullTime/(b.Elapsed().Seconds()*1000), "rollouts/turn")
		})
	}
}

func TestExplanationCountsEveryRolloutAndLeadsWithTheAnswer(t *testing.T) {
	const iters = 200
	seat := newGame(t, 1, env.DefaultLeague, env.Option{Name: caribbean.OptionShips, Value: 1}).Seat(0)
	agent := builtin(t).search(fixed(iters))
	agent.Decide(seat)
	answer := string(seat.AppendAnswer(nil))
	weighed, _ := agents.Explain(agent)
	tries, prior := 0, 0.0
	for _, c := range weighed.Candidates {
		tries, prior = tries+c.Tries, prior+c.Prior
		controls := builtin(t).set.NewControls()
		controls.Begin(seat)
		controls.Next()
		controls.Choose(c.Action)
		if c.Chosen && (string(seat.AppendAnswer(nil)) != answer || c.Merit != 0) {
			t.Errorf("it answered %q, and chose %+v", answer, c)
		}
	}
	if tries != iters || math.Abs(prior-1) > 1e-6 {
		t.Errorf("%d tries, and priors that sum to %v", tries, prior)
	}
}

// Far from the enemy, most actions change little, so the few that matter should get more of the rollouts.
func TestErrorsMovesRolloutsToTheActionsWhoseResultsVary(t *testing.T) {
	fewestTries := func(errors float64) int {
		config := fixed(2000)
		config.Errors, config.Explore, config.Challengers = errors, 0.3, 1
		agent := builtin(t).search(config)
		agent.Decide(newGame(t, 1, env.DefaultLeague).Seat(0))
		weighed, _ := agents.Explain(agent)
		fewest := config.Iters
		for _, c := range weighed.Candidates {
			fewest = min(fewest, c.Tries)
		}
		return fewest
	}
	if plain, adaptive := fewestTries(0), fewestTries(1); adaptive < 1 || adaptive >= plain {
		t.Errorf("the least tried action has %d rollouts with errors, and %d without", adaptive, plain)
	}
}
