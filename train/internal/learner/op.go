package learner

import (
	"fmt"
	"hash"
	"hash/fnv"
	"io"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// op is a gorgonia operation that writes into a buffer of its own, so running
// it allocates nothing. Each serves one node, and its name must be unique in
// the graph, because gorgonia merges nodes that hash alike.
type op struct {
	name    string
	types   hm.Types // of the inputs, then of the output
	out     *tensor.Dense
	compute func(out []float32, in [][]float32)
	// backward builds the nodes for the gradients of the inputs.
	backward func(in gorgonia.Nodes, out, gradient *gorgonia.Node) (gorgonia.Nodes, error)
}

// apply adds the operation to the graph, with its output in buffer.
func (o *op) apply(buffer []float32, shape tensor.Shape, inputs ...*gorgonia.Node) (*gorgonia.Node, error) {
	if buffer == nil {
		buffer = make([]float32, shape.TotalSize())
	}
	o.out = newTensor(buffer, shape...)
	for _, input := range inputs {
		o.types = append(o.types, input.Type())
	}
	o.types = append(o.types, gorgonia.TensorType{Dims: len(shape), Of: tensor.Float32})
	return gorgonia.ApplyOp(o, inputs...)
}

func (o *op) Arity() int            { return len(o.types) - 1 }
func (o *op) Type() hm.Type         { return hm.NewFnType(o.types...) }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) String() string        { return o.name }
func (o *op) WriteHash(h hash.Hash) { _, _ = io.WriteString(h, o.name) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return o.out.Shape().Clone(), nil
}

func (o *op) Do(values ...gorgonia.Value) (gorgonia.Value, error) {
	inputs := make([][]float32, len(values))
	for i, value := range values {
		dense, ok := value.(*tensor.Dense)
		if !ok {
			return nil, fmt.Errorf("%s: input %d is a %T, not a dense tensor", o.name, i, value)
		}
		inputs[i] = dense.Float32s()
	}
	o.compute(o.out.Float32s(), inputs)
	return o.out, nil
}

func (o *op) DiffWRT(inputs int) []bool {
	all := make([]bool, inputs)
	for i := range all {
		all[i] = o.backward != nil
	}
	return all
}

func (o *op) SymDiff(in gorgonia.Nodes, out, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
	return o.backward(in, out, gradient)
}
