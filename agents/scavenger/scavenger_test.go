package scavenger

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/meanmax"
)

func TestItBeatsRandomFromEverySeatInEveryLeague(t *testing.T) {
	spec := meanmax.Spec()
	g := spec.NewGame()
	for round := range 12 {
		league, own := round/3, round%3
		if err := g.Reset(env.Setup{Seed: int64(round), League: league}); err != nil {
			t.Fatal(err)
		}
		var players [meanmax.Players]agents.Agent
		for i := range players {
			players[i] = random.New(spec.FeatureSets[0].NewControls(), random.Config{Seed: uint64(i)})
		}
		players[own] = New(Defaults())
		for ; !g.Done(); g.Step() {
			for i, agent := range players {
				agent.Decide(g.Seat(i))
			}
		}
		if g.Result(own) != 1 {
			t.Errorf("league %d, seat %d: the scores are %d, %d and %d", league, own, g.Score(0), g.Score(1), g.Score(2))
		}
	}
}

// A search's rollouts ask it to play every player on one player's State.
func TestItAnswersInASimulationAsItWouldFromThatSeat(t *testing.T) {
	spec, agent := meanmax.Spec(), New(Defaults())
	g, controls := spec.NewGame(), spec.FeatureSets[0].NewControls()
	if err := g.Reset(env.Setup{Seed: 1, League: 3}); err != nil {
		t.Fatal(err)
	}
	var dice env.Rand
	for ; !g.Done(); g.Step() {
		controls.Begin(g.Seat(1))
		sim := controls.Imagine(&dice)
		for player := range meanmax.Players {
			imagined := sim.Seat(player)
			agent.Decide(imagined)
			agent.Decide(g.Seat(player))
			if got, want := string(imagined.AppendAnswer(nil)), string(g.Seat(player).AppendAnswer(nil)); got != want {
				t.Fatalf("turn %d: player %d answers %q, want %q", g.Turn(), player, got, want)
			}
		}
	}
}
