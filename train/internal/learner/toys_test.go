package learner

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// verdict says whether the answer on a seat is the best play, if one is known there.
type verdict func(seat env.Seat) (best, known bool)

func avoidsTheCrack(seat env.Seat) (best, known bool) {
	s := seat.(*env.SeatOf[toys.KnockoutState, toys.Tile])
	return s.Orders[0] != s.State.Cracked, true
}

func visitsItsColours(seat env.Seat) (best, known bool) {
	s := seat.(*env.SeatOf[toys.SwarmState, toys.Visit])
	bees := s.State.Hives[s.Player].Bees
	best = len(s.Orders) == len(bees)
	for i := 0; best && i < len(bees); i++ {
		best = s.Orders[i] == toys.Visit{Bee: bees[i].ID, Flower: bees[i].Colour}
	}
	return best, true
}

func buysAllThatIsCheap(seat env.Seat) (best, known bool) {
	s, missed := seat.(*env.SeatOf[toys.MarketState, toys.Purchase]), 0
	for good := range toys.Goods {
		missed += max(s.State.Gain(good), 0) * toys.MostBought
	}
	for _, purchase := range s.Orders {
		missed -= s.State.Gain(purchase.Good) * purchase.Amount
	}
	return missed == 0, true
}

func cancelsTheWind(seat env.Seat) (best, known bool) {
	s := seat.(*env.SeatOf[toys.DartsState, toys.Aim])
	wanted := -s.State.Wind
	return s.Orders[0].Gap(wanted) <= s.State.Nearest(wanted).Gap(wanted)+2, true
}

func rollsUntilItWins(seat env.Seat) (best, known bool) {
	s := seat.(*env.SeatOf[toys.PigState, toys.PigMove])
	wins := s.State.Banked[s.Player]+s.State.Pot >= toys.PigGoal
	return wins == (s.Orders[0] == toys.Hold), wins || s.State.Pot < 5
}

func keepsTheMove(seat env.Seat) (best, known bool) {
	s := seat.(*env.SeatOf[toys.StonesState, toys.Take])
	return s.Orders[0]%3 == 0 || int(s.Orders[0]) == s.State.Pile, true
}

// shareOfBest is how often the quantised network makes the best play, in games against itself.
func shareOfBest(config selfplay.Config, m *models.Model, judge verdict) float64 {
	net, game := must(m.Network()), config.Spec.NewGame()
	var right, all float64
	for seed := int64(0); all < 300; seed++ {
		if err := game.Reset(env.Setup{Seed: seed, League: config.League}); err != nil {
			panic(err)
		}
		var players []agents.Agent
		for range config.Spec.Players {
			players = append(players, policy.New(config.Set.NewControls(), net, policy.Config{}))
		}
		for ; !game.Done(); game.Step() {
			for player, agent := range players {
				if !game.Seat(player).Moves() {
					continue
				}
				agent.Decide(game.Seat(player))
				best, known := judge(game.Seat(player))
				if known {
					all++
				}
				if known && best {
					right++
				}
			}
		}
	}
	return right / all
}

func TestEachToyLearnsItsBestPlay(t *testing.T) {
	for _, c := range []struct {
		spec        env.Spec
		set, method string
		rounds      int
		discount    float32
		judge       verdict
	}{
		{toys.Knockout(), "", "ppo", 10, 0.95, avoidsTheCrack},
		// A bee sees neither the turn nor the others, so later rewards would only be noise to it.
		{toys.Swarm(), "", "ppo", 100, 0.1, visitsItsColours},
		{toys.Swarm(), toys.SwarmEach, "ppo", 100, 0.1, visitsItsColours},
		{toys.Market(), "", "ppo", 30, 0.95, buysAllThatIsCheap},
		{toys.Darts(), "", "ppo", 50, 0.5, cancelsTheWind},
		{toys.Pig(), "", "ppo", 40, 0.95, rollsUntilItWins},
		{toys.Stones(), "", "ppo", 15, 0.95, keepsTheMove},
		{toys.Stones(), "", "search", 8, 1, keepsTheMove},
	} {
		set := must(c.spec.FeatureSet(c.set))
		t.Run(set.Name+" by "+c.method, func(t *testing.T) {
			m := models.New(c.spec, set, 32, 16, 1)
			config := selfplay.Config{
				Spec: c.spec, Set: set, League: c.spec.Leagues.First, Shape: m.Shape, Reward: m.Reward,
				Discount: c.discount, Lambda: 0.7, Steps: 1024,
			}
			before := shareOfBest(config, m, c.judge)
			games, state, b := selfplay.NewState(4, 1), NewState(m.Weights, 1), new(selfplay.Batch)
			collect, passes := selfplay.NewActor(config, &games).Collect, 1
			if c.method == "search" {
				collect, passes = selfplay.NewSearcher(config, 16, &games).Collect, 3
			}
			hyper := Hyper{Objective: Objective{Clip: 0.2, Value: 0.5, Entropy: 0.03}, LearningRate: 0.005, Passes: passes}
			l := must(New(m.Shape, &state, 256, 1))
			l.Turn(selfplay.Symmetries(set))
			for range c.rounds {
				if err := collect(b, &selfplay.Policy{Weights: m.Weights}); err != nil {
					t.Fatal(err)
				}
				must(l.Learn([]*selfplay.Batch{b}, hyper))
			}
			after := shareOfBest(config, m, c.judge)
			if before > 0.9 || after < 0.95 {
				t.Errorf("the best play is made %.2f of the time before training, and %.2f after", before, after)
			}
		})
	}
}
