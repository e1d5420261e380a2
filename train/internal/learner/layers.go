package learner

import (
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/broadside/broadside/train/internal/kernels"
)

// embeddingBag multiplies the minibatch's binary features by a table, by adding
// up rows. The table's gradient goes to tableGradient.
func embeddingBag(batch *minibatch, table *gorgonia.Node, tableGradient []float32) (*gorgonia.Node, error) {
	width := table.Shape()[1]
	forward := &op{name: "embed", compute: func(out []float32, in [][]float32) {
		for i, features := range batch.features {
			kernels.Gather(out[i*width:][:width], in[0], features)
		}
	}}
	backward := &op{name: "embed'", compute: func(out []float32, in [][]float32) {
		clear(out)
		for i, features := range batch.features {
			kernels.Scatter(out, in[0][i*width:][:width], features)
		}
	}}
	forward.backward = func(_ gorgonia.Nodes, _, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
		node, err := backward.apply(tableGradient, table.Shape(), gradient)
		return gorgonia.Nodes{node}, err
	}
	return forward.apply(nil, tensor.Shape{batch.rows, width}, table)
}

// biasClip adds a bias to every row and clips the sums to [lo, hi], in one pass each way.
func biasClip(x, bias *gorgonia.Node, lo, hi float32) (*gorgonia.Node, error) {
	biasSum := make([]float32, bias.Shape().TotalSize())
	forward := &op{name: "clip " + bias.Name(), compute: func(out []float32, in [][]float32) {
		kernels.BiasClip(out, in[0], in[1], lo, hi)
	}}
	toInput := &op{name: "clip' " + bias.Name(), compute: func(out []float32, in [][]float32) {
		clear(biasSum)
		kernels.BiasClipGradient(out, biasSum, in[0], in[1], lo, hi)
	}}
	// toInput has filled biasSum by the time this runs, since it is the input.
	toBias := &op{name: "sum' " + bias.Name(), compute: func(out []float32, _ [][]float32) { copy(out, biasSum) }}
	forward.backward = func(_ gorgonia.Nodes, out, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
		dx, err := toInput.apply(nil, x.Shape(), gradient, out)
		if err != nil {
			return nil, err
		}
		dBias, err := toBias.apply(nil, bias.Shape(), dx)
		return gorgonia.Nodes{dx, dBias}, err
	}
	return forward.apply(nil, x.Shape(), x, bias)
}
