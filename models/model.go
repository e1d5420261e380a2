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

// ActivationLimit is where every ReLU is clipped.
const ActivationLimit = 255.0 / nn.ActivationUnit

// New returns an untrained model for one of a game's feature sets, with the game's default reward.
func New(spec env.Spec, set env.FeatureSet, hidden1, hidden2 int, seed uint64) *Model {
	shape := ShapeFor(set, hidden1, hidden2)
	m := &Model{
		Game: spec.Name, FeatureSet: set.Name, League: env.DefaultLeague,
		Shape: shape, Discount: 1, Reward: spec.Weights(), Weights: make([]float32, WeightCount(shape)),
	}
	// The small last layers start the policy near uniform.
	limits := [...]float32{0.1, float32(math.Sqrt(6 / float64(hidden1))), 0.03, 0.2, 0.2}
	rng := env.Rand(seed)
	for i, layer := range Layers(shape, m.Weights) {
		limit, values := limits[i], valueRows(shape, i)
		for j := range layer.Matrix {
			if j == (layer.Inputs-values)*layer.Outputs { // the real values, however many, move a unit about as much as one
				limit = float32(math.Sqrt(1 / float64(values)))
			}
			layer.Matrix[j] = (2*rng.Float32() - 1) * limit
		}
	}
	return m
}
