package selfplay

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
)

var testFormat = frame.Format{Name: "test", Magic: "TEST", Version: 1, MaxSize: 1 << 24}

func encode(t testing.TB, v any) []byte {
	t.Helper()
	data, err := testFormat.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func collect(t testing.TB, a *Actor, policy *Policy) *Batch {
	t.Helper()
	b := new(Batch)
	if err := a.Collect(b, policy); err != nil {
		t.Fatal(err)
	}
	if err := b.Check(a.Set); err != nil {
		t.Fatal(err)
	}
	return b
}

func newActor(config Config, games int) *Actor {
	state := NewState(games, 1)
	return NewActor(config, &state)
}

func untrained(spec env.Spec, name string, hidden1, hidden2, steps int) (Config, *Policy) {
	set, err := spec.FeatureSet(name)
	if err != nil {
		panic(err)
	}
	m := models.New(spec, set, hidden1, hidden2, 1)
	return Config{
		Spec: spec, Set: set, League: env.DefaultLeague, Shape: m.Shape, Reward: m.Reward,
		Discount: 0.9, Lambda: 0.7, Steps: steps,
	}, &Policy{Weights: m.Weights}
}

// The batches end in mid-game, just before the limit of 200 turns, exactly on it, and after it.
func TestACutIsValuedByTheNetworkButTheTurnLimitIsAnEnding(t *testing.T) {
	const limit, tables = 200, 2
	for _, turns := range []int{1, 70, 199, 200, 450} {
		config, policy := newToy(limit, 3*tables*turns+1)
		actor, finished := newActor(config, tables), 0
		for round := range 3 {
			b := collect(t, actor, policy)
			if len(b.Advantages) != 2*tables*turns {
				t.Fatalf("%d teams in %d turns", len(b.Advantages), turns)
			}
			for team, got := range b.Advantages {
				player, want, weight := team%2, 0.0, 1.0
				reward, value := 0.25*float64(player+1), float64(toyValues[player])
				for turn := team / (2 * tables); turn < turns; turn, weight = turn+1, weight*0.9*0.7 {
					if (round*turns+turn+1)%limit == 0 {
						want += weight * (reward - value)
						break
					}
					want += weight * (reward + 0.9*value - value)
				}
				if math.Abs(float64(got)-want) > 1e-5 || math.Abs(float64(b.Returns[team])-want-value) > 1e-5 {
					t.Fatalf("batch %d of %d turns, team %d: advantage %v and return %v, want %v and %v",
						round, turns, team, got, b.Returns[team], want, want+value)
				}
			}
			for _, outcome := range b.Outcomes {
				finished++
				if outcome != (Outcome{Turns: limit}) {
					t.Errorf("outcome %+v", outcome)
				}
			}
		}
		if want := 3 * turns / limit * tables; finished != want {
			t.Errorf("%d games ended in 3 batches of %d turns, want %d", finished, turns, want)
		}
	}
}

func TestActionsAreDrawnFromTheMaskedPolicy(t *testing.T) {
	config, policy := newToy(10, 30000)
	seeds, newGame := new([]int64), config.Spec.NewGame
	config.Spec.NewGame = func() env.Game { return seeded{newGame(), seeds} }
	b := collect(t, newActor(config, 4), policy)
	total := 1 + math.E + math.E*math.E
	want, share := []float64{1 / total, math.E / total, 0, math.E * math.E / total}, make([]float64, 4)
	for i, action := range b.Actions {
		share[action] += 1 / float64(b.Steps())
		if math.Abs(float64(b.Probabilities[i])-want[action]) > 1e-5 {
			t.Fatalf("action %d is recorded with probability %v, want %v", action, b.Probabilities[i], want[action])
		}
	}
	for action := range want {
		if math.Abs(share[action]-want[action]) > 0.01 {
			t.Errorf("action %d has a share of %.3f, want %.3f", action, share[action], want[action])
		}
	}
	slices.Sort(*seeds)
	if dealt := len(*seeds); slices.Max(*seeds) >= 0 || len(slices.Compact(*seeds)) != dealt {
		t.Error("training's seeds must be negative and distinct")
	}
}

// seeded notes the seeds that it is dealt.
type seeded struct {
	env.Game
	seeds *[]int64
}

func (g seeded) Reset(setup env.Setup) error {
	*g.seeds = append(*g.seeds, setup.Seed)
	return g.Game.Reset(setup)
}

type idle struct{}

func (idle) Decide(env.Seat) {}

func TestOpponentsTakeTheirShareFromBothSeatsAndGiveNoExperience(t *testing.T) {
	config, policy := newToy(1, 12000)
	newIdle := func() agents.Agent { return idle{} }
	policy.Opponents = []Opponent{{"a", 0.2, newIdle, false}, {"b", 0.5, newIdle, false}}
	b := collect(t, newActor(config, 3), policy)
	share, teams := map[Outcome]float64{}, 0
	for _, outcome := range b.Outcomes {
		share[outcome] += 1 / float64(len(b.Outcomes))
		teams++
		if outcome.Opponent == "" {
			teams++
		}
	}
	for outcome, want := range map[Outcome]float64{
		{"", 0, 1}: 0.3, {"a", -1, 1}: 0.1, {"a", 1, 1}: 0.1, {"b", -1, 1}: 0.25, {"b", 1, 1}: 0.25,
	} {
		if math.Abs(share[outcome]-want) > 0.02 {
			t.Errorf("%+v has a share of %.3f, want %v", outcome, share[outcome], want)
		}
	}
	if teams != len(b.Advantages) {
		t.Errorf("%d teams, want %d", len(b.Advantages), teams)
	}
}

func TestValuesAreClippedAndNaNIsRefused(t *testing.T) {
	for value, want := range map[float32]string{
		float32(math.Inf(-1)): "<nil>", float32(math.NaN()): "lock/1, on turn 1: a real value",
	} {
		config, policy := untrained(lock(), "", 32, 8, 10)
		actor, b := newActor(config, 1), new(Batch)
		if err := actor.seatOpponents(new(Policy)); err != nil {
			t.Fatal(err)
		}
		p := actor.tables[0].learners[0]
		p.controls = spoiled{p.controls, value}
		if err := actor.Collect(b, policy); !strings.HasPrefix(fmt.Sprint(err), want) || err == nil && b.Values[0] != -env.MaxValue {
			t.Errorf("%v gives the values %v and the error %v", value, b.Values, err)
		}
	}
}

func TestABatchOfLargeDecisionsEndsEarly(t *testing.T) {
	spec := lock()
	spec.FeatureSets[0].Candidate.Values, spec.FeatureSets[0].Traits.CandidateValues = env.MaxValues, env.MaxValues
	config, policy := untrained(spec, "", 32, 8, 4096)
	if size := len(encode(t, collect(t, newActor(config, 16), policy))); size < 8<<20 || size > 9<<20 {
		t.Errorf("a batch takes %d bytes", size)
	}
}

type spoiled struct {
	env.Controls
	value float32
}

func (s spoiled) Observe(obs *env.Observation) {
	s.Controls.Observe(obs)
	obs.Values[0] = s.value
}

func BenchmarkCollect(b *testing.B) {
	for _, spec := range []env.Spec{caribbean.Spec(), shadows.Spec()} {
		b.Run(spec.Name, func(b *testing.B) {
			config, policy := untrained(spec, spec.FeatureSets[len(spec.FeatureSets)-1].Name, 96, 48, 1024)
			actor, batch, steps := newActor(config, 16), new(Batch), 0
			b.ReportAllocs()
			for b.Loop() {
				if err := actor.Collect(batch, policy); err != nil {
					b.Fatal(err)
				}
				steps += batch.Steps()
			}
			b.ReportMetric(float64(steps)/b.Elapsed().Seconds(), "decisions/s")
		})
	}
}

func TestJointValuesGiveTheTwoSidesOppositeAdvantages(t *testing.T) {
	config, policy := untrained(caribbean.Spec(), "", 32, 8, 600)
	apart := collect(t, newActor(config, 3), policy)
	config.Joint = 1
	joint := collect(t, newActor(config, 3), policy)
	var gap float64
	for i, advantage := range joint.Advantages {
		if sum := advantage + joint.Advantages[i^1]; math.Abs(float64(sum)) > 1e-5 {
			t.Fatalf("the advantages of turn %d sum to %v", i/2, sum)
		}
		// Each side moves its own value by the advantage.
		if own := apart.Returns[i] - apart.Advantages[i]; math.Abs(float64(joint.Returns[i]-own-advantage)) > 1e-5 {
			t.Fatalf("team %d has the value %v, the advantage %v and the target %v", i, own, advantage, joint.Returns[i])
		}
		gap = max(gap, math.Abs(float64(apart.Advantages[i]+apart.Advantages[i^1])))
	}
	if gap < 1e-3 {
		t.Errorf("apart, the sides differ by only %v", gap)
	}
	config.Spec.ZeroSum = false
	if !slices.Equal(collect(t, newActor(config, 3), policy).Advantages, apart.Advantages) {
		t.Error("the values are joined in a game that is not zero-sum")
	}
}
