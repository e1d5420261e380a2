package models

import (
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
)

// Widen returns the model with wider hidden layers and the same outputs. Each new unit is a copy of an old one, and the
// two share the old one's outgoing weights at random, so that training moves them apart (Net2Net, by Chen and others, 2016).
func (m *Model) Widen(hidden1, hidden2 int, seed uint64) (*Model, error) {
	was := m.Shape
	if hidden1 < was.Hidden1 || hidden2 < was.Hidden2 {
		return nil, fmt.Errorf("hidden layers of %d and %d units cannot be made narrower", was.Hidden1, was.Hidden2)
	}
	if was.Shallow {
		return nil, errors.New("a shallow model cannot be widened")
	}
	wide := *m
	wide.Shape.Hidden1, wide.Shape.Hidden2, wide.Reward = hidden1, hidden2, slices.Clone(m.Reward)
	wide.Weights = make([]float32, WeightCount(wide.Shape))
	old, layers := Layers(was, m.Weights), Layers(wide.Shape, wide.Weights)
	for i, layer := range layers {
		for input := range old[i].Inputs {
			copy(layer.row(input), old[i].row(input))
		}
		copy(layer.Bias, old[i].Bias)
	}
	rng := env.Rand(seed)
	for i := Embedding; i < Output; i++ {
		for unit := old[i].Outputs; unit < layers[i].Outputs; unit++ {
			split(layers[i], layers[i+1], weightiest(layers[i+1], unit), unit, &rng)
		}
	}
	return &wide, nil
}

// weightiest returns the one of a layer's first inputs that has the largest weights.
func weightiest(layer Layer, count int) (best int) {
	var most float32
	for input := range count {
		var size float32
		for _, weight := range layer.row(input) {
			size += float32(weight * weight) // float32() keeps every machine from fusing the two
		}
		if size > most {
			best, most = input, size
		}
	}
	return best
}

// split makes twin a copy of one of a layer's units, and gives it a part of that unit's weights in the next layer.
func split(layer, next Layer, unit, twin int, rng *env.Rand) {
	for input := range layer.Inputs {
		layer.row(input)[twin] = layer.row(input)[unit]
	}
	layer.Bias[twin] = layer.Bias[unit]
	kept, given := next.row(unit), next.row(twin)
	for i, weight := range kept {
		given[i] = float32(weight * rng.Float32())
		kept[i] -= given[i]
	}
}
