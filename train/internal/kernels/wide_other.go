//go:build !amd64 || purego

package kernels

var hasWide = false

// Never called, since hasWide is false.
var (
	tileWide                func(c, a, b *float32, depth, cRow, aRow, aCol, bRow, width int)
	gatherWide, scatterWide func(a, b []float32, rows []uint16) bool
)
