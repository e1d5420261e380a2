package gym_test

import (
	"reflect"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/testkit/toys"
)

var (
	diaryLayout = features.Layout{Name: "diary/1", Units: 1, Actions: features.Count(2)}
	turnsSeen   = diaryLayout.Flags("turns", features.Count(10))
	rollsMade   = diaryLayout.Flags("rolls", features.Count(10))
)

// diary is an encoder of independent decisions that remembers, both in Next and in Choose.
type diary struct{ turns, rolls int }

func (d *diary) Next(_ *toys.PigState, plan *env.Plan[toys.PigMove]) (int, bool) {
	if plan.Key == env.NoKey {
		d.turns++
	}
	return 0, plan.Key == env.NoKey
}

func (d *diary) Observe(_ *toys.PigState, _ *env.Plan[toys.PigMove], obs *env.Observation) {
	turnsSeen.On(&obs.Facts, d.turns)
	rollsMade.On(&obs.Facts, d.rolls)
	obs.AllowBits(0, 0b11)
}

func (d *diary) Choose(_ *toys.PigState, plan *env.Plan[toys.PigMove], action int) {
	d.rolls += action
	plan.Add(toys.PigMove(action))
}

func TestAnEncoderRemembersEachTurnOnce(t *testing.T) {
	spec := toys.Pig()
	spec.Board = &env.Board{FullActions: spec.FeatureSets[0]}
	spec.FeatureSets = []env.FeatureSet{env.Encode[toys.PigState, toys.PigMove, diary](diaryLayout.Set())}
	spec = env.Define(spec, env.Hooks[toys.PigState, toys.PigMove]{})
	for _, full := range []bool{false, true} {
		config := gym.Defaults()
		config.Record, config.FullActions, config.OpponentFor = true, full, randomOpponent(spec.FeatureSets[0])
		e := must(gym.New(spec, config))
		for turn := range 6 {
			for _, each := range []*gym.Env{e, e, e.Clone(), must(e.Replay(must(e.History())))} {
				if got := each.Observe().Indices.Int32s(); int(got[0]) != turn+1 || int(got[1]) != rollsMade.Start+turn/2 {
					t.Fatalf("full actions %v: after %d steps the features are %v", full, turn, got)
				}
			}
			if turn%3 > 0 {
				must(e.Step([]int{turn % 2}))
				continue
			}
			e.Game().Seat(0).(*env.SeatOf[toys.PigState, toys.PigMove]).Add(toys.PigMove(turn % 2))
			must(e.Step(nil))
		}
	}
}

func TestAMirrorThatChangesNothingLeavesASequenceOfDecisionsAlone(t *testing.T) {
	type seat = env.SeatOf[toys.SwarmState, toys.Visit]
	mirrored, config, rng := toys.Swarm(), gym.Defaults(), env.Rand(1)
	mirrored.Board = &env.Board{
		Reflect: func(from, image env.Seat) { image.(*seat).State.CopyFrom(from.(*seat).State) },
		Follow:  func(to, image env.Seat) { to.Follow(image) },
	}
	config.OwnSide = true
	e, plain := must(gym.New(mirrored, config)), must(gym.New(toys.Swarm(), config))
	for !plain.Over() {
		actions := legalActions(plain.Observe(), &rng)
		e = e.Clone()
		if !reflect.DeepEqual(must(e.Step(actions)), must(plain.Step(actions))) || !sameRow(e.Observe(), plain.Observe(), 0, 1) {
			t.Fatalf("turn %d went another way", plain.Game().Turn())
		}
	}
}

func FuzzReplay(f *testing.F) {
	f.Add("0 1\n\n", 1, []byte{0, 0, 0, 0, 0, 0, 0, 0, 3, 1, 1, 2}, 5, true)
	f.Fuzz(func(t *testing.T, answers string, turn int, decisions []byte, faultTurn int, answered bool) {
		for _, spec := range []env.Spec{toys.Market(), toys.Swarm(), toys.Knockout()} {
			h := gym.History{
				Setup: env.Setup{League: env.DefaultLeague}, Turn: turn, Answers: answers, Encoding: spec.FeatureSets[0].Name,
				Faults: []gym.Fault{{Turn: faultTurn, Player: 1, Answered: answered}},
			}
			for d := decisions; len(d) >= 3; d = d[3:] {
				h.Decisions = append(h.Decisions, gym.Decision{Turn: int32(d[0]), Player: int32(d[1]), Action: int32(d[2])})
			}
			e := must(gym.New(spec, gym.Defaults()))
			twin, err := e.Replay(h)
			if err != nil {
				continue
			}
			if twin.Game().Turn() != turn {
				t.Fatalf("%s: got to turn %d, want %d", spec.Name, twin.Game().Turn(), turn)
			}
			e.Restore(twin, false)
			for !e.Over() {
				must(e.Step(make([]int, spec.Players)))
			}
		}
	})
}
