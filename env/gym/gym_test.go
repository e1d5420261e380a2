package gym_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gorgonia.org/tensor"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/toys"
)

var specs = []env.Spec{caribbean.Spec(), shadows.Spec(), uttt.Spec()}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func everything() gym.Config {
	config := gym.Defaults()
	config.Views = gym.Indices | gym.Features | gym.Planes
	return config
}

// drawer plays legal actions at random, and repeats itself.
type drawer struct {
	controls env.Controls
	dice     env.Rand
	obs      env.Observation
}

func (d *drawer) Decide(seat env.Seat) {
	d.controls.Begin(seat)
	for _, due := d.controls.Next(); due; _, due = d.controls.Next() {
		d.controls.Observe(&d.obs)
		d.controls.Choose(d.obs.Draw(&d.dice))
	}
}

func randomOpponent(set env.FeatureSet) func(int64) env.Agent {
	return func(seed int64) env.Agent { return &drawer{controls: set.NewControls(), dice: env.Rand(seed)} }
}

// shapes runs a test on each feature set of each game, with all the views that it has.
func shapes(t *testing.T, test func(*testing.T, env.Spec, gym.Config)) {
	for _, spec := range slices.Concat(specs, toys.All()) {
		for _, set := range spec.FeatureSets {
			config := everything()
			config.FeatureSet = set.Name
			if spec.Board == nil {
				config.Views &^= gym.Planes
			}
			t.Run(set.Name, func(t *testing.T) { test(t, spec, config) })
		}
	}
}

// legalActions draws an action from each unit's mask.
func legalActions(obs gym.Observation, rng *env.Rand) (actions []int) {
	shape := obs.Mask.Shape()
	for mask := range slices.Chunk(obs.Mask.Bools(), shape[len(shape)-1]) {
		action := rng.Intn(len(mask))
		for !mask[action] {
			action = rng.Intn(len(mask))
		}
		actions = append(actions, action)
	}
	return actions
}

// sameRow reports whether obs is part i of n equal parts of all.
func sameRow(obs, all gym.Observation, i, n int) bool {
	parts := func(o gym.Observation) []*tensor.Dense {
		c := o.Candidates
		return []*tensor.Dense{o.Indices, o.Features, o.Values, c.Indices, c.Features, c.Values, o.Planes, o.Mask, o.Active, o.Keys}
	}
	return slices.EqualFunc(parts(obs), parts(all), func(part, whole *tensor.Dense) bool {
		if part == nil || whole == nil {
			return part == whole
		}
		return isPart(part.Raw, whole.Raw, i, n)
	})
}

func isPart[T comparable](part, all []T, i, n int) bool {
	return slices.Equal(part, all[len(all)/n*i:len(all)/n*(i+1)])
}

func TestBatchPlaysAsSingleGamesDo(t *testing.T) {
	const games = 3
	shapes(t, func(t *testing.T, spec env.Spec, config gym.Config) {
		batch, rng, endings := must(gym.NewBatch(spec, config, games)), env.Rand(1), 0
		batch.Workers = 2
		check(batch.Reset(10))
		var singles [games]*gym.Env
		for i := range singles {
			singles[i] = must(gym.New(spec, config))
			check(singles[i].Reset(10 + int64(i)))
		}
		for range 250 {
			actions := legalActions(batch.Observe(), &rng)
			all := must(batch.Step(actions))
			obs, units := batch.Observe(), len(actions)/games
			for i, single := range singles {
				one := must(single.Step(actions[i*units:][:units]))
				if !isPart(one.Rewards, all.Rewards, i, games) || one.Terminated != all.Terminated[i] ||
					all.Truncated[i] {
					t.Fatalf("%s: game %d alone gave %v, and the batch %v", spec.Name, i, one, all)
				}
				if one.Terminated {
					endings++
					if !sameRow(single.Observe(), batch.Last(i).Observe(), 0, 1) {
						t.Fatalf("%s: the last observation was lost", spec.Name)
					}
					check(single.Reset(batch.Env(i).Seed()))
				}
				if !sameRow(single.Observe(), obs, i, games) {
					t.Fatalf("%s: game %d looks different in the batch", spec.Name, i)
				}
			}
		}
		if endings < games {
			t.Errorf("%s: only %d games ended", spec.Name, endings)
		}
	})
}

func TestOnlyTheCallersLimitTruncates(t *testing.T) {
	config := gym.Defaults()
	config.Options = []env.Option{{Name: shadows.OptionJumps, Value: 4}}
	for limit, want := range map[int][2]bool{0: {true, false}, 3: {false, true}, 4: {true, false}} {
		config.TurnLimit = limit
		e := must(gym.New(shadows.Spec(), config))
		var last gym.Outcome
		for !e.Over() {
			last = must(e.Step(nil))
		}
		if got := [2]bool{last.Terminated, last.Truncated}; got != want {
			t.Errorf("limit %d: terminated and truncated are %v, want %v", limit, got, want)
		}
		if _, err := e.Step(nil); !errors.Is(err, gym.ErrOver) {
			t.Errorf("a step after the end gave %v", err)
		}
	}
}

func TestAutoResetModes(t *testing.T) {
	config := gym.Defaults()
	config.TurnLimit = 2
	for mode, want := range map[gym.AutoReset][]int{gym.SameStep: {1, 0, 1, 0}, gym.NextStep: {1, 2, 0, 1},
		gym.Never: {1, 2, 2, 2}} {
		batch := must(gym.NewBatch(caribbean.Spec(), config, 1))
		batch.AutoReset = mode
		for step, turn := range want {
			out := must(batch.Step(nil))
			if got := batch.Env(0).Game().Turn(); got != turn ||
				out.Truncated[0] != (turn == 2 || turn == 0 && mode == gym.SameStep) {
				t.Errorf("mode %d, step %d: turn %d and %v, want turn %d", mode, step, got, out, turn)
			}
		}
	}
}

func TestClonesAreIndependentAndAlike(t *testing.T) {
	shapes(t, func(t *testing.T, spec env.Spec, config gym.Config) {
		e, rng := must(gym.New(spec, config)), env.Rand(3)
		for !e.Over() {
			clone, before, actions := e.Clone(), e.Clone(), legalActions(e.Observe(), &rng)
			want := must(clone.Step(actions))
			if !sameRow(e.Observe(), before.Observe(), 0, 1) {
				t.Fatal("stepping the clone moved the original")
			}
			if got := must(e.Step(actions)); !reflect.DeepEqual(got, want) || !sameRow(e.Observe(), clone.Observe(), 0, 1) {
				t.Fatalf("turn %d: the clone went another way", e.Game().Turn())
			}
		}
	})
}

func TestRefusals(t *testing.T) {
	for want, change := range map[string]func(*gym.Config){
		"no league 7":    func(c *gym.Config) { c.League = 7 },
		"unknown option": func(c *gym.Config) { c.Options = []env.Option{{Name: "wind"}} },
		"no opponent":    func(c *gym.Config) { c.OpponentFor = func(int64) env.Agent { return nil } },
		"no feature set": func(c *gym.Config) { c.FeatureSet = "shadows/0" },
		"no player 1":    func(c *gym.Config) { c.Player = 1 },
		"reward weights": func(c *gym.Config) { c.Weights = []float32{1} },
		"negative":       func(c *gym.Config) { c.TurnLimit = -1 },
	} {
		config := gym.Defaults()
		change(&config)
		if _, err := gym.NewBatch(shadows.Spec(), config, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	batch := must(gym.NewBatch(shadows.Spec(), gym.Defaults(), 2))
	for _, actions := range [][]int{{}, {0}, {0, -1}, {0, len(batch.Space().Actions)}} {
		if _, err := batch.Step(actions); err == nil || batch.Env(0).Game().Turn() != 0 {
			t.Errorf("actions %v gave %v and turn %d", actions, err, batch.Env(0).Game().Turn())
		}
	}
}

// babbler waits for one turn and then writes nonsense.
type babbler struct {
	env.Agent
	turns, closed int
}

func (b *babbler) Respond(_ []byte, lines int) ([]string, error) {
	b.turns++
	return slices.Repeat([]string{"WAIT", "ARRR"}[b.turns-1:b.turns], lines), nil
}

func (b *babbler) Close() error {
	b.closed++
	return nil
}

func TestProgramForfeitsAndIsClosed(t *testing.T) {
	config, program := gym.Defaults(), new(babbler)
	config.OpponentFor, config.Player = func(int64) env.Agent { return program }, 1
	e := must(gym.New(caribbean.Spec(), config))
	if first, second := must(e.Step(nil)), must(e.Step(nil)); first.Terminated || !second.Terminated ||
		second.Rewards[0] <= 0 {
		t.Fatalf("got %v and then %v", first, second)
	}
	if e.Game().Result(1) != 1 || !strings.Contains(e.Fault().Error(), "ARRR") || program.closed != 1 {
		t.Errorf("result %d, fault %v, closed %d times", e.Game().Result(1), e.Fault(), program.closed)
	}
}
