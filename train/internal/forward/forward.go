// Package forward is the network at full precision. Apply is its one definition: a Pass
// computes that at once, for the actors, and the learner builds a graph from it.
package forward

import (
	"math"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/kernels"
)

// Ops is what the network is made of. T is a matrix with a row for each decision, and a layer is a place in models.Layers.
type Ops[T any] interface {
	// Embed is the Bag of the positions' facts.
	Embed() T
	Multiply(x T, layer int) T
	// BiasClip adds the layer's bias to every row, and clips the sums to [lo, hi].
	BiasClip(x T, layer int, lo, hi float32) T
	// Score is the Scorer.
	Score(x T) T
}

// Apply returns the network's output. A row has a logit for each fixed action or candidate, and ends with the value.
func Apply[T any](ops Ops[T], shape nn.Shape) T {
	x := ops.BiasClip(ops.Embed(), models.Embedding, 0, models.ActivationLimit)
	x = ops.BiasClip(ops.Multiply(x, models.Hidden), models.Hidden, 0, models.ActivationLimit)
	x = ops.BiasClip(ops.Multiply(x, models.Output), models.Output, -math.MaxFloat32, math.MaxFloat32)
	if shape.Scorer > 0 {
		x = ops.Score(x)
	}
	return x
}

// Pass runs the network for one goroutine, and holds the last result.
type Pass struct {
	ops    direct
	output []float32
	places []int32 // 0, 1, 2 and so on
}

// Load sets the network. It reads the weights in place.
func (p *Pass) Load(shape nn.Shape, weights []float32) {
	p.ops.shape, p.ops.layers = shape, models.Layers(shape, weights)
}

// Run evaluates decisions that Bound has passed. They must stay as they are while the result is read.
func (p *Pass) Run(decisions ...*env.Observation) {
	d := &p.ops
	d.decisions, d.rows, d.width = append(d.decisions[:0], decisions...), wholeTiles(len(decisions)), d.shape.Actions+1
	for _, obs := range decisions {
		d.width = max(d.width, len(obs.Candidates)+1)
	}
	p.output = Apply(d, d.shape)
}

// Value is that of a decision of the last Run.
func (p *Pass) Value(decision int) float32 { return p.output[(decision+1)*p.ops.width-1] }

// Logits returns a decision's row of the output, and the place in it of each of the observation's Actions.
func (p *Pass) Logits(decision int) (row []float32, places []int32) {
	row, places = p.output[decision*p.ops.width:], p.ops.decisions[decision].Actions
	if p.ops.shape.Scorer == 0 {
		return row, places
	}
	for len(p.places) < len(places) {
		p.places = append(p.places, int32(len(p.places)))
	}
	return row, p.places[:len(places)]
}

// Chances returns the probability of each of a decision's Actions, in the given storage.
func (p *Pass) Chances(storage []float32, decision int) []float32 {
	row, places := p.Logits(decision)
	chances := resize(storage, len(places))
	kernels.Softmax(chances, row, places)
	return chances
}

// direct is the Ops that compute at once.
type direct struct {
	shape     nn.Shape
	layers    []models.Layer
	decisions []*env.Observation
	rows      int
	width     int // of the output

	bag     Bag
	scorer  Scorer
	outputs [models.Score + 1][]float32
}

func (d *direct) buffer(layer, width int) []float32 {
	d.outputs[layer] = resize(d.outputs[layer], d.rows*width)
	return d.outputs[layer]
}

func (d *direct) Embed() []float32 {
	out := d.buffer(models.Embedding, d.shape.Hidden1)
	d.bag.TakePositions(d.decisions)
	d.bag.Sum(out, d.layers[models.Embedding].Matrix, d.shape.Hidden1)
	return out
}

func (d *direct) Multiply(x []float32, layer int) []float32 {
	l := &d.layers[layer]
	out := d.buffer(layer, l.Outputs)
	if len(d.decisions) == 1 { // as in a tree search, where a whole tile would be four times the work
		kernels.Project(out[:l.Outputs], x[:l.Inputs], l.Matrix)
		return out
	}
	clear(out)
	kernels.MultiplyAdd(kernels.Dense(out, d.rows, l.Outputs), kernels.Dense(x, d.rows, l.Inputs),
		kernels.Dense(l.Matrix, l.Inputs, l.Outputs))
	return out
}

func (d *direct) BiasClip(x []float32, layer int, lo, hi float32) []float32 {
	bias := d.layers[layer].Bias
	kernels.BiasClip(x[:len(d.decisions)*len(bias)], x, bias, lo, hi)
	return x
}

func (d *direct) Score(x []float32) []float32 {
	out := d.buffer(models.Score, d.width)
	d.scorer.Score(out, d.width, x, d.layers[models.Candidate].Matrix, d.layers[models.Score].Matrix, d.decisions)
	return out
}

// wholeTiles rounds a number of rows up to what the kernels are fastest on.
func wholeTiles(rows int) int { return (rows + 3) &^ 3 }

// resize returns a slice of a length, with any contents.
func resize(storage []float32, n int) []float32 { return slices.Grow(storage[:0], n)[:n] }

func zeros(storage []float32, n int) []float32 {
	storage = resize(storage, n)
	clear(storage)
	return storage
}
