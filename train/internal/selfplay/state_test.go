package selfplay

import (
	"bytes"
	"cmp"
	"slices"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
)

type collector interface{ Collect(*Batch, *Policy) error }

func randomOpponent(name string, set env.FeatureSet) Opponent {
	return Opponent{Name: name, Share: 0.5, New: func() agents.Agent { return random.New(set.NewControls(), random.Defaults()) }}
}

// methods returns every way to make experience in a game.
func methods(config Config) map[string]func(*State) collector {
	all := map[string]func(*State) collector{"ppo": func(s *State) collector { return NewActor(config, s) }}
	if tree.Suits(config.Spec) == nil {
		all["search"] = func(s *State) collector { return NewSearcher(config, 4, s) }
	}
	for _, set := range config.Spec.FeatureSets {
		taught := config
		taught.Teacher, taught.TeacherSet = models.New(config.Spec, set, 32, 8, 2), set
		all["the teacher "+set.Name] = func(s *State) collector { return NewActor(taught, s) }
	}
	return all
}

func TestEveryShapeGivesSoundBatchesAndGoesOnFromItsState(t *testing.T) {
	for _, spec := range append(toys.All(), caribbean.Spec(), shadows.Spec(), uttt.Spec(), lock()) {
		for _, set := range spec.FeatureSets {
			config, policy := untrained(spec, set.Name, 32, 8, 170)
			for method, start := range methods(config) {
				state, finished := NewState(2, 1), 0
				actor := start(&state)
				for round := 0; round < 4 || finished < 2; round++ {
					// The opponent leaves the pool now and then.
					policy.Opponents = []Opponent{randomOpponent(string(rune('a'+round/9)), set)}
					var restored State
					var b, again, decoded Batch
					err := cmp.Or(testFormat.Unmarshal(encode(t, &state), &restored), actor.Collect(&b, policy),
						start(&restored).Collect(&again, policy), testFormat.Unmarshal(encode(t, &b), &decoded), decoded.Check(set))
					if err != nil || b.Steps() == 0 || b.Steps() > config.Steps || round > 60 {
						t.Fatalf("%s by %s: batch %d has %d decisions (error %v)", set.Name, method, round, b.Steps(), err)
					}
					if !bytes.Equal(encode(t, &b), encode(t, &again)) {
						t.Fatalf("%s by %s: a restart changes batch %d", set.Name, method, round)
					}
					finished += len(b.Outcomes)
				}
			}
		}
	}
}

func TestAGameThatDoesNotReplayIsReplaced(t *testing.T) {
	config, policy := newToy(10, 18)
	state := State{Games: []GameLog{
		{Seed: -1}, {Seed: -1, Group: 9}, {Seed: -1, Actions: make([]byte, 300)}, {Seed: -1, Opponent: "gone"},
		{Seed: -1, Actions: []byte{0, 2, 0}}, {Seed: -1, Actions: []byte{0}}, {Seed: -1, Waiting: []Waiting{{Player: 1}}},
	}}
	collect(t, NewActor(config, &state), policy)
	for i, game := range state.Games {
		if kept := game.Seed == -1; kept != (i == 0) {
			t.Errorf("game %d: kept is %v", i, kept)
		}
	}
}

// Each file has actors of a run that a release stopped, with the batches that it had still to learn from.
func TestTheGamesOfEarlierReleasesGoOn(t *testing.T) {
	format := frame.Format{Name: "run state", Magic: "BSRN", Version: 1 << 10, MaxSize: 1 << 26}
	for path, spec := range map[string]env.Spec{
		"../../testdata/run1/state.msgpack": shadows.Spec(), "../../testdata/run2/state.msgpack": shadows.Spec(),
		"testdata/release2-caribbean.msgpack": caribbean.Spec(), "testdata/release2-uttt.msgpack": uttt.Spec(),
	} {
		var stored struct {
			FeatureSet string   `msgpack:"feature_set"`
			Actors     []State  `msgpack:"actors"`
			Pending    []*Batch `msgpack:"pending"`
		}
		if err := format.ReadFile(path, &stored); err != nil {
			t.Fatal(err)
		}
		config, _ := untrained(spec, stored.FeatureSet, 32, 8, 1)
		for _, b := range stored.Pending {
			if err := b.Check(config.Set); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		turns := 0
		for _, state := range stored.Actors {
			before := slices.Clone(state.Games)
			d := newDealer(config, &state)
			if err := d.seatOpponents(new(Policy)); err != nil {
				t.Fatal(err)
			}
			for i, game := range before {
				if game.Opponent == "" && state.Games[i].Seed != game.Seed {
					t.Errorf("%s: game %d is replaced", path, i)
				}
				turns += d.tables[i].game.Turn()
			}
		}
		if turns < 5 {
			t.Errorf("%s: only %d turns were replayed", path, turns)
		}
	}
}
