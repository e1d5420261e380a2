package games_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
	"github.com/broadside/broadside/models"
)

// TestNoAgentPeeks plays each agent in twin games that differ in every mine that it cannot see.
func TestNoAgentPeeks(t *testing.T) {
	table := gamestest.Game("caribbean")
	model := models.New(table.Spec, table.Spec.FeatureSets[0], 32, 16, 1)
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
				playTwins(t, table.Spec, player, [2]agents.Agent{recipe.New(), recipe.New()})
			}
		})
	}
}

func playTwins(t *testing.T, spec env.Spec, player int, agent [2]agents.Agent) {
	game := spec.NewGame()
	if err := game.Reset(env.Setup{
		Seed: 5, League: 3, Options: []env.Option{{Name: caribbean.OptionShips, Value: 2}},
	}); err != nil {
		t.Fatal(err)
	}
	twin := game.Clone()
	truth, twinTruth := game.State().(*caribbean.Match), twin.State().(*caribbean.Match)
	seat, twinSeat := game.Seat(player).(*caribbean.Seat), twin.Seat(player).(*caribbean.Seat)
	enemy := random.New(spec.FeatureSets[0].NewControls(), random.Defaults())
	for !game.Done() && game.Turn() < 25 {
		agent[0].Decide(seat)
		agent[1].Decide(twinSeat)
		if !reflect.DeepEqual(seat.State, twinSeat.State) || !slices.Equal(seat.Orders, twinSeat.Orders) {
			t.Fatalf("turn %d: unseen mines change what player %d knows, or its orders %v to %v",
				game.Turn(), player, seat.Orders, twinSeat.Orders)
		}
		enemy.Decide(game.Seat(1 - player))
		twin.Seat(1 - player).Follow(game.Seat(1 - player))
		before := truth.State
		game.Step()
		twinTruth.Mines = invertUnseen(before, truth.State, player)
		twin.Step()
		if twinTruth.Mines == truth.Mines {
			t.Fatalf("turn %d: the twins do not differ", game.Turn())
		}
	}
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
