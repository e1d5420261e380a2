//go:build !purego

package kernels

import "golang.org/x/sys/cpu"

// hasWide says that the three busiest kernels can use AVX-512.
var hasWide = hasVectors && cpu.X86.HasAVX512F

// tileWide is like the other tiles, for any width from 1 to wideTile.
//
//go:noescape
func tileWide(c, a, b *float32, depth, cRow, aRow, aCol, bRow, width int)

//go:noescape
func gatherWide(dst, table []float32, rows []uint16) bool

//go:noescape
func scatterWide(table, src []float32, rows []uint16) bool
