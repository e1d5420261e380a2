package caribbean_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
	"github.com/broadside/broadside/internal/games/gamestest"
	"github.com/broadside/broadside/models"
)

// TestNoAgentPeeks plays each agent in twin games that differ in every mine that it cannot see.
func TestNoAgentPeeks(t *testing.T) {
	table, err := gamestest.Table.Lookup("caribbean")
	if err != nil {
		t.Fatal(err)
	}
	model := models.New(table.Spec, 32, 16, 1)
	for _, name := range table.AgentNames() {
		t.Run(name, func(t *testing.T) {
			recipe, err := table.WithModel(name+",iters=12", model)
			if err != nil { // it has no budget to fix
				recipe, err = table.WithModel(name, model)
			}
			if err != nil {
				t.Fatal(err)
			}
			for player := range 2 {
				playTwins(t, player, [2]agents.Agent{recipe.New(), recipe.New()})
			}
		})
	}
}

func playTwins(t *testing.T, player int, agent [2]agents.Agent) {
	var game, twin caribbean.Game
	if err := game.Reset(env.Setup{
		Seed: 5, League: 3, Options: []env.Option{{Name: caribbean.OptionShips, Value: 2}},
	}); err != nil {
		t.Fatal(err)
	}
	twin = game
	seat, twinSeat := game.Seat(player).(*caribbean.Seat), twin.Seat(player).(*caribbean.Seat)
	enemy := random.New(random.Defaults())
	for !game.Done() && game.Turn() < 25 {
		agent[0].Decide(seat)
		agent[1].Decide(twinSeat)
		if !reflect.DeepEqual(observe(seat), observe(twinSeat)) || seat.State.Mines != twinSeat.State.Mines ||
			seat.Orders != twinSeat.Orders {
			t.Fatalf("turn %d: unseen mines change what player %d observes, or its orders %v to %v",
				game.Turn(), player, seat.Orders, twinSeat.Orders)
		}
		enemy.Decide(game.Seat(1 - player))
		twin.Seat(1 - player).(*caribbean.Seat).Orders = game.Seat(1 - player).(*caribbean.Seat).Orders
		before := game.State()
		game.Step()
		twin.SetMines(invertUnseen(before, game.State(), player))
		if twin.Step(); twin.State().Mines == game.State().Mines {
			t.Fatalf("turn %d: the twins do not differ", game.Turn())
		}
	}
}

func observe(seat env.Seat) (all [env.MaxUnits][2]env.Observation) {
	for unit := range all {
		if seat.Active(unit) {
			seat.Observe(unit, &all[unit][0])
			caribbean.Observe2(seat, unit, &all[unit][1])
		}
	}
	return all
}

// invertUnseen swaps mines and open water wherever the player will not see after the turn, and nothing can touch during it.
func invertUnseen(before, after caribbean.State, player int) hex.Set {
	var keep hex.Set
	for slot, ship := range before.Ships {
		if ship.Afloat {
			keep.AddDisc(ship.Centre, 4)
		}
		if ship := after.Ships[slot]; ship.Afloat && slot/caribbean.FleetSize == player {
			keep.AddDisc(ship.Centre, caribbean.SightRange)
		}
	}
	mines := before.Mines
	for i := range hex.Width * hex.Height {
		switch c := hex.At(i%hex.Width, i/hex.Width); {
		case keep.Has(c) || before.HasBarrel(c) ||
			slices.ContainsFunc(before.Balls(), func(b caribbean.Ball) bool { return b.Cell == c }):
		case mines.Has(c):
			mines.Remove(c)
		default:
			mines.Add(c)
		}
	}
	return mines
}
