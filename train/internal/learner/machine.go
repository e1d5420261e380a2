package learner

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// machine runs a graph's operations in order, on the calling thread.
//
// gorgonia's own machines, for CUDA's sake, lock their thread and work on
// another. With every core busy, that one queues behind an actor while a core idles.
type machine struct {
	steps  []func() error
	values map[*gorgonia.Node]gorgonia.Value // each node's buffer, which never moves
}

func compile(expression *gorgonia.ExprGraph) (*machine, error) {
	sorted, err := gorgonia.Sort(expression)
	if err != nil {
		return nil, err
	}
	m := &machine{values: map[*gorgonia.Node]gorgonia.Value{}}
	for _, node := range slices.Backward(sorted) { // Sort puts a node before its inputs
		var inputs []gorgonia.Value
		for children := expression.From(node.ID()); children.Next(); {
			inputs = append(inputs, m.values[children.Node().(*gorgonia.Node)])
		}
		switch operation := node.Op().(type) {
		case nil:
			m.values[node] = node.Value()
		case *op:
			m.values[node] = operation.out
			m.steps = append(m.steps, func() error { _, err := operation.Do(inputs...); return err })
		case gorgonia.UsePreallocDoer:
			out := newTensor(make([]float32, node.Shape().TotalSize()), node.Shape()...)
			m.values[node] = out
			m.steps = append(m.steps, func() error { _, err := operation.UsePreallocDo(out, inputs...); return err })
		default:
			return nil, fmt.Errorf("the operation %v cannot write into a buffer", operation)
		}
	}
	return m, nil
}

func (m *machine) run() error {
	for _, step := range m.steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) floats(node *gorgonia.Node) []float32 {
	return m.values[node].(*tensor.Dense).Float32s()
}
