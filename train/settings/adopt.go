package settings

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
)

// warmAveraging is the least share of a warm start that its checkpoints average over.
const warmAveraging = 0.25

// Adopt suits the settings to a model that a run is to start from. They take its feature set, shape, discount and
// reward, and the learning rate goes on from where the schedule would be after the model's steps: a
// beginner's rate would undo its training. Call it once, before changing any of those.
func (s *Settings) Adopt(spec env.Spec, m *models.Model) {
	s.Features, s.Hidden1, s.Hidden2 = m.FeatureSet, m.Shape.Hidden1, m.Shape.Hidden2
	s.Shallow = m.Shape.Shallow
	s.AdoptReward(spec, m)
	if m.Steps > 0 && s.DecaySteps > 0 {
		s.LearningRate = widen(float32(s.LearningRate / math.Sqrt(1+float64(m.Steps)/float64(s.DecaySteps))))
		s.DecaySteps += m.Steps
		s.Averaging = max(s.Averaging, warmAveraging)
	}
}

// AdoptReward takes a model's discount and reward, which say what its value means. A student needs its teacher's.
func (s *Settings) AdoptReward(spec env.Spec, m *models.Model) {
	s.Discount, s.Reward = widen(m.Discount), map[string]float64{}
	for i, term := range spec.Terms[:min(len(spec.Terms), len(m.Reward))] {
		s.Reward[term.Name] = widen(m.Reward[i])
	}
}
