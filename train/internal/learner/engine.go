package learner

import (
	"slices"

	"gorgonia.org/tensor"

	"github.com/broadside/broadside/train/internal/kernels"
)

// engine has the kernels multiply the tensors that carry it. Unlike
// gorgonia.Use, it leaves the rest of the process's products alone.
type engine struct {
	tensor.StdEng
	transposed []float32
}

// newTensor returns a tensor over data, with an engine of its own.
func newTensor(data []float32, shape ...int) *tensor.Dense {
	return tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data), tensor.WithEngine(new(engine)))
}

// MatMul implements tensor.MatMuler.
func (e *engine) MatMul(a, b, product tensor.Tensor) error {
	right, out := matrixOf(b), matrixOf(product)
	if right.ColStride != 1 {
		// This is a weight matrix, so the copy is small.
		e.transposed = slices.Grow(e.transposed[:0], len(right.Data))
		for i := range right.Rows {
			for j := range right.Cols {
				e.transposed = append(e.transposed, right.Data[i*right.RowStride+j*right.ColStride])
			}
		}
		right = kernels.Dense(e.transposed, right.Rows, right.Cols)
	}
	clear(out.Data)
	kernels.MultiplyAdd(out, matrixOf(a), right)
	return nil
}

func matrixOf(t tensor.Tensor) kernels.Matrix {
	m := kernels.Dense(t.(*tensor.Dense).Float32s(), t.Shape()[0], t.Shape()[1])
	if m.Rows > 1 && m.Cols > 1 { // a single row or column is alike either way, and tensor gives it odd strides
		m.RowStride, m.ColStride = t.Strides()[0], t.Strides()[1]
	}
	return m
}
