package gym_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// taker takes the given numbers of stones, one a move.
type taker []int

func (t *taker) Decide(seat env.Seat) {
	seat.(*env.SeatOf[toys.StonesState, toys.Take]).Add(toys.Take((*t)[0]))
	*t = (*t)[1:]
}

func against(player int, takes ...int) gym.Config {
	config := gym.Defaults()
	config.Player, config.Record = player, true
	config.OpponentFor = func(int64) env.Agent { return new(taker(takes)) }
	return config
}

func pile(e *gym.Env) int { return int(e.Observe().Indices.Int32s()[0]) }

func TestAStepLastsUntilTheCallerMovesAgain(t *testing.T) {
	e := must(gym.New(toys.Stones(), against(1, 3, 6, 1, 9, 2)))
	if pile(e) != toys.FullPile-10 || e.Game().Turn() != 3 {
		t.Fatalf("after the opponent's first moves, the pile is %d on turn %d", pile(e), e.Game().Turn())
	}
	for _, c := range []struct{ take, pile, turn int }{{990, 3000, 4}, {1024, 3000 - 1024 - 11, 7}} {
		must(e.Step([]int{c.take - 1}))
		if pile(e) != c.pile || e.Game().Turn() != c.turn {
			t.Errorf("after taking %d, the pile is %d on turn %d", c.take, pile(e), e.Game().Turn())
		}
	}
}

func TestOnlyTheMoverIsActiveAndWideMasksAreWhole(t *testing.T) {
	e, rng, left, runs := must(gym.New(toys.Stones(), gym.Defaults())), env.Rand(1), 0, 0
	for seed := range int64(20) {
		check(e.Reset(seed))
		mover := int(seed % 2)
		for left = toys.FullPile - int(seed); !e.Over(); {
			obs := e.Observe()
			masks := slices.Collect(slices.Chunk(obs.Mask.Bools(), toys.MostTaken))
			legal := slices.Index(append(slices.Clone(masks[mover]), false), false)
			if active := obs.Active.Bools(); !active[mover] || active[1-mover] || legal != min(left, toys.MostTaken) ||
				slices.Contains(masks[mover][legal:], true) || slices.Contains(masks[1-mover][1:], true) {
				t.Fatalf("with %d stones left, player %d has %d actions, and %v are active", left, mover, legal, active)
			}
			actions := legalActions(obs, &rng)
			rewards := must(e.Step(actions)).Rewards
			left -= actions[mover] + 1
			if left == 0 && (rewards[mover] != 1 || rewards[1-mover] != -1) {
				t.Fatalf("player %d took the last stone, and the rewards are %v", mover, rewards)
			}
			if (actions[mover]+1)%3 != 0 {
				mover = 1 - mover
			} else {
				runs++
			}
		}
	}
	if left != 0 || runs == 0 {
		t.Errorf("the last game left %d stones, and %d moves earned another", left, runs)
	}
}

type crashed struct{ env.Agent }

func (crashed) Respond([]byte, int) ([]string, error) { return nil, errors.New("crashed") }

func TestAGameThatEndsBeforeTheCallerMovesIsReportedByAStep(t *testing.T) {
	forfeits := against(1)
	forfeits.OpponentFor = func(int64) env.Agent { return crashed{} }
	for want, config := range map[float32]gym.Config{-1: against(1, 1023, 1023, 1023, 931), 1: forfeits} {
		batch := must(gym.NewBatch(toys.Stones(), config, 1))
		batch.AutoReset = gym.Never
		twin := must(gym.New(toys.Stones(), config))
		twin.Restore(must(twin.Replay(must(batch.Env(0).History()))), true)
		out, twins := must(batch.Step([]int{0})), must(twin.Step([]int{0}))
		if !out.Terminated[0] || out.Rewards[0] != want || !twins.Terminated || twins.Rewards[0] != want {
			t.Errorf("got %+v, and %+v once restored; want a reward of %v", out, twins, want)
		}
		if again := must(batch.Step([]int{0})); again.Rewards[0] != 0 {
			t.Errorf("the reward came again: %+v", again)
		}
	}
}

func TestATruncatedGameEndsOnTheCallersTurn(t *testing.T) {
	config := against(0, 3, 1)
	config.TurnLimit = 1
	e := must(gym.New(toys.Stones(), config))
	if out := must(e.Step([]int{0})); !out.Truncated || pile(e) != toys.FullPile-5 {
		t.Errorf("got %+v with a pile of %d", out, pile(e))
	}
}

func TestTheCallerHasItsFeatureSetAndTheOpponentItsOwn(t *testing.T) {
	config := against(0, 500)
	config.FeatureSet = toys.Coarse
	e := must(gym.New(toys.Stones(), config))
	must(e.Step([]int{3}))
	if got := must(e.History()).Answers; got != "301\n500\n" || pile(e) != 31 || e.Observe().Mask.Size() != 10 {
		t.Errorf("the answers are %q, the feature is %d and the mask is %v", got, pile(e), e.Observe().Mask.Shape())
	}
}
