package command

import (
	"testing"

	"github.com/broadside/broadside/internal/games/gamestest"
	"github.com/broadside/broadside/train"
)

func newRun(t *testing.T, asked train.Settings) train.Settings {
	t.Helper()
	c := &call{game: gamestest.Table[0], league: 3}
	s, err := c.newRunSettings(&train.Job{Spec: c.game.Spec}, &asked)
	if err == nil {
		err = s.Check(c.game.Spec)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestATimedRunGrowsWithItsCores(t *testing.T) {
	for _, c := range []struct {
		asked         train.Settings
		actors, batch int
	}{
		{train.Settings{Limits: train.Limits{Workers: 8}}, 8, 1024},
		{train.Settings{Limits: train.Limits{Workers: 16}}, 16, 2048},
		{train.Settings{Limits: train.Limits{Workers: 64}}, 64, 8192},
		{train.Settings{Limits: train.Limits{Workers: 1024}}, 256, 32768},
		{train.Settings{Limits: train.Limits{Workers: 64, Steps: 1000}}, 8, 1024},
		{train.Settings{Limits: train.Limits{Workers: 64}, ActorSteps: 8192}, 8, 1024},
	} {
		if s := newRun(t, c.asked); s.Actors != c.actors || s.Batch != c.batch {
			t.Errorf("%+v gets %d actors and a batch of %d", c.asked.Limits, s.Actors, s.Batch)
		}
	}
}

func TestNamedOpponentsGetAFullShare(t *testing.T) {
	if share := newRun(t, train.Settings{Opponents: []string{"rule"}}).OpponentShare; share != 0.15 {
		t.Errorf("the share is %v", share)
	}
}
