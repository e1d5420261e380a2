//go:build !purego

package kernels

import "math"

// expConstants are those of exp: its floor, two logarithms, and its series from the highest power down.
var expConstants = [8]float32{expFloor, math.Log2E, math.Ln2, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1}

//go:noescape
func normaliseVector(p []float32, constants *[8]float32) (top, sum float32)

func normalise(p []float32) (top, sum float32) {
	if hasVectors && len(p) > 0 {
		return normaliseVector(p, &expConstants)
	}
	return normaliseGo(p)
}
