// Package models holds trained networks: their weights, their files, their
// quantisation, and the ones that come with Broadside.
package models

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Model is a network at full precision, with what is needed to use it rightly.
type Model struct {
	Game       string
	FeatureSet string // see env.FeatureSet
	League     int    // the league it was trained in
	Steps      int64  // the decisions it was trained on
	Shape      nn.Shape
	Discount   float32
	Reward     []float32 // a weight for each of the game's terms
	Weights    []float32 // the Layers, one after another
}

// Layer is a row-major matrix of Inputs rows by Outputs columns, and a bias for each output.
type Layer struct {
	Name            string
	Inputs, Outputs int
	Matrix, Bias    []float32
}

// ActivationLimit is where both hidden layers' ReLU is clipped.
const ActivationLimit = 255.0 / nn.ActivationUnit

// WeightCount is the number of weights in a network, biases included.
func WeightCount(s nn.Shape) int {
	return (s.Features+1)*s.Hidden1 + (s.Hidden1+1)*s.Hidden2 + (s.Hidden2+1)*(s.Actions+1)
}

// Layers returns views of WeightCount(s) numbers, such as weights or their
// gradients. The last layer's outputs are the actions' logits, then the value.
func Layers(s nn.Shape, flat []float32) [3]Layer {
	layers := [3]Layer{
		{Name: "embedding", Inputs: s.Features, Outputs: s.Hidden1},
		{Name: "hidden", Inputs: s.Hidden1, Outputs: s.Hidden2},
		{Name: "output", Inputs: s.Hidden2, Outputs: s.Actions + 1},
	}
	for i := range layers {
		l := &layers[i]
		size, end := l.Inputs*l.Outputs, (l.Inputs+1)*l.Outputs
		l.Matrix, l.Bias, flat = flat[:size:size], flat[size:end:end], flat[end:]
	}
	return layers
}

// New returns an untrained model for one of a game's feature sets, with the game's default reward.
func New(spec env.Spec, set env.FeatureSet, hidden1, hidden2 int, seed uint64) *Model {
	shape := nn.Shape{Features: set.Features, Hidden1: hidden1, Hidden2: hidden2, Actions: len(set.Actions)}
	m := &Model{
		Game: spec.Name, FeatureSet: set.Name, League: env.DefaultLeague,
		Shape: shape, Discount: 1, Reward: spec.Weights(), Weights: make([]float32, WeightCount(shape)),
	}
	// The small output layer starts the policy near uniform.
	limits := [3]float32{0.1, float32(math.Sqrt(6 / float64(hidden1))), 0.03}
	rng := env.Rand(seed)
	for i, layer := range Layers(shape, m.Weights) {
		for j := range layer.Matrix {
			layer.Matrix[j] = (2*rng.Float32() - 1) * limits[i]
		}
	}
	return m
}
