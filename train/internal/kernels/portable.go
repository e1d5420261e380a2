package kernels

import "math"

// The plain Go kernels are the fallback, and the reference for the vector ones.

func multiplyAddGo(c, a, b Matrix) {
	for i := range c.Rows {
		out := c.Data[i*c.RowStride:][:c.Cols]
		for k := range a.Cols {
			// Most activations are 0.
			if x := a.Data[i*a.RowStride+k*a.ColStride]; x != 0 {
				for j, w := range b.Data[k*b.RowStride:][:len(out)] {
					out[j] += x * w
				}
			}
		}
	}
}

func addGo(dst, src []float32) {
	for i, x := range src[:len(dst)] {
		dst[i] += x
	}
}

func gatherGo(dst, table []float32, rows []uint16) {
	clear(dst)
	for _, row := range rows {
		addGo(dst, table[int(row)*len(dst):])
	}
}

func scatterGo(table, src []float32, rows []uint16) {
	for _, row := range rows {
		addGo(table[int(row)*len(src):][:len(src)], src)
	}
}

func biasClipGo(dst, src, bias []float32, lo, hi float32) {
	for at := 0; at < len(dst); at += len(bias) {
		for i, b := range bias {
			dst[at+i] = min(max(src[at+i]+b, lo), hi)
		}
	}
}

func biasClipGradientGo(dst, biasSum, gradient, output []float32, lo, hi float32) {
	for at := 0; at < len(dst); at += len(biasSum) {
		for i := range biasSum {
			slope := gradient[at+i]
			if y := output[at+i]; !(y > lo && y < hi) {
				slope = 0
			}
			dst[at+i] = slope
			biasSum[i] += slope
		}
	}
}

func adamGo(weights, gradient, mean, square []float32, s *AdamStep) {
	for i, g := range gradient[:len(weights)] {
		g += s.Floor
		mean[i] += (g - mean[i]) * s.MeanRate
		square[i] += (g*g - square[i]) * s.SquareRate
		weights[i] = weights[i]*s.Keep - s.Rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.Epsilon)
	}
}
