//go:build (amd64 || arm64) && !purego

package kernels

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every arm64 processor has NEON.
var hasVectors = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2 && cpu.X86.HasFMA

// The tiles add a product to 4 rows of c. Their strides are in bytes.

//go:noescape
func tile4x24(c, a, b *float32, depth, cRow, aRow, aCol, bRow int)

//go:noescape
func tile4x8(c, a, b *float32, depth, cRow, aRow, aCol, bRow int)

//go:noescape
func strip48(dst, x, matrix *float32, depth, matrixRow int)

// These two report false at a row that is out of range.

//go:noescape
func gatherVector(dst, table []float32, rows []uint16) bool

//go:noescape
func scatterVector(table, src []float32, rows []uint16) bool

//go:noescape
func addVector(dst, src []float32)

//go:noescape
func biasClipVector(dst, src, bias []float32, lo, hi float32)

//go:noescape
func biasClipGradientVector(dst, biasSum, gradient, output []float32, lo, hi float32)

//go:noescape
func adamVector(weights, gradient, mean, square []float32, step *AdamStep)
