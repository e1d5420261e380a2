package caribbean

import (
	"bytes"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

func readInto(t *testing.T, seat *Seat, input []byte) {
	t.Helper()
	if err := seat.Read(env.NewScanner(bytes.NewReader(input))); err != nil {
		t.Fatal(err)
	}
}

func TestTheFirstInputShowsLeague0(t *testing.T) {
	for seed := range int64(2000) {
		league := int(seed % 4)
		seat := spec.NewSeat(env.AnyLeague).(*Seat)
		readInto(t, seat, newGame(t, seed, league).AppendInput(nil, int(seed/4%2)))
		if want := []int8{0, 3, 3, 3}[league]; seat.State.League != want {
			t.Fatalf("seed %d: league %d is taken for %d, want %d", seed, league, seat.State.League, want)
		}
	}
}

// Random orders bring collisions, which must not be taken for the speed limit.
func TestAnUntoldSeatKnowsAllThatAToldOneDoesOnceItHasTriedSpeed2(t *testing.T) {
	var seats [2]*Seat
	var tried [2]bool
	var settled [4]int
	rng := env.Rand(3)
	for game := range 200 {
		league := game % 4
		g := newGame(t, int64(game), league)
		for player := range seats {
			seats[player], tried[player] = spec.NewSeat(env.AnyLeague).(*Seat), league == 0
		}
		for !g.Done() {
			before := *g.state
			orders := randomOrders(&before, &rng)
			for player, seat := range seats {
				readInto(t, seat, g.AppendInput(nil, player))
				want := g.seats[player].State.State
				want.League = 3
				if tried[player] {
					want.League = []int8{0, 2, 2, 3}[league]
					settled[league]++
				}
				got := seat.State
				if got.League != want.League || got.Ships != want.Ships || got.Mines != want.Mines {
					t.Fatalf("game %d, turn %d: player %d believes league %d and %+v, want %d and %+v",
						game, g.Turn(), player, got.League, got.Ships, want.League, want.Ships)
				}
				Answer(seat, [FleetSize]Order(orders[player*FleetSize:]))
			}
			g.play(orders)
			for slot, order := range orders {
				if ship := g.state.Ships[slot]; order.Action == Faster && before.Ships[slot].Speed == 1 {
					tried[slot/FleetSize] = tried[slot/FleetSize] || ship.Afloat && ship.Speed > 0
				}
			}
		}
	}
	for league, turns := range settled {
		if turns < 1000 {
			t.Errorf("league %d was known on only %d turns", league, turns)
		}
	}
}

func TestTheTopSpeedIsFoundByTrying(t *testing.T) {
	turn := func(own, enemy string) []byte {
		return []byte("1 3 0 SHIP 5 5 0 " + own + " 90 1\n1 SHIP 5 15 0 " + enemy + " 90 0\n9 BARREL 1 1 10 0 0 0\n")
	}
	for _, c := range []struct {
		name   string
		told   int
		speeds string // of the two ships on each turn; the player always orders FASTER
		want   int8
	}{
		{"getting under way shows nothing", env.AnyLeague, "00 11", 3},
		{"the limit holds the ship", env.AnyLeague, "00 11 11", 2},
		{"a collision shows nothing", env.AnyLeague, "00 11 01", 3},
		{"speed 2 overrules an order that was not passed on", env.AnyLeague, "00 11 11 12", 3},
		{"a seat that was told keeps to it", 3, "00 11 11", 3},
	} {
		seat := spec.NewSeat(c.told).(*Seat)
		for _, speeds := range strings.Fields(c.speeds) {
			readInto(t, seat, turn(speeds[:1], speeds[1:]))
			Answer(seat, [FleetSize]Order{{Action: Faster}})
		}
		if seat.State.League != c.want {
			t.Errorf("%s: league %d, want %d", c.name, seat.State.League, c.want)
		}
	}
}

func TestNoChartIsLeftForALaterTurnToPlot(t *testing.T) {
	chartFor(2)
	for i := range charts {
		if int(charts[i].top) != i+1 {
			t.Errorf("the chart for top speed %d is not plotted", i+1)
		}
	}
}
