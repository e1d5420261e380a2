package selfplay

import (
	"math"
	"slices"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/kernels"
)

// forward runs the network at full precision on many observations at once. It
// repeats the learner's graph without its overhead, and a test holds them equal.
type forward struct{ outputs [3][]float32 }

// run returns a row of logits and a value for each of the batch's observations from first on.
func (f *forward) run(layers *[3]models.Layer, b *Batch, first int) []float32 {
	count := b.observations() - first
	rows := (count + 3) &^ 3 // the kernels are fastest on whole tiles
	for i, layer := range layers {
		out := slices.Grow(f.outputs[i][:0], rows*layer.Outputs)[:rows*layer.Outputs]
		f.outputs[i] = out
		if i == 0 {
			for row := range count {
				features := b.Features[b.FeatureStarts[first+row]:b.FeatureStarts[first+row+1]]
				kernels.Gather(out[row*layer.Outputs:][:layer.Outputs], layer.Matrix, features)
			}
		} else {
			clear(out)
			kernels.MultiplyAdd(kernels.Dense(out, rows, layer.Outputs), kernels.Dense(f.outputs[i-1], rows, layer.Inputs),
				kernels.Dense(layer.Matrix, layer.Inputs, layer.Outputs))
		}
		lo, hi := float32(0), float32(models.ActivationLimit)
		if i == len(layers)-1 {
			lo, hi = -math.MaxFloat32, math.MaxFloat32
		}
		kernels.BiasClip(out, out, layer.Bias, lo, hi)
	}
	return f.outputs[len(layers)-1]
}
