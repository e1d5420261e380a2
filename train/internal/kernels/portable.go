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

// multiplyAddColumn is for a column that fills no tile, such as the value's. It takes four rows at a time, so no sum waits.
func multiplyAddColumn(c, a, b Matrix) {
	for i := 0; i < c.Rows; i += 4 {
		out, in := c.Data[i*c.RowStride:], a.Data[i*a.RowStride:]
		var s0, s1, s2, s3 float32
		for k := range a.Cols {
			w, x := b.Data[k*b.RowStride], in[k*a.ColStride:]
			s0 += w * x[0]
			s1 += w * x[a.RowStride]
			s2 += w * x[2*a.RowStride]
			s3 += w * x[3*a.RowStride]
		}
		out[0] += s0
		out[c.RowStride] += s1
		out[2*c.RowStride] += s2
		out[3*c.RowStride] += s3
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
