package imitate

import (
	"bytes"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/selfplay"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, spec env.Spec, seed int64) env.Game {
	game := spec.NewGame()
	succeed(t, game.Reset(env.Setup{Seed: seed, League: env.DefaultLeague}))
	return game
}

// randomGame returns a game's answers, the actions behind them in order, and the game as it ends.
func randomGame(t *testing.T, spec env.Spec, seed int64) (answers [][][]string, actions []int, game env.Game) {
	game, rng := start(t, spec, seed), env.Rand(seed)
	var controls []env.Controls
	for range spec.Players {
		controls = append(controls, spec.FeatureSets[0].NewControls())
	}
	for ; !game.Done(); game.Step() {
		turn := make([][]string, spec.Players)
		for player, c := range controls {
			seat := game.Seat(player)
			if !seat.Moves() {
				continue
			}
			c.Begin(seat)
			for _, due := c.Next(); due; _, due = c.Next() {
				var obs env.Observation
				c.Observe(&obs)
				actions = append(actions, obs.Draw(&rng))
				c.Choose(actions[len(actions)-1])
			}
			turn[player] = strings.Split(strings.TrimSpace(string(seat.AppendAnswer(nil))), "\n")
		}
		answers = append(answers, turn)
	}
	return answers, actions, game
}

func labeller(spec env.Spec) *Labeller {
	return &Labeller{Spec: spec, Set: spec.FeatureSets[0], Reward: slices.Repeat([]float32{1}, len(spec.Terms)), Discount: 1}
}

func labelAll(t *testing.T, spec env.Spec, seed int64) (Labelled, []int, env.Game) {
	answers, actions, end := randomGame(t, spec, seed)
	labelled, err := labeller(spec).Label(start(t, spec, seed), answers, 0, []int{0, 1, 2, 3}[:spec.Players])
	succeed(t, err)
	return labelled, actions, end
}

func rightActions(d Decision) (actions []int) {
	for _, place := range d.Right {
		actions = append(actions, int(d.Actions[place]))
	}
	return actions
}

func TestEveryActionIsFoundFromItsOrder(t *testing.T) {
	for _, spec := range append(toys.All(), caribbean.Spec(), shadows.Spec(), uttt.Spec()) {
		for seed := range int64(3) {
			labelled, actions, end := labelAll(t, spec, seed)
			if labelled.Orders != len(actions) || labelled.Unmapped != 0 || labelled.Inexact != 0 {
				t.Fatalf("%s: %d orders with %d unmapped and %d inexact, from %d actions",
					spec.Name, labelled.Orders, labelled.Unmapped, labelled.Inexact, len(actions))
			}
			for _, e := range labelled.Examples {
				for _, d := range e.Decisions {
					right := rightActions(d)
					if !slices.Contains(right, actions[0]) || len(right) > 1 && spec.Board == nil {
						t.Fatalf("%s: action %d is labelled %v", spec.Name, actions[0], right)
					}
					actions = actions[1:]
				}
			}
			l, first := labeller(spec), 0
			if !start(t, spec, seed).Seat(0).Moves() {
				first = 1
			}
			want := l.measure(end)[first].worth - l.measure(start(t, spec, seed))[first].worth
			if math.Abs(float64(labelled.Examples[0].Return-want)) > 1e-3 {
				t.Errorf("%s: the first return is %v, and the game's reward is %v", spec.Name, labelled.Examples[0].Return, want)
			}
		}
	}
}

func TestAnOrderThatNoActionGivesIsLearnedAsTheNearest(t *testing.T) {
	spec := caribbean.Spec()
	game := spec.NewGame()
	succeed(t, game.Reset(env.Setup{Seed: 1, League: 3, Options: spec.Groups(3)[0].Options}))
	for order, want := range map[string]struct {
		action  string
		inexact int
	}{
		"faster and a message": {"faster", 0},
		"SLOWER":               {"wait", 1}, // at rest already
		"FIRE 99 99":           {"wait", 0}, // off the map
	} {
		labelled, err := labeller(spec).Label(game, [][][]string{{{order}, {"WAIT"}}}, 0, []int{0})
		succeed(t, err)
		right := rightActions(labelled.Examples[0].Decisions[0])
		names := spec.FeatureSets[0].Actions
		if names[right[0]] != want.action || slices.Contains(right, slices.Index(names, "mine")) || labelled.Inexact != want.inexact {
			t.Errorf("%s is %v with %d inexact, want %v", order, right, labelled.Inexact, want)
		}
	}
}

func TestAnOrderIsLeftOutIfNothingSaysWhatIsNear(t *testing.T) {
	spec := toys.Stones()
	l := labeller(spec)
	l.Set = spec.FeatureSets[1]
	labelled, err := l.Label(start(t, spec, 0), [][][]string{{{"2"}, nil}, {nil, {"101"}}}, 0, []int{0, 1})
	succeed(t, err)
	if labelled.Unmapped != 1 || len(labelled.Examples) != 1 || labelled.Examples[0].Decisions[0].Right[0] != 1 {
		t.Errorf("got %+v", labelled)
	}
}

func TestTheOthersAreLearnedFromAfterAForfeit(t *testing.T) {
	spec := toys.Darts()
	answers, _, _ := randomGame(t, spec, 1)
	for _, turn := range answers[2:] {
		turn[0] = nil
	}
	labelled, err := labeller(spec).Label(start(t, spec, 1), answers, 0, []int{0, 1})
	succeed(t, err)
	if len(labelled.Examples) != 2+toys.DartsTurns {
		t.Errorf("%d examples", len(labelled.Examples))
	}
}

func TestAnOpeningIsNotLearned(t *testing.T) {
	spec := uttt.Spec()
	answers, actions, _ := randomGame(t, spec, 1)
	labelled, err := labeller(spec).Label(start(t, spec, 1), answers, 3, []int{1})
	succeed(t, err)
	if labelled.Orders != (len(actions)-2)/2 || rightActions(labelled.Examples[0].Decisions[0])[0] != actions[3] {
		t.Errorf("%d orders from %d moves", labelled.Orders, len(actions))
	}
}

func TestAStoreGivesBackWhatItTook(t *testing.T) {
	for _, spec := range []env.Spec{caribbean.Spec(), uttt.Spec(), toys.Darts(), toys.Market()} {
		set := spec.FeatureSets[0]
		store, err := NewStore(filepath.Join(t.TempDir(), "examples"), set)
		succeed(t, err)
		defer store.Close()
		var want []Example
		for seed := range int64(12) {
			labelled, _, _ := labelAll(t, spec, seed)
			want = append(want, labelled.Examples...)
			succeed(t, store.Add(labelled.Examples))
		}
		succeed(t, store.Flush())
		reader, games := store.NewReader(), 0
		for block := range store.Blocks {
			succeed(t, reader.Read(block, func(e Example, startsGame bool) {
				if !bytes.Equal(appendExample(nil, e, false), appendExample(nil, want[0], false)) {
					t.Fatalf("got %v, want %v", e, want[0])
				}
				want = want[1:]
				if startsGame {
					games++
				}
			}))
		}
		if len(want) > 0 || games != 12 || store.Blocks < 2 {
			t.Errorf("%d blocks held %d games, and lacked %d examples", store.Blocks, games, len(want))
		}

		var batch selfplay.Batch
		succeed(t, store.NewActor(200, new(env.Rand)).Collect(&batch, new(selfplay.Policy)))
		succeed(t, batch.Check(set))
		if batch.Steps() < 200 || len(batch.Targets) == 0 {
			t.Errorf("a batch has %d steps and %d targets", batch.Steps(), len(batch.Targets))
		}
		net, err := models.New(spec, set, 32, 8, 1).Network()
		succeed(t, err)
		if s, err := store.Accuracy(net); err != nil || s.Games != 12 ||
			!(0 < s.Low && s.Low < s.Score && s.Score < s.High && s.High < 0.6) {
			t.Errorf("an untrained network's accuracy on random moves is %+v (error %v)", s, err)
		}
	}
}
