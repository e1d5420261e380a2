package learner

import (
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gorgonia.org/gorgonia"

	"github.com/broadside/broadside/train/internal/kernels"
)

// useKernels routes gorgonia's float32 matrix products, in the whole process, to the kernels.
var useKernels = sync.OnceFunc(func() { gorgonia.Use(kernelBLAS{}) })

type kernelBLAS struct{ gonum.Implementation }

func (impl kernelBLAS) Sgemm(tA, tB blas.Transpose, m, n, k int, alpha float32, a []float32, lda int, b []float32, ldb int, beta float32, c []float32, ldc int) {
	if alpha != 1 || beta != 0 || ldc != n {
		impl.Implementation.Sgemm(tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	left := kernels.Matrix{Data: a, Rows: m, Cols: k, RowStride: lda, ColStride: 1}
	if tA != blas.NoTrans {
		left.RowStride, left.ColStride = 1, lda
	}
	right := kernels.Matrix{Data: b, Rows: k, Cols: n, RowStride: ldb, ColStride: 1}
	if tB != blas.NoTrans {
		// This is a weight matrix, so the copy is small.
		right = kernels.Dense(make([]float32, k*n), k, n)
		for j := range n {
			for i, w := range b[j*ldb:][:k] {
				right.Data[i*n+j] = w
			}
		}
	}
	clear(c[:m*n])
	kernels.MultiplyAdd(kernels.Dense(c, m, n), left, right)
}
