package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/models"
)

// Layers are all the sources of a run's settings. Over Default, each replaces what those before it say.
type Layers struct {
	Spec env.Spec

	// The game's own defaults.
	Pool      []string
	Yardstick string
	Openings  func(league int) int // may be nil
	Game      Layer

	// The models that a new run is given, or nil; see AdoptReward and Adopt.
	Teacher, Init *models.Model
	// Run is what a run that continues has recorded, or nil. It takes the place of all of the above.
	Run *Settings

	File, Flags Layer
}

// Resolve returns the settings, unchecked. A value means the same whether the file or the flags give it.
func (l *Layers) Resolve() Settings {
	var s Settings
	if l.Run != nil {
		s = *l.Run
		s.Limits = DefaultLimits()
	} else {
		s = l.defaults()
	}
	l.File.apply(&s)
	l.Flags.apply(&s)

	var sets []string
	for _, set := range l.Spec.FeatureSets {
		sets = append(sets, set.Name)
	}
	s.Game, s.Method = l.Spec.Name, strings.ToLower(s.Method)
	s.Features = setting.Spelled(cmp.Or(s.Features, sets[0]), sets)
	if s.Imitate != "" {
		s.Imitate = filepath.Clean(setting.Path(s.Imitate))
	}
	return s
}

// defaults returns those for the kind of new run that is asked for.
func (l *Layers) defaults() Settings {
	s := Default(l.Spec)
	fullShare := s.OpponentShare
	s.Opponents, s.Yardstick = slices.Clone(l.Pool), l.Yardstick
	l.Game.apply(&s)

	asked := Settings{League: s.League, Limits: Limits{Workers: s.Workers}}
	l.File.apply(&asked)
	l.Flags.apply(&asked)
	if l.Openings != nil && !l.Game.names("openings") && l.Spec.NewGame().Reset(env.Setup{League: asked.League}) == nil {
		s.Openings = l.Openings(asked.League)
	}
	s.League = asked.League
	if asked.Features != "" && !strings.EqualFold(asked.Features, cmp.Or(s.Features, l.Spec.FeatureSets[0].Name)) {
		s.Shallow = false // the game's choice is for its own features
	}
	// Only a run against the clock gains from larger updates, and one that sizes its own is left to.
	if asked.Steps == 0 && cmp.Or(asked.Batch, asked.Actors, asked.ActorGames, asked.ActorSteps) == 0 {
		s.scaleRounds(l.Spec, asked.Workers)
	}
	if len(asked.Opponents) > 0 { // a game's own share may suit only its own pool
		s.OpponentShare = max(s.OpponentShare, fullShare)
	}
	if asked.Exploit != "" || asked.Imitate != "" {
		s.Opponents, s.Yardstick, s.Stages, s.Exploiters = nil, "", nil, nil
	}
	if l.Teacher != nil || l.Init != nil { // a game's curriculum is for a beginner
		s.Stages = slices.DeleteFunc(s.Stages, func(text string) bool {
			stage, _ := s.ParseStage(l.Spec, text)
			return stage.Share == 0
		})
	}
	if l.Teacher != nil {
		s.Exploiters = nil
	}
	if asked.Imitate != "" {
		s.EvalEvery = min(s.EvalEvery, 500_000) // it is cheap, and the best comes just before the games are learned by heart
	}
	if l.Teacher != nil { // whose values the student is to give
		s.AdoptReward(l.Spec, l.Teacher)
	}
	if l.Init != nil {
		s.Adopt(l.Spec, l.Init)
	}
	return s
}

// scaleRounds multiplies the work of a round for every eight cores, so that each core has an actor and half of them
// have a share of an update. Updates then come as often as on eight cores, and each is less noisy.
func (s *Settings) scaleRounds(spec env.Spec, cores int) {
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
