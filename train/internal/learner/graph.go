package learner

import (
	"fmt"
	"math"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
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

func newGraph(shape nn.Shape, weights []float32, rows int) (*graph, error) {
	g := &graph{batch: minibatch{rows: rows}, gradient: make([]float32, len(weights))}
	expression := gorgonia.NewGraph()
	var parameters gorgonia.Nodes
	parameter := func(name string, data, gradient []float32, shape ...int) *gorgonia.Node {
		node := input(expression, name, data, shape...)
		parameters, g.targets = append(parameters, node), append(g.targets, gradient)
		return node
	}

	var x *gorgonia.Node
	var err error
	gradients := models.Layers(shape, g.gradient)
	for i, layer := range models.Layers(shape, weights) {
		matrix := parameter(layer.Name, layer.Matrix, gradients[i].Matrix, layer.Inputs, layer.Outputs)
		bias := parameter(layer.Name+" bias", layer.Bias, gradients[i].Bias, layer.Outputs)
		if i == 0 {
			x, err = embeddingBag(&g.batch, matrix, gradients[i].Matrix)
		} else {
			x, err = gorgonia.Mul(x, matrix)
		}
		lo, hi := float32(0), float32(models.ActivationLimit)
		if i == len(gradients)-1 {
			lo, hi = -math.MaxFloat32, math.MaxFloat32
		}
		if err == nil {
			x, err = biasClip(x, bias, lo, hi)
		}
		if err != nil {
			return nil, fmt.Errorf("building the %s layer: %w", layer.Name, err)
		}
	}
	g.output = x
	if g.gradients, err = g.loss.differentiate(&g.batch, x, parameters); err != nil {
		return nil, fmt.Errorf("differentiating the loss: %w", err)
	}
	g.machine, err = compile(expression)
	return g, err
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
	for i, node := range g.gradients[1:] { // the embedding's is written in place
		copy(g.targets[i+1], g.floats(node))
	}
	return nil
}
