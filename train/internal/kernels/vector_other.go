//go:build (!amd64 && !arm64) || purego

package kernels

const hasVectors = false

// Never called, since hasVectors is false.
var (
	tile4x24, tile4x8           func(c, a, b *float32, depth, cRow, aRow, aCol, bRow int)
	gatherVector, scatterVector func(a, b []float32, rows []uint16) bool
	strip48                     func(dst, x, matrix *float32, depth, matrixRow int)
	addVector                   func(dst, src []float32)
	biasClipVector              func(dst, src, bias []float32, lo, hi float32)
	biasClipGradientVector      func(dst, biasSum, gradient, output []float32, lo, hi float32)
	adamVector                  func(weights, gradient, mean, square []float32, step *AdamStep)
)
