package models

import (
	"fmt"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Layer is a row-major matrix of Inputs rows by Outputs columns, and a bias for each output or none.
type Layer struct {
	Name            string
	Inputs, Outputs int
	Matrix, Bias    []float32
}

// The places of the layers. Only a network that scores candidates has the last two, which have no bias.
const (
	Embedding = iota // a row for each binary feature of the position, and then for each real value
	Hidden
	Output    // the logits of the fixed actions, or else the scorer's units, and then the value
	Candidate // as Embedding, for a candidate; its sum is added to the scorer's units
	Score     // turns those units into the candidate's logit
)

const (
	// maxFeatures is as many as an env.Observation can number.
	maxFeatures = 1 << 16
	// scorerUnits is a new network's Scorer.
	scorerUnits = 32
)

// ShapeFor returns the shape of a new network for a feature set.
func ShapeFor(set env.FeatureSet, hidden1, hidden2 int) nn.Shape {
	s := nn.Shape{Features: set.Features, Values: set.Values, Hidden1: hidden1, Hidden2: hidden2, Actions: len(set.Actions)}
	if set.MaxCandidates > 0 {
		s.CandidateFeatures, s.CandidateValues, s.Scorer = set.Candidate.Features, set.Candidate.Values, scorerUnits
	}
	return s
}

// WeightCount is the number of weights in a network, biases included.
func WeightCount(s nn.Shape) int {
	return (s.Features+s.Values+1)*s.Hidden1 + (s.Hidden1+1)*s.Hidden2 + (s.Hidden2+1)*(s.Actions+s.Scorer+1) +
		(s.CandidateFeatures+s.CandidateValues+1)*s.Scorer
}

// Layers returns views of WeightCount(s) numbers, such as weights or their gradients.
func Layers(s nn.Shape, flat []float32) []Layer {
	layers := []Layer{
		{Name: "embedding", Inputs: s.Features + s.Values, Outputs: s.Hidden1},
		{Name: "hidden", Inputs: s.Hidden1, Outputs: s.Hidden2},
		{Name: "output", Inputs: s.Hidden2, Outputs: s.Actions + s.Scorer + 1},
		{Name: "candidate", Inputs: s.CandidateFeatures + s.CandidateValues, Outputs: s.Scorer},
		{Name: "score", Inputs: s.Scorer, Outputs: 1},
	}
	if s.Scorer == 0 {
		layers = layers[:Candidate]
	}
	for i := range layers {
		l := &layers[i]
		size := l.Inputs * l.Outputs
		l.Matrix, flat = flat[:size:size], flat[size:]
		if i < Candidate {
			l.Bias, flat = flat[:l.Outputs:l.Outputs], flat[l.Outputs:]
		}
	}
	return layers
}

// valueRows is how many of a layer's rows, the last ones, are for real values.
func valueRows(s nn.Shape, layer int) int {
	return [Score + 1]int{Embedding: s.Values, Candidate: s.CandidateValues}[layer]
}

// describe says what a network of this shape reads and chooses among.
func describe(s nn.Shape) string {
	text := fmt.Sprintf("%d features", s.Features)
	if s.Values > 0 {
		text += fmt.Sprintf(", %d values", s.Values)
	}
	if s.Scorer > 0 {
		return text + fmt.Sprintf(", candidates of %d features and %d values", s.CandidateFeatures, s.CandidateValues)
	}
	return text + fmt.Sprintf(", %d actions", s.Actions)
}

func checkShape(s nn.Shape) error {
	type size struct {
		name                  string
		n, least, most, chunk int
	}
	sizes := []size{
		{"values", s.Values, 0, env.MaxValues, 1},
		{"features", s.Features, 1 - min(s.Values, 1), maxFeatures, 1},
		{"units in the first layer", s.Hidden1, 32, nn.MaxHidden, 32},
		{"units in the second layer", s.Hidden2, 1, nn.MaxHidden, 1},
	}
	if s.Scorer == 0 {
		sizes = append(sizes, size{"actions", s.Actions, 1, env.MaxActions, 1},
			size{"candidate's features and no scorer", s.CandidateFeatures, 0, 0, 1},
			size{"candidate's values and no scorer", s.CandidateValues, 0, 0, 1})
	} else {
		sizes[1].least = 0 // the candidates may say it all
		sizes = append(sizes, size{"units in the scorer", s.Scorer, 32, nn.MaxHidden, 32},
			size{"actions beside its candidates", s.Actions, 0, 0, 1},
			size{"values for a candidate", s.CandidateValues, 0, env.MaxValues, 1},
			size{"features for a candidate", s.CandidateFeatures, 1 - min(s.CandidateValues, 1), maxFeatures, 1})
	}
	for _, size := range sizes {
		if size.n < size.least || size.n > size.most {
			return fmt.Errorf("the model has %d %s, not from %d to %d", size.n, size.name, size.least, size.most)
		}
		if size.n%size.chunk != 0 {
			return fmt.Errorf("the model has %d %s, not a multiple of %d", size.n, size.name, size.chunk)
		}
	}
	return nil
}
