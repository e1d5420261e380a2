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

func newGame(tb testing.TB, seed int64, league int) *Game {
	g := new(Game)
	if err := g.Reset(env.Setup{
		Seed: seed, League: league, Options: []env.Option{{Name: OptionShips, Value: 1 + int(seed%3)}},
	}); err != nil {
		tb.Fatal(err)
	}
	return g
}

// eachBrawlTurn plays whole games whose ships keep heading for the middle, and shows visit each turn.
func eachBrawlTurn(tb testing.TB, games int, visit func(before State, g *Game)) {
	rng := env.Rand(2)
	for game := range games {
		for g := newGame(tb, int64(game), game%4); !g.Done(); {
			before := g.state
			for slot, order := range randomOrders(&before, &rng) {
				if ship := &before.Ships[slot]; ship.Afloat && rng.Intn(3) == 0 {
					order = Order{Action: ship.Steer(hex.Width/2, hex.Height/2)}
				}
				g.seats[slot/FleetSize].Orders[slot%FleetSize] = order
			}
			g.Step()
			visit(before, g)
		}
	}
}
