package caribbean

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// crowd packs ships, mines and barrels into a patch of the board, often at an edge.
func crowd(rng *env.Rand, league int) State {
	const size = 7
	left, top := rng.Intn(3)*(hex.Width-size)/2, rng.Intn(3)*(hex.Height-size)/2
	anywhere := func() hex.Cell { return hex.At(left+rng.Intn(size), top+rng.Intn(size)) }
	s := State{League: int8(league)}
	for slot := range s.Ships {
		for !s.Ships[slot].Afloat {
			ship := Ship{
				Centre: anywhere(), Heading: hex.Heading(rng.Intn(6)), Speed: int8(rng.Intn(int(s.TopSpeed()) + 1)),
				Rum: int8(1 + rng.Intn(MaxRum)), Afloat: true,
			}
			if s.ShipAt(ship.Bow()) < 0 && s.ShipAt(ship.Centre) < 0 && s.ShipAt(ship.Stern()) < 0 {
				s.Ships[slot] = ship
			}
		}
	}
	for range 16 {
		switch c := anywhere(); {
		case s.ShipAt(c) >= 0 || s.Mines.Has(c) || s.HasBarrel(c):
		case league > 0 && rng.Intn(3) == 0:
			s.Mines.Add(c)
		default:
			s.AddBarrel(Barrel{c, int8(10 + rng.Intn(11))})
		}
	}
	return s
}

// randomOrders aims its shots near ships, and sometimes off the board or out of range.
func randomOrders(s *State, rng *env.Rand) (orders Orders) {
	for slot := range orders {
		if s.Ships[slot].Afloat {
			near := s.Ships[rng.Intn(Slots)].Centre + hex.Offset(rng.Intn(5)-2, rng.Intn(5)-2)
			orders[slot] = Order{Action(rng.Intn(int(Fire) + 1)), near}
		}
	}
	return orders
}

// eachCrowdedTurn plays crowded games in every league and shows visit each turn.
func eachCrowdedTurn(games int, visit func(before State, orders Orders, after State)) {
	rng := env.Rand(1)
	for game := range games {
		for s := crowd(&rng, game%4); !s.Done() && s.Turn < 25; {
			before, orders := s, randomOrders(&s, &rng)
			s.Step(&orders)
			visit(before, orders, s)
		}
	}
}

var spec = Spec()

// game is a referee with its insides at hand.
type game struct {
	env.Game
	match *Match
	state *State
	seats [2]*Seat
}

func start(tb testing.TB, setup env.Setup) *game {
	g := &game{Game: spec.NewGame()}
	if err := g.Reset(setup); err != nil {
		tb.Fatal(err)
	}
	g.match = g.State().(*Match)
	g.state, g.seats = &g.match.State, [2]*Seat{g.Seat(0).(*Seat), g.Seat(1).(*Seat)}
	return g
}

func newGame(tb testing.TB, seed int64, league int) *game {
	return start(tb, env.Setup{Seed: seed, League: league, Options: []env.Option{{Name: OptionShips, Value: 1 + int(seed%3)}}})
}

// play plays a turn.
func (g *game) play(orders Orders) {
	for player, seat := range g.seats {
		Answer(seat, [FleetSize]Order(orders[player*FleetSize:]))
	}
	g.Step()
}

// observe gives a slot's observation in a position.
func observe(encoder env.Encoder[Match, ShipOrder], s State, slot int) (obs env.Observation) {
	encoder.Observe(&Match{State: s}, planFor(slot), &obs)
	return obs
}

func planFor(slot int) *env.Plan[ShipOrder] {
	return &env.Plan[ShipOrder]{Player: slot / FleetSize, Key: slot % FleetSize}
}

// eachBrawlTurn plays whole games whose ships keep heading for the middle, and shows visit each turn.
func eachBrawlTurn(tb testing.TB, games int, visit func(before State, g *game)) {
	rng := env.Rand(2)
	for seed := range games {
		for g := newGame(tb, int64(seed), seed%4); !g.Done(); {
			before := *g.state
			orders := randomOrders(&before, &rng)
			for slot := range orders {
				if ship := &before.Ships[slot]; ship.Afloat && rng.Intn(3) == 0 {
					orders[slot] = Order{Action: ship.Steer(hex.Width/2, hex.Height/2)}
				}
			}
			g.play(orders)
			visit(before, g)
		}
	}
}
