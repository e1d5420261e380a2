package train

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
)

const endlessTurns = 30

// bottomless is Stones with a pile that never shrinks.
type bottomless struct{ toys.StonesState }

func (s *bottomless) Step([][]toys.Take, *env.Rand) { s.Mover = 1 - s.Mover }

type bottomlessEncoder struct{ coarse toys.CoarseEncoder }

func (e bottomlessEncoder) Next(s *bottomless, plan *env.Plan[toys.Take]) (int, bool) {
	return e.coarse.Next(&s.StonesState, plan)
}

func (e bottomlessEncoder) Observe(s *bottomless, plan *env.Plan[toys.Take], obs *env.Observation) {
	e.coarse.Observe(&s.StonesState, plan, obs)
}

func (e bottomlessEncoder) Choose(s *bottomless, plan *env.Plan[toys.Take], action int) {
	e.coarse.Choose(&s.StonesState, plan, action)
}

// endless is a game whose rules never end it.
func endless() env.Spec {
	set := env.Encode[bottomless, toys.Take, bottomlessEncoder](must(toys.Stones().FeatureSet(toys.Coarse)))
	return env.Define(env.Spec{
		Name: "endless", Rules: 1, Players: 2, TurnBased: true, MaxTurns: endlessTurns, FeatureSets: []env.FeatureSet{set},
	}, env.Hooks[bottomless, toys.Take]{})
}

func TestAGameThatItsRulesNeverEndEndsAtMaxTurns(t *testing.T) {
	for _, method := range []string{"ppo", "search"} {
		for _, share := range []float64{0, 1} {
			job := tinyJob(t, endless(), 1000)
			s := &job.Settings
			s.Opponents, s.OpponentShare, s.PastShare = []string{"random"}, share, 0
			s.Method, s.Simulations, s.Passes, s.ActorGames, s.EvalEvery = method, 2, 1, 1, 1e9
			finish(t, job)
			if last := job.lastRecord(); last.GameTurns != endlessTurns || last.Scores["random"].Score != 0.5 {
				t.Errorf("%s: games last %v turns, and the scores are %v", method, last.GameTurns, last.Scores)
			}
		}
	}
}
