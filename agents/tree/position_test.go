package tree

import (
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/features"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// inTwoParts plays Stones by two decisions a turn, each of which adds 1 or 2 to what is taken.
type inTwoParts struct{ taken toys.Take }

func (*inTwoParts) Next(s *toys.StonesState, plan *env.Plan[toys.Take]) (int, bool) {
	return plan.Key + 1, len(plan.Orders) == 0
}

func (e *inTwoParts) Observe(s *toys.StonesState, plan *env.Plan[toys.Take], obs *env.Observation) {
	obs.Features = append(obs.Features, uint16(s.Pile))
	for part := toys.Take(1); part <= 2 && int(e.taken+part) <= s.Pile; part++ {
		obs.Allow(int(part))
	}
}

func (e *inTwoParts) Choose(s *toys.StonesState, plan *env.Plan[toys.Take], action int) {
	e.taken += toys.Take(action)
	if plan.Key == 1 || int(e.taken) == s.Pile {
		plan.Add(e.taken)
		e.taken = 0
	}
}

// Taking 3 again and again wins from any pile, and little else is safe, since the other could do the same.
func TestPlaysATurnOfSeveralDecisionsWithoutAPosition(t *testing.T) {
	layout := features.Layout{Name: "stones/parts-1", Actions: features.Count(3)}
	layout.Flags("pile", features.Count(toys.SmallPile+1))
	stones := toys.Stones()
	stones.FeatureSets = []env.FeatureSet{env.Encode[toys.StonesState, toys.Take, inTwoParts](layout.Set())}
	stones = env.Define(stones, env.Hooks[toys.StonesState, toys.Take]{})
	set := stones.FeatureSets[0]
	deep, shallow := models.New(stones, set, 32, 8, 1), models.New(stones, set, 32, 8, 1)
	shallow.MakeShallow()
	for _, net := range []*nn.Network{nil, must(deep.Network()), must(shallow.Network())} {
		for seed := range 16 {
			game := stones.NewGame()
			must(game, game.Reset(env.Setup{Seed: int64(seed), League: 2}))
			players := []agents.Agent{New(set.NewControls(), net, fixed(5000)), New(set.NewControls(), net, fixed(5000))}
			starter := seed % 2
			players[starter].Decide(game.Seat(starter))
			if weighed, _ := agents.Explain(players[starter]); len(weighed.Candidates) != 4 {
				t.Fatalf("seed %d: it weighed %+v", seed, weighed)
			}
			answers := play(game, players...)
			if game.Result(starter) != 1 {
				t.Errorf("seed %d: the player who starts loses by %q", seed, answers)
			}
		}
	}
}

func TestRefusesTheGamesInWhichItIsNotSound(t *testing.T) {
	lopsided := toys.Stones()
	lopsided.ZeroSum = false
	for want, spec := range map[string]env.Spec{
		"chance": toys.Pig(), "hides": shadows.Spec(), "at once": caribbean.Spec(),
		"more than two": toys.Knockout(), "zero-sum": lopsided,
	} {
		if err := Suits(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec.Name, err, want)
		}
	}
	if err := Suits(toys.Stones()); err != nil {
		t.Error(err)
	}
}
