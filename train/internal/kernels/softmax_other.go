//go:build !amd64 || purego

package kernels

func normalise(p []float32) (top, sum float32) { return normaliseGo(p) }
