package imitate

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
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
func randomGame(t *testing.T, spec env.Spec, seed int64) (answers [][][]string, actions []uint16, game env.Game) {
	game, rng := start(t, spec, seed), env.Rand(seed)
	for ; !game.Done(); game.Step() {
		turn := make([][]string, spec.Players)
		for player := range turn {
			seat := game.Seat(player)
			for unit := range spec.Units {
				if seat.Active(unit) {
					var obs env.Observation
					seat.Observe(unit, &obs)
					legal := obs.AppendLegal(nil)
					actions = append(actions, legal[rng.Intn(len(legal))])
					seat.Choose(unit, int(actions[len(actions)-1]))
				}
			}
			if env.Moves(seat) {
				turn[player] = strings.Split(strings.TrimSpace(string(seat.AppendAnswer(nil))), "\n")
			}
		}
		answers = append(answers, turn)
	}
	return answers, actions, game
}

func labelAll(t *testing.T, spec env.Spec, seed int64) (Labelled, []uint16, env.Game) {
	answers, actions, end := randomGame(t, spec, seed)
	l := Labeller{Spec: spec, Reward: slices.Repeat([]float32{1}, len(spec.Terms)), Discount: 1}
	labelled, err := l.Label(start(t, spec, seed), answers, 0, []int{0, 1}[:spec.Players])
	succeed(t, err)
	return labelled, actions, end
}

func TestEveryActionIsFoundFromItsOrder(t *testing.T) {
	for _, spec := range []env.Spec{caribbean.Spec(), shadows.Spec(), uttt.Spec()} {
		for seed := range int64(5) {
			labelled, actions, end := labelAll(t, spec, seed)
			if labelled.Orders != len(actions) || labelled.Unmapped != 0 {
				t.Fatalf("%s: %d orders with %d unmapped, from %d actions",
					spec.Name, labelled.Orders, labelled.Unmapped, len(actions))
			}
			for _, e := range labelled.Examples {
				for _, d := range e.Decisions {
					if !slices.Contains(d.Right, actions[0]) {
						t.Fatalf("%s: action %d is labelled %v", spec.Name, actions[0], d.Right)
					}
					actions = actions[1:]
				}
			}
			l := Labeller{Spec: spec, Reward: slices.Repeat([]float32{1}, len(spec.Terms))}
			if want := l.worth(end)[0] -
				l.worth(start(t, spec, seed))[0]; math.Abs(float64(labelled.Examples[0].Return-want)) > 1e-3 {
				t.Errorf("%s: the first return is %v, and the game's reward is %v", spec.Name, labelled.Examples[0].Return, want)
			}
		}
	}
}

func TestOrdersAreMappedByTheirEffect(t *testing.T) {
	spec := caribbean.Spec()
	game := spec.NewGame()
	succeed(t, game.Reset(env.Setup{Seed: 1, League: 3, Options: spec.Groups(3)[0].Options}))
	ship := game.(*caribbean.Game).State().Ships[0]
	x, y := ship.Centre.XY()
	for order, want := range map[string]string{
		"faster and a message":          "faster",
		"SLOWER":                        "wait", // at rest already
		"FIRE 99 99":                    "wait", // off the map
		fmt.Sprintf("FIRE %d %d", x, y): "",
	} {
		labelled, err := (&Labeller{Spec: spec}).Label(game.Clone(), [][][]string{{{order}, {"WAIT"}}}, 0, []int{0})
		succeed(t, err)
		var names []string
		for _, e := range labelled.Examples {
			for _, action := range e.Decisions[0].Right {
				names = append(names, spec.Actions[action])
			}
		}
		if got := append(names, "")[0]; got != want || (labelled.Unmapped == 1) != (want == "") || slices.Contains(names, "mine") {
			t.Errorf("%s is %v with %d unmapped, want %s", order, names, labelled.Unmapped, want)
		}
	}
}

func TestAnOpeningIsNotLearned(t *testing.T) {
	spec := uttt.Spec()
	answers, actions, _ := randomGame(t, spec, 1)
	labelled, err := (&Labeller{Spec: spec}).Label(start(t, spec, 1), answers, 3, []int{1})
	if succeed(t, err); labelled.Orders != (len(actions)-2)/2 || labelled.Examples[0].Decisions[0].Right[0] != actions[3] {
		t.Errorf("%d orders from %d moves", labelled.Orders, len(actions))
	}
}

func TestAStoreGivesBackWhatItTook(t *testing.T) {
	for _, spec := range []env.Spec{caribbean.Spec(), uttt.Spec()} {
		store, err := NewStore(filepath.Join(t.TempDir(), "examples"), spec)
		succeed(t, err)
		defer store.Close()
		var want []Example
		for seed := range int64(6) {
			labelled, _, _ := labelAll(t, spec, seed)
			want = append(want, labelled.Examples...)
			succeed(t, store.Add(labelled.Examples))
		}
		succeed(t, store.Flush())
		reader, games := store.NewReader(), 0
		for block := range store.Blocks {
			succeed(t, reader.Read(block, func(e Example, startsGame bool) {
				if !reflect.DeepEqual(e, want[0]) {
					t.Fatalf("got %v, want %v", e, want[0])
				}
				if want = want[1:]; startsGame {
					games++
				}
			}))
		}
		if len(want) > 0 || games != 6 || store.Blocks < 2 {
			t.Errorf("%d blocks held %d games, and lacked %d examples", store.Blocks, games, len(want))
		}

		var batch selfplay.Batch
		succeed(t, store.NewActor(spec, 200, new(env.Rand)).Collect(&batch, new(selfplay.Policy)))
		if succeed(t, batch.Check(spec)); batch.Steps() < 200 || len(batch.Targets) == 0 {
			t.Errorf("a batch has %d steps and %d targets", batch.Steps(), len(batch.Targets))
		}
		net, err := models.New(spec, 32, 8, 1).Network()
		succeed(t, err)
		if s, err := store.Accuracy(net); err != nil || s.Games != 6 ||
			!(0 < s.Low && s.Low < s.Score && s.Score < s.High && s.High < 0.6) {
			t.Errorf("an untrained network's accuracy on random moves is %+v (error %v)", s, err)
		}
	}
}
