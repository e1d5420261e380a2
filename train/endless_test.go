package train

import (
	"fmt"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
)

// endless is a game whose position never changes. It ends only so that a test fails instead of hanging.
type endless struct {
	env.Game
	t    *testing.T
	turn int
}

func (g *endless) Reset(setup env.Setup) error { g.turn = 0; return g.Game.Reset(setup) }
func (g *endless) Step()                       { g.turn++ }
func (g *endless) Turn() int                   { return g.turn }

func (g *endless) Done() bool {
	if g.turn == 50_000 {
		g.t.Error("a game was never cut off")
	}
	return g.turn >= 50_000
}

func TestAGameThatNeverEndsStopsTheRun(t *testing.T) {
	spec := uttt.Spec()
	spec.NewGame = func() env.Game { return &endless{Game: uttt.Spec().NewGame(), t: t} }
	for _, c := range []struct {
		method string
		steps  int64
		share  float64
	}{
		{"ppo", 1, 0}, // it shows in the closing evaluation
		{"ppo", 40_000, 0}, {"search", 40_000, 0},
		{"ppo", 40_000, 1}, // the learner may wait for ever
	} {
		job := tinyJob(t, spec, c.steps)
		s := &job.Settings
		s.Opponents, s.OpponentShare, s.PastShare = []string{"random"}, c.share, 0
		s.Method, s.Simulations, s.Passes, s.ActorGames, s.EvalEvery = c.method, 2, 1, 1, 1e9
		_, err := Run(t.Context(), job)
		mention(t, fmt.Sprint(err), "not over after 10000 turns")
	}
}
