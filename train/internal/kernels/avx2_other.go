//go:build !amd64 || purego

package kernels

const avx2 = false

// Never called, since avx2 is false.
var (
	tile4x24, tile4x8       func(c, a, b *float32, depth, cRow, aRow, aCol, bRow int)
	gatherAVX2, scatterAVX2 func(a, b []float32, rows []uint16) bool
	strip48                 func(dst, x, matrix *float32, depth, matrixRow int)
	addAVX2                 func(dst, src []float32)
	biasClipAVX2            func(dst, src, bias []float32, lo, hi float32)
	biasClipGradientAVX2    func(dst, biasSum, gradient, output []float32, lo, hi float32)
	adamAVX2                func(weights, gradient, mean, square []float32, step *AdamStep)
)
