package learner

import (
	"errors"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/broadside/broadside/train/internal/forward"
	"github.com/broadside/broadside/train/internal/kernels"
)

// embeddingBag multiplies the facts of the minibatch's positions by a table, whose gradient goes to tableGradient.
func embeddingBag(batch *minibatch, table *gorgonia.Node, tableGradient []float32) (*gorgonia.Node, error) {
	var bag forward.Bag
	width := table.Shape()[1]
	embed := &op{name: "embed", compute: func(out []float32, in [][]float32) {
		bag.TakePositions(batch.decisions)
		bag.Sum(out, in[0], width)
	}}
	toTable := &op{name: "embed'", compute: func(out []float32, in [][]float32) {
		clear(out)
		bag.AddGradient(out, in[0], width)
	}}
	embed.backward = func(_ gorgonia.Nodes, _, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
		node, err := toTable.apply(tableGradient, table.Shape(), gradient)
		return gorgonia.Nodes{node}, err
	}
	return embed.apply(nil, tensor.Shape{batch.rows, width}, table)
}

// score turns the output layer into rows of the minibatch's width: the candidates' logits, and last the value.
func score(batch *minibatch, x, table, weights *gorgonia.Node, into forward.Gradients) (*gorgonia.Node, error) {
	var scorer forward.Scorer
	logits := &op{name: "score", compute: func(out []float32, in [][]float32) {
		scorer.Score(out, batch.width, in[0], in[1], in[2], batch.decisions)
	}}
	toInput := &op{name: "score'", compute: func(out []float32, in [][]float32) {
		into.In = out
		scorer.Gradient(into, in[0], batch.width, in[1], batch.decisions)
	}}
	logits.backward = func(_ gorgonia.Nodes, _, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
		dx, err := toInput.apply(nil, x.Shape(), gradient, weights)
		if err != nil {
			return nil, err
		}
		dTable, tableErr := byProduct(dx, table, into.Table)
		dWeights, weightsErr := byProduct(dx, weights, into.Weights)
		return gorgonia.Nodes{dx, dTable, dWeights}, errors.Join(tableErr, weightsErr)
	}
	return logits.apply(nil, tensor.Shape{batch.rows, batch.width}, x, table, weights)
}

// byProduct is the node of a parameter's gradient, which the operation of another node leaves in a buffer.
func byProduct(of, parameter *gorgonia.Node, buffer []float32) (*gorgonia.Node, error) {
	done := &op{name: parameter.Name() + "'", compute: func([]float32, [][]float32) {}}
	return done.apply(buffer, parameter.Shape(), of)
}

// biasClip adds a bias to every row and clips the sums to [lo, hi], in one pass each way.
func biasClip(x, bias *gorgonia.Node, lo, hi float32) (*gorgonia.Node, error) {
	biasSum := make([]float32, bias.Shape().TotalSize())
	clip := &op{name: "clip " + bias.Name(), compute: func(out []float32, in [][]float32) {
		kernels.BiasClip(out, in[0], in[1], lo, hi)
	}}
	toInput := &op{name: "clip' " + bias.Name(), compute: func(out []float32, in [][]float32) {
		clear(biasSum)
		kernels.BiasClipGradient(out, biasSum, in[0], in[1], lo, hi)
	}}
	clip.backward = func(_ gorgonia.Nodes, out, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
		dx, err := toInput.apply(nil, x.Shape(), gradient, out)
		if err != nil {
			return nil, err
		}
		dBias, err := byProduct(dx, bias, biasSum)
		return gorgonia.Nodes{dx, dBias}, err
	}
	return clip.apply(nil, x.Shape(), x, bias)
}
