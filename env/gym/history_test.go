package gym_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/env/uttt"
)

// reader is the random agent as an outside program, which knows only what it has read.
type reader struct {
	env.Agent
	seat env.Seat
}

func (r reader) Respond(input []byte, _ int) ([]string, error) {
	if err := r.seat.Read(env.NewScanner(bytes.NewReader(input))); err != nil {
		return nil, err
	}
	r.Decide(r.seat)
	return strings.Split(strings.TrimSuffix(string(r.seat.AppendAnswer(nil)), "\n"), "\n"), nil
}

func TestARestoredGamePlaysOnAlike(t *testing.T) {
	shapes(t, func(t *testing.T, spec env.Spec, config gym.Config) {
		agent := randomOpponent(spec.FeatureSets[0])
		program := func(seed int64) env.Agent { return reader{agent(seed), spec.NewSeat(env.DefaultLeague)} }
		for kind, opponent := range []func(int64) env.Agent{nil, agent, program}[:min(2*spec.Players-1, 3)] {
			config.Record, config.OpponentFor, config.Player, config.OwnSide = true, opponent, kind%2, kind < 2
			e, twin, rng := must(gym.New(spec, config)), must(gym.New(spec, config)), env.Rand(6)
			for seed := range int64(2) {
				check(e.Reset(seed))
				for step := 0; !e.Over(); step++ {
					if rng.Intn(8) == 0 || step < 3 {
						twin.Restore(must(twin.Replay(must(e.History()))), true)
					}
					if !reflect.DeepEqual(must(twin.Clone().History()), must(e.Clone().History())) {
						t.Fatalf("opponent %d: the histories differ on turn %d", kind, e.Game().Turn())
					}
					actions := legalActions(e.Observe(), &rng)
					want, got := must(e.Step(actions)), must(twin.Step(actions))
					if !reflect.DeepEqual(got, want) || !sameRow(twin.Observe(), e.Observe(), 0, 1) || twin.Fault() != nil {
						t.Fatalf("opponent %d, turn %d: got %v, want %v", kind, e.Game().Turn(), got, want)
					}
				}
			}
		}
	})
}

func TestAGameLostByAnIllegalMoveIsRestoredAsLost(t *testing.T) {
	config := gym.Defaults()
	config.Record = true
	e := must(gym.New(uttt.Spec(), config))
	must(e.Step([]int{40, 0}))
	must(e.Step([]int{0, 40}))
	if twin := must(e.Replay(must(e.History()))); !twin.Over() || twin.Game().Result(0) != 1 {
		t.Errorf("got the result %d", twin.Game().Result(0))
	}
}

func TestBadHistoriesAreRefused(t *testing.T) {
	e, setup := must(gym.New(uttt.Spec(), gym.Defaults())), env.Setup{League: 2}
	if _, err := e.History(); err == nil {
		t.Error("there is a history without a record")
	}
	for want, h := range map[string]gym.History{
		"no league":    {},
		"run out":      {Setup: setup, Turn: 2, Answers: "4 4\n"},
		"not to turn":  {Setup: setup, Turn: 2, Answers: "4 4\n4 4\n"},
		"no player 2":  {Setup: setup, Faults: []gym.Fault{{Player: 2}}},
		"no action 81": {Setup: setup, Encoding: "uttt/1", Decisions: []gym.Decision{{Action: 81}}},
		"no answer":    {Setup: setup, Encoding: "uttt/1", Decisions: []gym.Decision{{Turn: 5}}},
	} {
		if _, err := e.Replay(h); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestACopyKeepsItsOwnLaterSeeds(t *testing.T) {
	config := gym.Defaults()
	config.TurnLimit = 1
	copied, untouched := must(gym.NewBatch(caribbean.Spec(), config, 2)), must(gym.NewBatch(caribbean.Spec(), config, 2))
	copied.Copy(1, 0)
	for range 3 {
		must(copied.Step(nil))
		must(untouched.Step(nil))
		if got := copied.Env(1).Seed(); got == copied.Env(0).Seed() || got != untouched.Env(1).Seed() {
			t.Fatalf("the copy went on to seed %d, and its source to %d", got, copied.Env(0).Seed())
		}
	}
}

func TestStepSomeMovesOnlyTheListedGames(t *testing.T) {
	batch := must(gym.NewBatch(uttt.Spec(), gym.Defaults(), 3))
	must(batch.StepSome([]int{2, 0}, []int{40, 0, 0, 0}))
	out := must(batch.StepSome([]int{1, 2}, []int{40, 0, 0, 40}))
	if !slices.Equal(out.Terminated, []bool{false, true}) || !slices.Equal(out.Rewards, []float32{0, 0, 1, -1}) {
		t.Errorf("got %+v", out)
	}
	for _, games := range [][]int{{0, 0}, {0, 3}, {0, -1}, {0}} {
		if _, err := batch.StepSome(games, []int{1, 1, 1, 1}); err == nil || batch.Env(0).Game().Turn() != 1 {
			t.Errorf("the games %v gave %v", games, err)
		}
	}
}

func TestFromTheirOwnSidesBothPlayersSeeOneGame(t *testing.T) {
	for _, full := range []bool{false, true} {
		config, rng, turns := everything(), env.Rand(7), 0
		config.OwnSide, config.FullActions = true, full
		config.FeatureSet = "caribbean/1" // the second set picks between two barrels that tie by their order
		e := must(gym.New(caribbean.Spec(), config))
		for seed := range int64(10) {
			for check(e.Reset(seed)); !e.Over() && e.Game().Turn() < 12; turns++ {
				obs := e.Observe()
				planes, mask := obs.Planes.Float32s(), obs.Mask.Bools()
				if !isPart(planes[:len(planes)/2], planes, 1, 2) || !isPart(mask[:len(mask)/2], mask, 1, 2) {
					t.Fatalf("seed %d: the players see different games:\n%s\n%s", seed, e.Render(0), e.Render(1))
				}
				actions := legalActions(obs, &rng)[:3]
				for i := range actions { // most legal actions are shots, so make the ships sail too
					actions[i] = []int{actions[i], rng.Intn(6)}[rng.Intn(2)]
				}
				must(e.Step(slices.Repeat(actions, 2)))
			}
		}
		if turns < 100 {
			t.Errorf("only %d turns were played", turns)
		}
	}
}
