package env_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// table is a game whose players choose at random.
type table struct {
	env.Game
	controls []env.Controls
	dice     env.Rand
	obs      env.Observation
}

func deal(t testing.TB, spec env.Spec, seed int64) *table {
	g := &table{Game: spec.NewGame(), dice: env.Rand(seed)}
	if err := g.Reset(env.Setup{Seed: seed, League: env.DefaultLeague}); err != nil {
		t.Fatal(err)
	}
	for range spec.Players {
		g.controls = append(g.controls, spec.FeatureSets[0].NewControls())
	}
	return g
}

func (g *table) decide(side env.Side) {
	for _, due := side.Next(); due; _, due = side.Next() {
		side.Observe(&g.obs)
		side.Choose(g.obs.Draw(&g.dice))
	}
}

func (g *table) step() {
	for player, controls := range g.controls {
		if g.Seat(player).Moves() {
			controls.Begin(g.Seat(player))
			g.decide(controls)
		}
	}
	g.Step()
}

func (g *table) finish() *table {
	for !g.Done() {
		g.step()
	}
	return g
}

func (g *table) clone() *table {
	clone := &table{Game: g.Clone(), dice: g.dice}
	for _, controls := range g.controls {
		clone.controls = append(clone.controls, controls.Clone())
	}
	return clone
}

// checkRanks holds a finished game to a worth for each player, of which more is better.
func checkRanks(t *testing.T, g *table, worth []int) {
	t.Helper()
	for player, own := range worth {
		var better, worse int
		for _, other := range worth {
			better, worse = better+min(max(other-own, 0), 1), worse+min(max(own-other, 0), 1)
		}
		result := -min(better, 1)
		if worse == len(worth)-1 {
			result = 1
		}
		outcome := float32(worse-better) / float32(len(worth)-1)
		if g.Rank(player) != better || g.Result(player) != result || g.Outcome(player) != outcome {
			t.Fatalf("among %v, player %d has the rank %d, the result %d and the outcome %v",
				worth, player, g.Rank(player), g.Result(player), g.Outcome(player))
		}
	}
}

func TestRanksFollowScoresOnceTheGameIsOver(t *testing.T) {
	for _, spec := range toys.All() {
		for seed := range int64(60) {
			g, scores := deal(t, spec, seed), make([]int, spec.Players)
			for ; !g.Done(); g.step() {
				if g.Result(0) != 0 || g.Outcome(1) != 0 {
					t.Fatalf("%s has a result on turn %d", spec.Name, g.Turn())
				}
			}
			turns := g.Turn()
			g.Step()
			for player := range scores {
				scores[player] = g.Score(player)
				if g.Turn() != turns || g.Seat(player).Moves() || g.Lines(player) != 0 || g.AppendInput(nil, player) != nil {
					t.Fatalf("%s goes on after its end", spec.Name)
				}
			}
			checkRanks(t, g, scores)
		}
	}
}

func TestThoseWhoForfeitRankLastAndTheRestPlayOn(t *testing.T) {
	const out = math.MinInt32
	for _, spec := range []env.Spec{toys.Knockout(), toys.Darts(), toys.Market(), toys.Pig()} {
		playedOn := 0
		for seed := range int64(200) {
			g, worth, left := deal(t, spec, seed), make([]int, spec.Players), spec.Players
			for ; !g.Done(); g.step() {
				for player := range worth {
					if worth[player] == 0 && g.dice.Intn(8) == 0 {
						g.Forfeit(player)
						worth[player], left = out+g.Turn(), left-1
					}
					if worth[player] != 0 && (g.Seat(player).Moves() || g.Lines(player) > 0) {
						t.Fatalf("%s: player %d is out, and is still asked", spec.Name, player)
					}
				}
				if left < 2 && !g.Done() {
					t.Fatalf("%s goes on with %d players", spec.Name, left)
				}
				if left < spec.Players && !g.Done() {
					playedOn++
				}
			}
			for player := range worth {
				if worth[player] == 0 {
					worth[player] = g.Score(player)
				}
			}
			checkRanks(t, g, worth)
		}
		if (playedOn > 0) != (spec.Players > 2) {
			t.Errorf("%s played on for %d turns after a forfeit", spec.Name, playedOn)
		}
	}
}

func TestAForfeitHookLeavesTheEndingToTheRules(t *testing.T) {
	calls := 0
	spec := env.Define(toys.Market(), env.Hooks[toys.MarketState, toys.Purchase]{
		Forfeit: func(s *toys.MarketState, player int) { s.Profit[player], calls = 50, calls+1 },
	})
	g := deal(t, spec, 1)
	g.Forfeit(1)
	g.Forfeit(1)
	g.finish()
	if calls != 1 || g.Turn() != toys.MarketTurns || g.Score(1) != 50 || g.Result(1) != 1 {
		t.Errorf("%d calls, %d turns, the score %d and the result %d", calls, g.Turn(), g.Score(1), g.Result(1))
	}
}

func TestARefusedAnswerGivesNoOrder(t *testing.T) {
	g := deal(t, toys.Darts(), 1)
	for _, lines := range [][]string{nil, {"1", "2"}, {"51"}} {
		if g.Answer(0, lines) == nil || len(g.Seat(0).(*env.SeatOf[toys.DartsState, toys.Aim]).Orders) > 0 {
			t.Errorf("%q is obeyed", lines)
		}
	}
}

func TestTheRefereeEndsAGameAtMaxTurns(t *testing.T) {
	short := toys.Darts()
	short.MaxTurns = 2
	g := deal(t, env.Define(short, env.Hooks[toys.DartsState, toys.Aim]{}), 1).finish()
	if g.Turn() != 2 {
		t.Errorf("it lasts %d turns", g.Turn())
	}
	checkRanks(t, g, []int{g.Score(0), g.Score(1), g.Score(2)})
}

func TestACloneHasTheSameFutureAndItsOwn(t *testing.T) {
	for _, spec := range toys.All() {
		for seed := range int64(10) {
			g := deal(t, spec, seed)
			g.step()
			before, twin, stray := fmt.Sprint(g.State()), g.clone(), g.clone()
			stray.dice++
			stray.finish().Forfeit(0)
			if fmt.Sprint(g.State()) != before {
				t.Fatalf("%s: playing a clone changes the original", spec.Name)
			}
			if !reflect.DeepEqual(twin.finish().State(), g.finish().State()) || twin.Turn() != g.Turn() {
				t.Fatalf("%s: the clone ends as %v, and the original as %v", spec.Name, twin.State(), g.State())
			}
		}
	}
}

func TestResetForgetsTheLastGameUnlessItRefuses(t *testing.T) {
	spec := toys.Knockout()
	used := deal(t, spec, 7)
	used.Forfeit(2)
	before := fmt.Sprint(used.finish().State())
	for want, setup := range map[string]env.Setup{
		"has only league 3": {League: 2},
		`option "colour"`:   {League: 3, Options: []env.Option{{Name: "colour"}}},
	} {
		if err := used.Reset(setup); err == nil || !strings.Contains(err.Error(), want) || fmt.Sprint(used.State()) != before {
			t.Errorf("%+v gives %v and %v", setup, err, used.State())
		}
	}
	used.dice = 1
	if err := used.Reset(env.Setup{Seed: 1, League: 3}); err != nil {
		t.Fatal(err)
	}
	fresh := deal(t, spec, 1).finish()
	if !reflect.DeepEqual(used.finish().State(), fresh.State()) || used.Rank(2) != fresh.Rank(2) {
		t.Errorf("a used game ends as %v, and a new one as %v", used.State(), fresh.State())
	}
}

func TestWriterSpacesItemsButNotRawText(t *testing.T) {
	g := deal(t, toys.Market(), 1)
	seat := g.Seat(0).(*env.SeatOf[toys.MarketState, toys.Purchase])
	for _, test := range []struct {
		orders []toys.Purchase
		want   string
	}{
		{nil, "kept WAIT\n"},
		{[]toys.Purchase{{Good: 1, Amount: -20}, {Good: 3}}, "kept 1 -20;3 0\n"},
	} {
		seat.Orders = test.orders
		if got := string(seat.AppendAnswer([]byte("kept "))); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
