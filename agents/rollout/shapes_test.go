package rollout_test

import (
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
)

// meanOutcome plays an agent from each seat in turn against random players. All answers go through the text.
func meanOutcome(t *testing.T, spec env.Spec, set env.FeatureSet, games int, newAgent func() agents.Agent) (mean float32) {
	game := spec.NewGame()
	for seed := range games {
		if err := game.Reset(env.Setup{Seed: int64(seed), League: spec.Leagues.First}); err != nil {
			t.Fatal(err)
		}
		own, players := seed/2%spec.Players, make([]agents.Agent, spec.Players)
		for player := range players {
			players[player] = random.New(set.NewControls(), random.Config{Seed: uint64(seed*4 + player)})
		}
		players[own] = newAgent()
		for ; !game.Done(); game.Step() {
			for player, agent := range players {
				if seat := game.Seat(player); seat.Moves() {
					agent.Decide(seat)
					if err := game.Answer(player, lines(seat)); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
		mean += game.Outcome(own) / float32(games)
	}
	return mean
}

func lines(seat env.Seat) []string {
	return strings.Split(strings.TrimSuffix(string(seat.AppendAnswer(nil)), "\n"), "\n")
}

func TestSearchBeatsRandomPlayInEveryShapeOfGame(t *testing.T) {
	for _, spec := range toys.All() {
		for _, set := range spec.FeatureSets {
			if set.Name == toys.Coarse { // on the small pile it has only one action
				continue
			}
			config := fixed(150)
			config.Depth, config.Expect, config.Greedy = 2, 0.3, false
			copy(config.Weights[:], spec.Terms)
			blank := models.New(spec, set, 32, 8, 1)
			clear(blank.Weights) // so that its values add no noise
			for name, b := range map[string]brain{
				"no network": {set: set}, "blank network": brainOf(t, spec, blank), "tree": brainOf(t, spec, blank),
			} {
				config.Tree = map[string]int{"tree": 8}[name]
				t.Run(set.Name+"/"+name, func(t *testing.T) {
					if got := meanOutcome(t, spec, set, 16, func() agents.Agent { return b.search(config) }); got < 0.4 {
						t.Errorf("its mean outcome is %.2f", got)
					}
				})
			}
		}
	}
}

// A search that rolled the same dice every time would, on most seeds, be sure that a 1 will not come.
func TestSearchWeighsChanceByItsOdds(t *testing.T) {
	spec := toys.Pig()
	for seed := range uint64(30) {
		config := fixed(400)
		config.Depth, config.Seed, config.Weights[0] = 2, seed, spec.Terms[0]
		seat := spec.NewSeat(env.DefaultLeague).(*env.SeatOf[toys.PigState, toys.PigMove])
		seat.State.Pot = 18
		brain{set: spec.FeatureSets[0]}.search(config).Decide(seat)
		if seat.Orders[0] != toys.Hold {
			t.Errorf("seed %d: it risks a pot of 18", seed)
		}
	}
}

func TestWithoutANetworkTheWeightsDecide(t *testing.T) {
	spec := toys.Market()
	for _, weight := range []float32{1, -1} {
		config := fixed(300)
		config.Depth, config.Weights[0] = 1, env.Term{Name: "profit", Weight: weight}
		got := meanOutcome(t, spec, spec.FeatureSets[0], 8, func() agents.Agent {
			return rollout.New(spec.FeatureSets[0].NewControls(), nil, config)
		})
		if got != weight {
			t.Errorf("with a weight of %v the mean outcome is %v", weight, got)
		}
	}
}

// stepCounter counts the turns that are simulated through it.
type stepCounter struct {
	env.Controls
	steps int
}

func (c *stepCounter) Imagine(dice *env.Rand) env.Simulation {
	return countedSimulation{c.Controls.Imagine(dice), c}
}

type countedSimulation struct {
	env.Simulation
	counter *stepCounter
}

func (s countedSimulation) Step() {
	s.counter.steps++
	s.Simulation.Step()
}

func TestALongRolloutStopsWhenTimeIsUp(t *testing.T) {
	spec := toys.Swarm()
	for budget, want := range map[agents.Budget]int{{Ms: 1e-9}: 4, {Iters: 1}: 7} {
		game, config := spec.NewGame(), rollout.Defaults()
		if err := game.Reset(env.Setup{League: env.DefaultLeague}); err != nil {
			t.Fatal(err)
		}
		config.Budget, config.Depth = budget, 7
		controls := &stepCounter{Controls: spec.FeatureSets[0].NewControls()}
		rollout.New(controls, nil, config).Decide(game.Seat(0))
		if err := game.Answer(0, lines(game.Seat(0))); err != nil || controls.steps != want {
			t.Errorf("with %+v it simulates %d turns, want %d; its answer gives %v", budget, controls.steps, want, err)
		}
	}
}
