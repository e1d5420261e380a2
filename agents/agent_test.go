package agents_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/stones"
	"github.com/broadside/broadside/models"
)

// survivor is a seat that has lost all but its unit 2.
type survivor struct {
	env.Seat
	t       *testing.T
	feature uint16
}

func (s survivor) Active(unit int) bool { return unit == 2 }

func (s survivor) Observe(unit int, obs *env.Observation) {
	if !s.Active(unit) {
		s.t.Errorf("the inactive unit %d is observed", unit)
	}
	obs.Features = append(obs.Features[:0], s.feature)
}

func TestDiceAreCastOnAnActiveUnit(t *testing.T) {
	var one, other agents.Dice
	if one.For(survivor{t: t, feature: 1}).Uint64() == other.For(survivor{t: t, feature: 2}).Uint64() {
		t.Error("two positions give the same dice")
	}
}

func TestGameBlindAgentsPlayTurnsWideActionsAndOtherSets(t *testing.T) {
	for _, set := range stones.Spec().Sets() {
		spec, _ := stones.Spec().With(set.Name)
		net, err := models.New(spec, 32, 8, 1).Network()
		if err != nil {
			t.Fatal(err)
		}
		rollouts, simulations := rollout.Defaults(), tree.Defaults()
		rollouts.Iters, rollouts.Depth, simulations.Iters = 300, 1, 300
		for name, agent := range map[string]agents.Agent{
			"random": random.New(random.Defaults()), "policy": policy.New(net, policy.Config{Sample: true}),
			"search": rollout.New(net, rollouts), "tree": tree.New(net, simulations),
		} {
			game, largest := spec.NewGame(), 0
			if err := game.Reset(env.Setup{Seed: 7}); err != nil {
				t.Fatal(err)
			}
			for agent = agents.Viewing(agent, set.Observe, set.Choose); !game.Done(); game.Step() {
				mover := 1 - game.Lines(0)
				agent.Decide(game.Seat(mover))
				answer := strings.Fields(string(game.Seat(mover).AppendAnswer(nil)))
				if err := game.Answer(mover, answer); err != nil {
					t.Fatalf("%s in %s answers %q: %v", name, set.Name, answer, err)
				}
				taken, _ := strconv.Atoi(answer[0])
				if largest = max(largest, taken); set.Name == stones.Coarse && taken%100 != 1 {
					t.Fatalf("%s takes %d, which %s has no action for", name, taken, set.Name)
				}
				if _, explains := agents.Explain(agent); explains != (name == "search" || name == "tree") {
					t.Fatalf("whether %s explains itself is %v", name, explains)
				}
			}
			if largest <= env.MaxActions {
				t.Errorf("%s in %s never takes more than %d", name, set.Name, largest)
			}
		}
	}
}
