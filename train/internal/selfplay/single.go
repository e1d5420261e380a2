package selfplay

import (
	"math"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/kernels"
)

// single runs the network at full precision on one observation at a time, for a tree search.
type single struct {
	layers  [3]models.Layer // the dense ones are padded to whole strips
	outputs [3][]float32
	value   int // the output that holds it
}

// load copies what it must pad, and reads the first layer in place.
func (s *single) load(layers [3]models.Layer) {
	s.layers[0], s.value = layers[0], layers[2].Outputs-1
	for i, layer := range layers[1:] {
		width := (layer.Outputs + kernels.Strip - 1) / kernels.Strip * kernels.Strip
		padded := models.Layer{
			Inputs: layer.Inputs, Outputs: width, Matrix: make([]float32, layer.Inputs*width), Bias: make([]float32, width),
		}
		for row := range layer.Inputs {
			copy(padded.Matrix[row*width:], layer.Matrix[row*layer.Outputs:][:layer.Outputs])
		}
		copy(padded.Bias, layer.Bias)
		s.layers[i+1] = padded
	}
	for i, layer := range s.layers {
		s.outputs[i] = make([]float32, layer.Outputs)
	}
}

// Evaluate implements tree.Evaluator.
func (s *single) Evaluate(features, actions []uint16, logits []float32) float32 {
	first, second, last := s.outputs[0], s.outputs[1], s.outputs[2]
	kernels.Gather(first, s.layers[0].Matrix, features)
	kernels.BiasClip(first, first, s.layers[0].Bias, 0, models.ActivationLimit)
	kernels.Project(second, first, s.layers[1].Matrix)
	kernels.BiasClip(second, second, s.layers[1].Bias, 0, models.ActivationLimit)
	kernels.Project(last, second[:s.layers[2].Inputs], s.layers[2].Matrix)
	kernels.BiasClip(last, last, s.layers[2].Bias, -math.MaxFloat32, math.MaxFloat32)
	for i, action := range actions {
		logits[i] = last[action]
	}
	return last[s.value]
}
