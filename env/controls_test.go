package env_test

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func allGames() []env.Spec { return append(toys.All(), caribbean.Spec(), shadows.Spec(), uttt.Spec()) }

// imitate answers as nearly as it can like another seat, and reports whether every action was exact.
func imitate(controls env.Controls, answer env.Seat) (allExact bool) {
	var obs env.Observation
	allExact = true
	for _, due := controls.Next(); due; _, due = controls.Next() {
		controls.Observe(&obs)
		action, exact := controls.Nearest(&obs, answer)
		controls.Choose(action)
		allExact = allExact && exact
	}
	return allExact
}

func TestNearestFindsAnyAnswerThatTheEncoderCanGive(t *testing.T) {
	for _, spec := range allGames() {
		for seed := range int64(8) {
			for g := deal(t, spec, seed); !g.Done(); g.Step() {
				for player, controls := range g.controls {
					seat := g.Seat(player)
					if !seat.Moves() {
						continue
					}
					controls.Begin(seat)
					g.decide(controls)
					answer := seat.Clone()
					controls.Rewind()
					exact := imitate(controls, answer)
					if got, want := string(seat.AppendAnswer(nil)), string(answer.AppendAnswer(nil)); got != want || !exact {
						t.Fatalf("%s, seed %d, turn %d: got %q (exact: %t), want %q", spec.Name, seed, g.Turn(), got, exact, want)
					}
				}
			}
		}
	}
}

func TestNearestGoesByAnOrdersGap(t *testing.T) {
	type seat = env.SeatOf[toys.DartsState, toys.Aim]
	for seed := range int64(300) {
		g := deal(t, toys.Darts(), seed)
		own, answer, wanted := g.Seat(0).(*seat), g.Seat(1).(*seat), toys.Aim(seed%101-toys.Reach)
		answer.Add(wanted)
		g.controls[0].Begin(own)
		exact, want := imitate(g.controls[0], answer), own.State.Nearest(wanted)
		if own.Orders[0] != want || exact != (want == wanted) {
			t.Fatalf("for %d among %v it takes %v (exact: %t)", wanted, own.State.Aims, own.Orders, exact)
		}
	}
}

func TestASimulationKeepsOnlyItsOwnPlayersMemory(t *testing.T) {
	g := deal(t, toys.Swarm(), 1)
	g.step()
	g.controls[1].Begin(g.Seat(1))
	sim, own := g.controls[1].Imagine(&g.dice), g.controls[1].Player()
	_, ownDue := sim.Side(own).Next()
	_, otherDue := sim.Side(1 - own).Next()
	if ownDue || !otherDue {
		t.Errorf("a turn into the errands, a decision is due for the player: %t, and for the other: %t", ownDue, otherDue)
	}
}

// Collecting garbage would pause a submission.
func TestPlayingAndImaginingAllocateNothing(t *testing.T) {
	for _, spec := range allGames() {
		g, terms, answer := deal(t, spec, 1), make([]float32, env.MaxTerms), []byte(nil)
		player := 0
		for !g.Seat(player).Moves() {
			player++
		}
		controls := g.controls[player]
		allocations := testing.AllocsPerRun(3, func() {
			g.dice = 1
			controls.Begin(g.Seat(player))
			for sim := controls.Imagine(&g.dice); !sim.Done(); sim.Measure(0, terms) {
				for mover := range spec.Players {
					if side := sim.Side(mover); side != nil {
						g.decide(side)
					}
				}
				sim.Step()
			}
			g.decide(controls)
			answer = g.Seat(player).AppendAnswer(answer[:0])
			controls.Rewind()
		})
		if allocations > 0 {
			t.Errorf("%s: %v allocations", spec.Name, allocations)
		}
	}
}
