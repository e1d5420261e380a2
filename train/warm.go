package train

import (
	"errors"
	"fmt"
	"slices"
)

// startingWeights returns the weights of the job's Init in the job's feature set and size, and a note if the set is another.
func (j *Job) startingWeights() (weights []float32, note string, err error) {
	from, err := j.Init.Fit(j.Spec)
	if err != nil {
		return nil, "", err
	}
	s := &j.Settings
	start := j.Init
	if from.Name != j.set.Name {
		if start, note, err = j.Init.Carry(from, j.set); err != nil {
			return nil, "", fmt.Errorf("%w; learn from the model with -teacher", err)
		}
	}
	if was := start.Shape; was.Hidden1 != s.Hidden1 || was.Hidden2 != s.Hidden2 {
		if start, err = start.Widen(s.Hidden1, s.Hidden2, uint64(s.Seed)); err != nil {
			return nil, "", fmt.Errorf("the settings ask for %d and %d hidden units, but %w; learn from the starting model with -teacher",
				s.Hidden1, s.Hidden2, err)
		}
	}
	if s.Shallow && !start.Shape.Shallow {
		return nil, "", errors.New("the starting model is not shallow, but the settings ask for that; learn from it with -teacher")
	}
	if want := s.Shape(j.set); start.Shape.Scorer != want.Scorer {
		return nil, "", fmt.Errorf("the starting model scores candidates with %d units, and a run does with %d; "+
			"learn from it with -teacher", start.Shape.Scorer, want.Scorer)
	}
	return slices.Clone(start.Weights), note, nil
}
