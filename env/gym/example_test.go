package gym_test

import (
	"fmt"
	"log"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/env/hex"
)

// Both players at once, with planes and the full action set.
func Example() {
	config := gym.Defaults()
	config.Views, config.FullActions = gym.Planes, true
	e, err := gym.New(caribbean.Spec(), config)
	if err != nil {
		log.Fatal(err)
	}
	if err := e.Reset(7); err != nil {
		log.Fatal(err)
	}
	obs := e.Observe()
	fmt.Println("planes", obs.Planes.Shape(), "mask", obs.Mask.Shape())

	fire := 6 + 10*hex.Width + 11
	fmt.Println(e.Space().Actions[1], e.Space().Actions[fire])
	outcome, err := e.Step([]int{1, 1, 1, fire, 0, 0}) // three ships for each player
	fmt.Println(outcome.Rewards, outcome.Terminated, err)
	// Output:
	// planes (2, 20, 21, 23) mask (2, 3, 489)
	// faster fire-11-10
	// [0 0] false <nil>
}

// A finished game is replaced at once, and Last keeps its final observation.
func ExampleBatch() {
	config := gym.Defaults()
	config.TurnLimit = 10
	config.OpponentFor = func(int64) env.Agent { return thirsty{} }
	batch, err := gym.NewBatch(caribbean.Spec(), config, 64)
	if err != nil {
		log.Fatal(err)
	}
	actions := make([]int, batch.Observe().Active.Size()) // every ship waits
	for range 10 {
		outcomes, err := batch.Step(actions)
		if err != nil {
			log.Fatal(err)
		}
		if outcomes.Truncated[0] {
			fmt.Println("last: turn", batch.Last(0).Game().Turn(), batch.Last(0).Observe().Active.Shape())
			fmt.Println("next: turn", batch.Env(0).Game().Turn(), batch.Observe().Active.Shape())
		}
	}
	// Output:
	// last: turn 10 (1, 3)
	// next: turn 0 (64, 1, 3)
}

// A clone tries a move without playing it.
func ExampleEnv_Clone() {
	e, err := gym.New(caribbean.Spec(), gym.Defaults())
	if err != nil {
		log.Fatal(err)
	}
	trial := e.Clone()
	if _, err := trial.Step([]int{1, 1, 1, 0, 0, 0}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Game().Turn(), trial.Game().Turn())
	// Output: 0 1
}

// thirsty steers each ship to the nearest barrel.
type thirsty struct{}

func (thirsty) Decide(seat env.Seat) {
	var orders [caribbean.FleetSize]caribbean.Order
	state := caribbean.View(seat)
	for unit, ship := range state.Fleet(0) {
		nearest := 1000
		for _, barrel := range state.Barrels() {
			if d := hex.Distance(ship.Centre, barrel.Cell); ship.Afloat && d < nearest {
				nearest, orders[unit].Action = d, ship.Steer(barrel.Cell.XY())
			}
		}
	}
	caribbean.Answer(seat, orders)
}

// An agent of your own, against one that never moves, rewarded only for its own rum.
func Example_ownAgentAndReward() {
	config := gym.Defaults()
	config.League = 0
	config.Reward = func(before, after env.Game, player int) float32 {
		return float32(after.Score(player) - before.Score(player))
	}
	e, err := gym.New(caribbean.Spec(), config)
	if err != nil {
		log.Fatal(err)
	}
	var total float32
	for !e.Over() {
		thirsty{}.Decide(e.Game().Seat(0))
		outcome, err := e.Step(nil) // nil plays what is chosen on the seats
		if err != nil {
			log.Fatal(err)
		}
		total += outcome.Rewards[0]
	}
	fmt.Println("result", e.Game().Result(0), "rum", e.Game().Score(0), "return", total)
	// Output: result 1 rum 24 return -76
}
