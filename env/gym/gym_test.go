package gym_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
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

func randomOpponent() agents.Agent { return random.New(random.Defaults()) }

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
	return isPart(obs.Indices.Int32s(), all.Indices.Int32s(), i, n) &&
		isPart(obs.Features.Float32s(), all.Features.Float32s(), i, n) &&
		isPart(obs.Planes.Float32s(), all.Planes.Float32s(), i, n) && isPart(obs.Mask.Bools(), all.Mask.Bools(), i, n) &&
		isPart(obs.Active.Bools(), all.Active.Bools(), i, n)
}

func isPart[T comparable](part, all []T, i, n int) bool {
	return slices.Equal(part, all[len(all)/n*i:len(all)/n*(i+1)])
}

func TestBatchPlaysAsSingleGamesDo(t *testing.T) {
	const games = 3
	for _, spec := range specs {
		batch, rng, endings := must(gym.NewBatch(spec, everything(), games)), env.Rand(1), 0
		batch.Workers = 2
		check(batch.Reset(10))
		var singles [games]*gym.Env
		for i := range singles {
			singles[i] = must(gym.New(spec, everything()))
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
					if endings++; !sameRow(single.Observe(), batch.Last(i).Observe(), 0, 1) {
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
	}
}

func TestTensorsHoldTheSeatsFeaturesAndRewardsSumToTheTerms(t *testing.T) {
	for _, spec := range specs {
		e, rng, repeats := must(gym.New(spec, everything())), env.Rand(2), 0
		for seed := range int64(10) {
			check(e.Reset(seed))
			start, end, total := make([]float32, len(spec.Terms)), make([]float32, len(spec.Terms)), 0.0
			for e.Game().Measure(0, start); !e.Over(); {
				obs := e.Observe()
				for row, active := range obs.Active.Bools() {
					want := env.Observation{Legal: 1}
					if active {
						e.Game().Seat(row/spec.Units).Observe(row%spec.Units, &want)
					}
					counts, indices := make([]float32, spec.Features),
						slices.Repeat([]int32{int32(spec.Features)}, spec.MaxActive)
					for i, f := range want.Features {
						counts[f]++
						indices[i] = int32(f)
						repeats += int(counts[f]) - 1
					}
					mask := make([]bool, len(spec.Actions))
					for a := range mask {
						mask[a] = want.Allows(a)
					}
					rows := obs.Active.Size()
					if !isPart(counts, obs.Features.Float32s(), row, rows) ||
						!isPart(indices, obs.Indices.Int32s(), row, rows) || !isPart(mask, obs.Mask.Bools(), row, rows) {
						t.Fatalf("%s, seed %d: row %d differs from the seat's observation", spec.Name, seed, row)
					}
				}
				total += float64(must(e.Step(legalActions(obs, &rng))).Rewards[0])
			}
			e.Game().Measure(0, end)
			for i, term := range spec.Terms {
				total -= float64(term.Weight * (end[i] - start[i]))
			}
			if math.Abs(total) > 1e-4 {
				t.Errorf("%s, seed %d: rewards miss the change in the terms by %v", spec.Name, seed, total)
			}
		}
		if spec.Name == "caribbean" && repeats == 0 {
			t.Error("no feature was listed twice, so counting went untested")
		}
	}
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
	e, rng := must(gym.New(caribbean.Spec(), everything())), env.Rand(3)
	for !e.Over() {
		clone, turn, actions := e.Clone(), e.Game().Turn(), legalActions(e.Observe(), &rng)
		want := must(clone.Step(actions))
		if e.Game().Turn() != turn {
			t.Fatal("stepping the clone moved the original")
		}
		if got := must(e.Step(actions)); !reflect.DeepEqual(got, want) || !sameRow(e.Observe(), clone.Observe(), 0, 1) {
			t.Fatalf("turn %d: the clone went another way", turn)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, change := range map[string]func(*gym.Config){
		"no league 7":    func(c *gym.Config) { c.League = 7 },
		"unknown option": func(c *gym.Config) { c.Options = []env.Option{{Name: "wind"}} },
		"no opponent":    func(c *gym.Config) { c.Opponent = randomOpponent },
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
	agents.Agent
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
	config.Opponent, config.Player = func() agents.Agent { return program }, 1
	e := must(gym.New(caribbean.Spec(), config))
	if first, second := must(e.Step(nil)), must(e.Step(nil)); first.Terminated || !second.Terminated ||
		second.Rewards[0] <= 0 {
		t.Fatalf("got %v and then %v", first, second)
	}
	if e.Game().Result(1) != 1 || !strings.Contains(e.Fault().Error(), "ARRR") || program.closed != 1 {
		t.Errorf("result %d, fault %v, closed %d times", e.Game().Result(1), e.Fault(), program.closed)
	}
}
