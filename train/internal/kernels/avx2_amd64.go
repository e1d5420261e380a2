//go:build !purego

package kernels

import "golang.org/x/sys/cpu"

var avx2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// The tiles add a product to 4 rows of c. Their strides are in bytes.

//go:noescape
func tile4x24(c, a, b *float32, depth, cRow, aRow, aCol, bRow int)

//go:noescape
func tile4x8(c, a, b *float32, depth, cRow, aRow, aCol, bRow int)

//go:noescape
func strip48(dst, x, matrix *float32, depth, matrixRow int)

// These two report false at a row that is out of range.

//go:noescape
func gatherAVX2(dst, table []float32, rows []uint16) bool

//go:noescape
func scatterAVX2(table, src []float32, rows []uint16) bool

//go:noescape
func addAVX2(dst, src []float32)

//go:noescape
func biasClipAVX2(dst, src, bias []float32, lo, hi float32)

//go:noescape
func biasClipGradientAVX2(dst, biasSum, gradient, output []float32, lo, hi float32)

//go:noescape
func adamAVX2(weights, gradient, mean, square []float32, step *AdamStep)
