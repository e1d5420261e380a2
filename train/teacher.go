package train

import (
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/learner"
	"github.com/broadside/broadside/train/internal/selfplay"
	"github.com/broadside/broadside/train/settings"
)

// newActor returns an actor that goes on from state, and keeps it up to date.
func (t *trainer) newActor(state *selfplay.State) selfplay.Collector {
	s := &t.Settings
	config := selfplay.Config{
		Spec: t.Spec, Set: t.set, League: s.League, Shape: s.Shape(t.set), Reward: s.RewardWeights(t.Spec),
		Discount: float32(s.Discount), Lambda: float32(s.Lambda), Joint: float32(s.JointValue), Steps: s.ActorSteps,
		Stages: t.curriculum,
	}
	switch {
	case s.Imitate != "":
		return t.examples.taught.NewActor(s.ActorSteps, &state.Rand)
	case t.teacher != nil:
		config.Teacher = t.teacher
		config.TeacherSet, _ = t.teacher.Fit(t.Spec) // meetTeacher has tried it
	case t.searches():
		return selfplay.NewSearcher(config, max(s.Simulations, 1), state)
	}
	return selfplay.NewActor(config, state)
}

func (t *trainer) meetTeacher() (err error) {
	if t.teacher, err = models.Decode(t.state.Teacher); err != nil {
		return err
	}
	_, err = t.teacher.Fit(t.Spec)
	return err
}

// searches reports whether a search is what teaches. A teacher's model or saved games take the method's place.
func (t *trainer) searches() bool {
	return t.Settings.Method == settings.Search && t.teacher == nil && t.Settings.Imitate == ""
}

func (t *trainer) newLearner() (*learner.Learner, error) {
	l, err := learner.New(t.Settings.Shape(t.set), &t.state.Learner, t.Settings.Batch, t.threads)
	if err == nil {
		l.Turn(selfplay.Symmetries(t.set))
	}
	return l, err
}

// teach learns from one round of batches.
func (t *trainer) teach(batches []*selfplay.Batch) (learner.Stats, error) {
	s := &t.Settings
	hyper := learner.Hyper{
		Objective: learner.Objective{
			Clip: float32(s.Clip), Value: float32(s.ValueWeight), Entropy: float32(s.Entropy), MinUse: float32(s.MinUse),
		},
		LearningRate: s.RateAt(t.state.Steps), WeightDecay: s.WeightDecay, Bits: s.RoundBits,
	}
	if t.searches() { // a searched position costs far more to play than to learn from
		hyper.Passes = s.Passes
	}
	if s.RoundUntil > 0 {
		hyper.Rounding = min(float64(t.state.Steps-s.RoundFrom)/float64(s.RoundUntil-s.RoundFrom), 1)
	}
	stats, err := t.learner.Learn(batches, hyper)
	t.learner.Pin(t.state.Average)
	return stats, err
}
