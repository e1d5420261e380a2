package agents_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/beam"
	"github.com/broadside/broadside/agents/flee"
	"github.com/broadside/broadside/agents/heuristic"
	"github.com/broadside/broadside/agents/hoard"
	"github.com/broadside/broadside/agents/planner"
	"github.com/broadside/broadside/agents/rule"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/internal/testkit/allocs"
)

// captain makes one of the scripted Caribbean agents. Those that do not search ignore the budget.
type captain func(agents.Budget) agents.Agent

var captains = map[string]captain{
	"rule":    func(agents.Budget) agents.Agent { return rule.New(rule.Defaults()) },
	"flee":    func(agents.Budget) agents.Agent { return flee.New(flee.Defaults()) },
	"hoard":   func(agents.Budget) agents.Agent { return hoard.New(hoard.Defaults()) },
	"beam":    func(b agents.Budget) agents.Agent { return beam.New(beam.Config{Budget: b}) },
	"planner": func(b agents.Budget) agents.Agent { return planner.New(planner.Config{Budget: b, Depth: 3}) },
	"heuristic": func(b agents.Budget) agents.Agent {
		return heuristic.New(heuristic.Config{Budget: b, Weights: heuristic.Defaults().Weights})
	},
}

// drunk gives plain orders at random. Unlike the random agent it does not change with the network's actions.
type drunk struct{ rng env.Rand }

func (d *drunk) Decide(seat env.Seat) {
	var orders [caribbean.FleetSize]caribbean.Order
	for slot := range orders {
		orders[slot] = caribbean.Order{Action: caribbean.Action(d.rng.Intn(int(caribbean.Fire)))}
	}
	caribbean.Answer(seat, orders)
}

var caribbeanSpec = caribbean.Spec()

var smallBudget = agents.Budget{Iters: 4}

func caribbeanGame(tb testing.TB, seed, league int) env.Game {
	game := caribbeanSpec.NewGame()
	ships := env.Option{Name: caribbean.OptionShips, Value: 1 + seed%caribbean.FleetSize}
	if err := game.Reset(env.Setup{Seed: int64(seed), League: league, Options: []env.Option{ships}}); err != nil {
		tb.Fatal(err)
	}
	return game
}

// playOut returns the first agent's result. It shows watch that agent's seat after each decision.
func playOut(game env.Game, first, second agents.Agent, watch func(*caribbean.Seat)) int {
	for !game.Done() {
		first.Decide(game.Seat(0))
		second.Decide(game.Seat(1))
		watch(game.Seat(0).(*caribbean.Seat))
		game.Step()
	}
	return game.Result(0)
}

func TestCaptainsBeatADrunkInEveryLeagueWithOrdersThatWork(t *testing.T) {
	for name, newCaptain := range captains {
		for league := range 4 {
			check := func(seat *caribbean.Seat) {
				for _, order := range seat.Orders {
					s, slot := seat.State, int(order.Ship)
					if order.Action == caribbean.Fire && (!s.CanFire(slot) || !s.Ships[slot].InRange(order.Target)) ||
						order.Action == caribbean.Mine && !s.CanMine(slot) {
						t.Fatalf("%s in league %d: %+v cannot %+v", name, league, s.Ships[slot], order)
					}
				}
			}
			lead := 0
			for seed := range 12 {
				lead += playOut(caribbeanGame(t, seed, league), newCaptain(smallBudget), &drunk{env.Rand(seed)}, check)
			}
			if lead < 10 {
				t.Errorf("%s in league %d: %d more wins than losses in 12 games", name, league, lead)
			}
		}
	}
}

func TestSearchingCaptainsBeatRule(t *testing.T) {
	for name, iters := range map[string]int{"beam": 16, "planner": 3, "heuristic": 4} {
		lead := 0
		for seed := range 30 {
			lead += playOut(caribbeanGame(t, seed, 3), captains[name](agents.Budget{Iters: iters}),
				rule.New(rule.Defaults()), func(*caribbean.Seat) {})
		}
		if lead < 10 {
			t.Errorf("%s: %d more wins than losses in 30 games", name, lead)
		}
	}
}

func TestCaptainsPlayWithNextToNoTime(t *testing.T) {
	for name, newCaptain := range captains {
		moved := false
		playOut(caribbeanGame(t, 2, 3), newCaptain(agents.Budget{Ms: 0.001}), rule.New(rule.Defaults()),
			func(seat *caribbean.Seat) {
				moved = moved || seat.State.Ships[0].Speed > 0
			})
		if !moved {
			t.Errorf("%s never got under way", name)
		}
	}
}

func TestCaptainsAllocateNothingAfterTheFirstTurn(t *testing.T) {
	for name, newCaptain := range captains {
		if n := allocs.Count(func() func() {
			game, first, second := caribbeanGame(t, 2, 3), newCaptain(smallBudget), newCaptain(smallBudget)
			turns := 1 // in the run that warms up
			return func() {
				for ; turns > 0 && !game.Done(); turns-- {
					first.Decide(game.Seat(0))
					second.Decide(game.Seat(1))
					game.Step()
				}
				turns = caribbean.MaxTurns
			}
		}); n != 0 {
			t.Errorf("%s: %v allocations in a game", name, n)
		}
	}
}

func TestAFixedBudgetIgnoresTheClock(t *testing.T) {
	for name, newCaptain := range captains {
		answers := func(ms float64) (text []byte) {
			playOut(caribbeanGame(t, 2, 3), newCaptain(agents.Budget{Ms: ms, Iters: 4}), rule.New(rule.Defaults()),
				func(seat *caribbean.Seat) {
					text = seat.AppendAnswer(text)
				})
			return text
		}
		if !bytes.Equal(answers(0.001), answers(1000)) {
			t.Errorf("%s plays differently with more time", name)
		}
	}
}

func TestEachStyleShows(t *testing.T) {
	for _, style := range []struct {
		name, habit string
		shows       func(s *caribbean.State, slot int, order caribbean.Order) bool
	}{
		{
			"flee", "lays mines", func(_ *caribbean.State, _ int, order caribbean.Order) bool { return order.Action == caribbean.Mine },
		},
		{"flee", "sinks a poor ship", func(s *caribbean.State, slot int, order caribbean.Order) bool {
			ship := &s.Ships[slot]
			return order.Action == caribbean.Fire && ship.Rum < 40 && len(s.Barrels()) == 0 && order.Target == ship.Coast(4)
		}},
		{"hoard", "shells barrels", func(s *caribbean.State, _ int, order caribbean.Order) bool {
			return order.Action == caribbean.Fire && s.HasBarrel(order.Target)
		}},
	} {
		count := func(name string) (n int) {
			for seed := range 150 {
				playOut(caribbeanGame(t, seed, 3), captains[name](smallBudget), flee.New(flee.Defaults()),
					func(seat *caribbean.Seat) {
						for _, order := range seat.Orders {
							if style.shows(&seat.State.State, int(order.Ship), order.Order) {
								n++
							}
						}
					})
			}
			return n
		}
		if own, plain := count(style.name), count("rule"); own <= 2*plain {
			t.Errorf("%s %s %d times, and rule %d times", style.name, style.habit, own, plain)
		}
	}
}

// BenchmarkCaptain times whole games against rule, and reports the cost of a turn.
func BenchmarkCaptain(b *testing.B) {
	for _, c := range []struct {
		name  string
		iters int
	}{{"rule", 0}, {"flee", 0}, {"hoard", 0}, {"planner", 1}, {"planner", 2}, {"planner", 3}, {"beam", 16}, {"heuristic", 4}} {
		b.Run(fmt.Sprintf("%s,iters=%d", c.name, c.iters), func(b *testing.B) {
			turns := 0
			for seed := 0; b.Loop(); seed++ {
				playOut(caribbeanGame(b, seed, 3), captains[c.name](agents.Budget{Iters: c.iters}),
					rule.New(rule.Defaults()), func(*caribbean.Seat) { turns++ })
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(turns), "ns/turn")
		})
	}
}
