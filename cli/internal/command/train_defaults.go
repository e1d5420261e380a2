package command

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/train"
)

// defaultSettings lays what the game's catalog entry says over the trainer's own defaults.
func defaultSettings(game *games.Game, league int) (train.Settings, error) {
	settings := train.DefaultSettings(game.Spec)
	settings.Opponents, settings.Yardstick, settings.Openings = game.Pool, game.Yardstick, game.OpeningMoves(league)
	if err := settings.ReadTOML(strings.NewReader(game.Training)); err != nil {
		return settings, fmt.Errorf("the catalog's Training for %s: %w", game.Spec.Name, err)
	}
	return settings, nil
}

// newRunSettings returns the defaults for the kind of run that is asked for.
func (c *call) newRunSettings(job *train.Job, asked *train.Settings) (train.Settings, error) {
	s, err := defaultSettings(c.game, c.league)
	// Only a run against the clock gains from larger updates, and one that sizes its own is left to.
	if asked.Steps == 0 && cmp.Or(asked.Batch, asked.Actors, asked.ActorGames, asked.ActorSteps) == 0 {
		widen(&s, job.Spec, cmp.Or(asked.Workers, s.Workers))
	}
	if len(asked.Opponents) > 0 { // a game's own share may suit only its own pool
		s.OpponentShare = max(s.OpponentShare, train.DefaultSettings(job.Spec).OpponentShare)
	}
	if job.Teacher != nil { // whose values the student is to give
		s.AdoptReward(job.Spec, job.Teacher)
	}
	if job.Init != nil {
		s.Adopt(job.Spec, job.Init)
	}
	if asked.Exploit != "" || asked.Imitate != "" {
		s.Opponents, s.Yardstick = nil, ""
	}
	if asked.Imitate != "" {
		s.EvalEvery = min(s.EvalEvery, 500_000) // it is cheap, and the best comes just before the games are learned by heart
	}
	return s, err
}

// widen multiplies the work of a round for every eight cores, so that each core has an actor and half of them
// have a share of an update. Updates then come as often as on eight cores, and each is less noisy.
func widen(s *train.Settings, spec env.Spec, cores int) {
	for times := min((cores+7)/8, 32); times > 1; times-- {
		wide := *s
		wide.Actors, wide.Batch = times*s.Actors, times*s.Batch
		wide.DecaySteps, wide.EvalEvery = int64(times)*s.DecaySteps, int64(times)*s.EvalEvery
		if wide.Check(spec) == nil {
			*s = wide
			return
		}
	}
}
