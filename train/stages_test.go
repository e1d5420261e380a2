package train

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models"
)

// dealt notes the league and the last option of the training games, whenever those change.
type dealt struct {
	sync.Mutex
	kinds []string
	games [4]int // by league
}

type watchedGame struct {
	env.Game
	*dealt
}

func (g watchedGame) Reset(setup env.Setup) error {
	g.Lock()
	defer g.Unlock()
	kind := fmt.Sprint(setup.League, " ", setup.Option(caribbean.OptionBarrels, -1))
	if setup.Seed < 0 {
		g.games[setup.League]++
	}
	if setup.Seed < 0 && !slices.Contains(g.kinds, kind) {
		g.kinds = append(g.kinds, kind)
	}
	return g.Game.Reset(setup)
}

func TestStagesChangeTheGamesInTurn(t *testing.T) {
	for _, place := range []string{"here", "on a worker"} {
		spec, seen := caribbean.Spec(), new(dealt)
		spec.NewGame = func() env.Game { return watchedGame{caribbean.Spec().NewGame(), seen} }
		job := tinyJob(t, spec, 5000)
		job.Settings.EvalEvery = 1 << 20 // an evaluation plays the run's own league
		job.Settings.Stages = []string{"steps=1k,league=1", " Steps = 2000, option.BarrelCount=12,"}
		if place != "here" {
			job, _ = withWorker(job, 1000)
		}
		finish(t, job)
		if got := strings.Join(seen.kinds, "; "); got != "1 -1; 3 12; 3 -1" {
			t.Errorf("%s, the leagues and the barrels are %s", place, got)
		}
	}
}

func TestAStageMayHaveAShareOfTheGames(t *testing.T) {
	spec, seen := shadows.Spec(), new(dealt)
	spec.NewGame = func() env.Game { return watchedGame{shadows.Spec().NewGame(), seen} }
	job := tinyJob(t, spec, 10_000)
	job.Settings.EvalEvery, job.Settings.Stages = 1<<20, []string{"share=0.5,league=0", "steps=1M,league=1", "share=0.3,league=2"}
	finish(t, job)
	total := float64(seen.games[0] + seen.games[1] + seen.games[2]) // the closing evaluation plays league 3
	for league, want := range []float64{0.5, 0.2, 0.3} {
		if math.Abs(float64(seen.games[league])/total-want) > 0.05 {
			t.Errorf("the games by league are %v", seen.games)
		}
	}
}

func TestAStageHasItsOwnReward(t *testing.T) {
	plain, staged, direct := tinyJob(t, shadows.Spec(), 2000), tinyJob(t, shadows.Spec(), 2000), tinyJob(t, shadows.Spec(), 2000)
	staged.Settings.Stages, direct.Settings.Reward["jumps"] = []string{"steps=1M,reward.jumps=-1"}, -1
	var best []*models.Model
	for _, job := range []Job{plain, staged, direct} {
		finish(t, job)
		best = append(best, must(models.Load(job.file("best.msgpack"))))
	}
	if slices.Equal(best[0].Weights, best[1].Weights) || !slices.Equal(best[1].Weights, best[2].Weights) ||
		!slices.Equal(best[1].Reward, best[2].Reward) {
		t.Errorf("a run in a stage is not the run with that stage's reward; its model has the reward %v", best[1].Reward)
	}
}

func withExploiters(job Job) Job {
	s := &job.Settings
	s.Stages, s.Exploiters = []string{"steps=1200,league=1,reward.boards=1"}, []string{"steps=500", "steps=600,reward.boards=2"}
	s.ExploiterEvery, s.ExploiterShare, s.PastPolicies, s.OpponentShare, s.PastShare = 1, 0.5, 2, 0.2, 0.2
	return job
}

func TestExploitersJoinThePoolAndARunWithThemContinuesExactly(t *testing.T) {
	whole, parts := withExploiters(tinyJob(t, uttt.Spec(), 6000)), withExploiters(tinyJob(t, uttt.Spec(), 0))
	mention(t, finish(t, whole), "an exploiter: steps=500", "an exploiter: steps=600")
	pool := whole.savedState().Pool
	if len(pool.Exploiters) != 2 || len(pool.Past) != 2 || pool.ExploiterCount < 3 {
		t.Fatalf("the pool has %d of %d exploiters, and %d past policies", len(pool.Exploiters), pool.ExploiterCount, len(pool.Past))
	}
	for _, exploiter := range pool.Exploiters {
		if slices.ContainsFunc(pool.Past, func(p pastPolicy) bool { return slices.Equal(p.Weights, exploiter.Weights) }) {
			t.Errorf("%s has learned nothing", exploiter.Name)
		}
	}
	if _, played := pool.Edges[pool.Exploiters[0].Name]; !played {
		t.Errorf("only these have been played: %v", pool.Edges)
	}
	for _, parts.Settings.Steps = range []int64{1000, 1500, 3500, 6000} {
		finish(t, parts)
	}
	sameRun(t, parts, whole)

	remote, worker := withWorker(withExploiters(tinyJob(t, uttt.Spec(), 4000)), 1000)
	finish(t, remote)
	if !strings.Contains(fmt.Sprint(worker.outcomes), "exploiter-") {
		t.Errorf("a worker has played only %v", worker.outcomes)
	}
}

func TestBadStagesAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"league=1":               "needs a length",
		"steps=1,share=0.5":      "or else a share",
		"share=1.5":              "more than 1",
		"steps=soon":             "whole number",
		"steps=1,win=1":          "reward.NAME=WEIGHT",
		"steps=1,reward.gold=1":  "unknown reward term",
		"steps=1,reward.win=1e9": "not from -100 to 100",
		"steps=1,league=9":       "no league 9",
		"steps=1,option.fog=1":   "unknown option",
	} {
		job := tinyJob(t, caribbean.Spec(), 100)
		job.Settings.Stages = []string{text}
		refuse(t, job, "stages", cause)
	}
	job := tinyJob(t, shadows.Spec(), 100)
	job.Settings.Stages = []string{"steps=1,option.width=0"}
	refuse(t, job, "stages", "width is")
	job.Settings.Stages, job.Settings.Exploiters = nil, []string{"steps=1"}
	refuse(t, job, "plays against itself")
}

func FuzzStage(f *testing.F) {
	f.Add("steps=5M,league=2,option.shipsPerPlayer=1,reward.win=0.5")
	spec := caribbean.Spec()
	f.Fuzz(func(t *testing.T, text string) {
		s := DefaultSettings(spec)
		if stage, err := s.ParseStage(spec, text); err == nil && (stage.Steps < 0 || stage.Share < 0 || len(stage.Reward) != len(spec.Terms)) {
			t.Errorf("%q gives %+v", text, stage)
		}
	})
}
