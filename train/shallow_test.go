package train

import (
	"testing"

	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/settings"
)

func TestAShallowNetworkStaysShallowHoweverItLearns(t *testing.T) {
	for name, change := range map[string]func(*settings.Settings){
		"ppo":      func(*settings.Settings) {},
		"search":   func(s *settings.Settings) { s.Method, s.Simulations = settings.Search, 2 },
		"rounding": func(s *settings.Settings) { s.RoundFrom, s.RoundUntil, s.RoundBits = 100, 500, 3 },
	} {
		job := tinyJob(t, uttt.Spec(), 1000)
		job.Settings.Features, job.Settings.Shallow = "uttt/2", true
		change(&job.Settings)
		succeed(t, job.settle(""))
		finish(t, job)
		for _, path := range job.checkpoints() {
			if !must(models.Load(path)).Shape.Shallow {
				t.Errorf("%s: %s is not shallow", name, path)
			}
		}
	}
}

func TestADeepModelCannotStartAShallowRun(t *testing.T) {
	job := tinyJob(t, uttt.Spec(), 300)
	job.Settings.Shallow = true
	job.Init = models.New(job.Spec, job.set, job.Settings.Hidden1, job.Settings.Hidden2, 1)
	refuse(t, job, "not shallow", "-teacher")
}

// An untrained network plays no better than chance by itself, but a search with it sees the wins that are near.
func TestARunOfTheSearchMethodIsJudgedBySearchWhoeverTeachesIt(t *testing.T) {
	for _, taught := range []bool{false, true} {
		job := tinyJob(t, uttt.Spec(), 300)
		job.Settings.Method, job.Settings.Simulations, job.Settings.EvalGames = settings.Search, 2, 40
		if taught {
			job.Teacher = models.New(job.Spec, job.set, 32, 4, 7)
		}
		finish(t, job)
		if got := job.lastRecord().Scores["random"]; got.Score < 0.85 {
			t.Errorf("with a teacher: %v; the score against random is %+v", taught, got)
		}
	}
}
