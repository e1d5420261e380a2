package learner

import (
	"fmt"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/forward"
)

// graph is the network and its loss as a gorgonia graph, for one goroutine.
// It reads the weights in place, so graphs can share them.
type graph struct {
	batch     minibatch
	loss      loss
	gradient  []float32 // laid out like the weights
	output    *gorgonia.Node
	gradients gorgonia.Nodes
	targets   [][]float32 // the part of gradient for each of gradients
	*machine
}

// newGraph returns a graph for so many decisions, each with up to so many candidates.
func newGraph(shape nn.Shape, weights []float32, rows, candidates int) (g *graph, err error) {
	g = &graph{
		batch: minibatch{rows: rows, width: shape.Actions + candidates + 1}, gradient: make([]float32, len(weights)),
	}
	b := &builder{
		graph: g, expression: gorgonia.NewGraph(),
		layers: models.Layers(shape, weights), slopes: models.Layers(shape, g.gradient),
	}
	g.output = forward.Apply(b, shape)
	if g.gradients, err = g.loss.differentiate(&g.batch, g.output, b.parameters); err != nil {
		return nil, fmt.Errorf("differentiating the loss: %w", err)
	}
	g.machine, err = compile(b.expression)
	return g, err
}

// builder is the forward.Ops that add nodes to a graph. They fail only if shapes disagree, which no network's do.
type builder struct {
	*graph
	expression     *gorgonia.ExprGraph
	layers, slopes []models.Layer // of the weights, and of their gradient
	parameters     gorgonia.Nodes
}

func (b *builder) parameter(name string, data, gradient []float32, shape ...int) *gorgonia.Node {
	node := input(b.expression, name, data, shape...)
	b.parameters, b.targets = append(b.parameters, node), append(b.targets, gradient)
	return node
}

func (b *builder) matrix(layer int) *gorgonia.Node {
	l := b.layers[layer]
	return b.parameter(l.Name, l.Matrix, b.slopes[layer].Matrix, l.Inputs, l.Outputs)
}

func (b *builder) Embed() *gorgonia.Node {
	if l := b.layers[models.Embedding]; l.Inputs == 0 { // only the candidates have facts
		return input(b.expression, l.Name, make([]float32, b.batch.rows*l.Outputs), b.batch.rows, l.Outputs)
	}
	return gorgonia.Must(embeddingBag(&b.batch, b.matrix(models.Embedding), b.slopes[models.Embedding].Matrix))
}

func (b *builder) Multiply(x *gorgonia.Node, layer int) *gorgonia.Node {
	return gorgonia.Must(gorgonia.Mul(x, b.matrix(layer)))
}

func (b *builder) BiasClip(x *gorgonia.Node, layer int, lo, hi float32) *gorgonia.Node {
	l := b.layers[layer]
	return gorgonia.Must(biasClip(x, b.parameter(l.Name+" bias", l.Bias, b.slopes[layer].Bias, l.Outputs), lo, hi))
}

func (b *builder) Score(x *gorgonia.Node) *gorgonia.Node {
	into := forward.Gradients{Table: b.slopes[models.Candidate].Matrix, Weights: b.slopes[models.Score].Matrix}
	return gorgonia.Must(score(&b.batch, x, b.matrix(models.Candidate), b.matrix(models.Score), into))
}

// input adds a node that reads data in place. Its name must be unique, or gorgonia merges it with another.
func input(expression *gorgonia.ExprGraph, name string, data []float32, shape ...int) *gorgonia.Node {
	return gorgonia.NewTensor(expression, tensor.Float32, len(shape),
		gorgonia.WithShape(shape...), gorgonia.WithName(name), gorgonia.WithValue(newTensor(data, shape...)))
}

// run leaves the gradient of the minibatch's summed loss in g.gradient.
func (g *graph) run() error {
	if err := g.machine.run(); err != nil {
		return err
	}
	for i, node := range g.gradients {
		if gradient := g.floats(node); &gradient[0] != &g.targets[i][0] { // a table's is written in place
			copy(g.targets[i], gradient)
		}
	}
	return nil
}
