// Package kernels is the arithmetic that training spends its time on, in AVX-512, AVX2 or
// NEON where the processor has it and in plain Go elsewhere. The purego build tag
// forces plain Go. Each function checks its bounds before any assembly runs.
package kernels

// Matrix is a view of Data. Swapping the strides transposes it.
type Matrix struct {
	Data                 []float32
	Rows, Cols           int
	RowStride, ColStride int
}

// Dense views data as a row-major matrix.
func Dense(data []float32, rows, cols int) Matrix { return Matrix{data, rows, cols, cols, 1} }

// T returns the transposed view.
func (m Matrix) T() Matrix { return Matrix{m.Data, m.Cols, m.Rows, m.ColStride, m.RowStride} }

func (m Matrix) part(row, col, rows, cols int) Matrix {
	return Matrix{m.Data[row*m.RowStride+col*m.ColStride:], rows, cols, m.RowStride, m.ColStride}
}

func (m Matrix) fits() bool { return (m.Rows-1)*m.RowStride+(m.Cols-1)*m.ColStride < len(m.Data) }

// MultiplyAdd adds a times b to c. The rows of b and c must be contiguous.
func MultiplyAdd(c, a, b Matrix) {
	if c.Rows == 0 || c.Cols == 0 || a.Cols == 0 {
		return
	}
	if a.Rows != c.Rows || a.Cols != b.Rows || b.Cols != c.Cols || b.ColStride != 1 || c.ColStride != 1 || !a.fits() ||
		!b.fits() || !c.fits() {
		panic("kernels: mismatched matrices")
	}
	rows := c.Rows &^ 3
	switch {
	case rows == 0 || !hasVectors:
		rows = 0
	case hasWide:
		multiplyAddWide(c.part(0, 0, rows, c.Cols), a, b)
	default:
		multiplyAddVector(c.part(0, 0, rows, c.Cols), a, b)
	}
	if rest := c.Rows - rows; rest > 0 {
		multiplyAddGo(c.part(rows, 0, rest, c.Cols), a.part(rows, 0, rest, a.Cols), b)
	}
}

// depth keeps the part of b in use within the first-level cache.
const depth = 128

func multiplyAddVector(c, a, b Matrix) {
	cols := c.Cols &^ 7
	for k := 0; k < a.Cols; k += depth {
		for i := 0; i < c.Rows; i += 4 {
			for j := 0; j < cols; {
				tile, width := tile4x24, 24
				if cols-j < 24 {
					tile, width = tile4x8, 8
				}
				tile(&c.Data[i*c.RowStride+j], &a.Data[i*a.RowStride+k*a.ColStride], &b.Data[k*b.RowStride+j],
					min(depth, a.Cols-k), 4*c.RowStride, 4*a.RowStride, 4*a.ColStride, 4*b.RowStride)
				j += width
			}
		}
	}
	for j := cols; j < c.Cols; j++ {
		multiplyAddColumn(c.part(0, j, c.Rows, 1), a, b.part(0, j, b.Rows, 1))
	}
}

const wideTile = 64

func multiplyAddWide(c, a, b Matrix) {
	for k := 0; k < a.Cols; k += depth {
		for j, width := 0, 0; j < c.Cols; j += width {
			width = c.Cols - j
			if width > wideTile+16 {
				width = wideTile
			} else if width > wideTile {
				width = wideTile - 16 // a last tile of one vector would wait for its own sums
			}
			for i := 0; i < c.Rows; i += 4 {
				tileWide(&c.Data[i*c.RowStride+j], &a.Data[i*a.RowStride+k*a.ColStride], &b.Data[k*b.RowStride+j],
					min(depth, a.Cols-k), 4*c.RowStride, 4*a.RowStride, 4*a.ColStride, 4*b.RowStride, width)
			}
		}
	}
}

// strip is how many columns Project works on at once.
const strip = 48

// Project sets dst to the vector x times a matrix whose rows are as long as dst.
func Project(dst, x, matrix []float32) {
	width := len(dst)
	if len(x) == 0 || width == 0 || len(matrix) < len(x)*width {
		panic("kernels: mismatched matrices")
	}
	if hasVectors && width >= strip {
		for j := 0; j < width; j += strip {
			j = min(j, width-strip) // the last strip may overlap the one before
			strip48(&dst[j], &x[0], &matrix[j], len(x), 4*width)
		}
		return
	}
	// A strip of a narrower matrix runs on into later rows. So for the last few, it starts in earlier ones instead.
	done, spare := len(x)-(strip-1)/width, strip-width
	if !hasVectors || done*width < spare {
		clear(dst)
		multiplyAddGo(Dense(dst, 1, width), Dense(x, 1, len(x)), Dense(matrix, len(x), width))
		return
	}
	var head, tail [strip]float32
	strip48(&head[0], &x[0], &matrix[0], done, 4*width)
	strip48(&tail[0], &x[done], &matrix[done*width-spare], len(x)-done, 4*width)
	copy(dst, head[:])
	Add(dst, tail[spare:])
}

// Gather sets dst to the sum of some rows of a table whose rows are as long as dst.
func Gather(dst, table []float32, rows []uint16) {
	inRange := true
	switch {
	case !hasVectors || len(dst)%32 != 0 || len(dst)*len(rows) == 0:
		gatherGo(dst, table, rows)
	case hasWide:
		inRange = gatherWide(dst, table, rows)
	default:
		inRange = gatherVector(dst, table, rows)
	}
	if !inRange {
		panic("kernels: row out of range")
	}
}

// Scatter adds src to some rows of a table whose rows are as long as src.
func Scatter(table, src []float32, rows []uint16) {
	inRange := true
	switch {
	case !hasVectors || len(src)%32 != 0 || len(src)*len(rows) == 0:
		scatterGo(table, src, rows)
	case hasWide:
		inRange = scatterWide(table, src, rows)
	default:
		inRange = scatterVector(table, src, rows)
	}
	if !inRange {
		panic("kernels: row out of range")
	}
}

// Add adds src to dst.
func Add(dst, src []float32) {
	n := vectorPart(len(dst))
	if n > 0 {
		addVector(dst[:n], src[:n])
	}
	addGo(dst[n:], src[n:])
}

// BiasClip adds bias to each row of src and clips the sums to [lo, hi].
func BiasClip(dst, src, bias []float32, lo, hi float32) {
	if wholeRows(len(dst), len(bias)) {
		biasClipVector(dst, src[:len(dst)], bias, lo, hi)
		return
	}
	for n, width := vectorPart(len(bias)), len(bias); len(dst) > 0; dst, src = dst[width:], src[width:] {
		if n > 0 {
			biasClipVector(dst[:n], src[:n], bias[:n], lo, hi)
		}
		if n < width {
			biasClipGo(dst[n:width], src[n:width], bias[n:], lo, hi)
		}
	}
}

// BiasClipGradient passes the gradient of BiasClip's output back to dst, which may be the same slice,
// and adds its rows to biasSum.
func BiasClipGradient(dst, biasSum, gradient, output []float32, lo, hi float32) {
	if wholeRows(len(dst), len(biasSum)) {
		biasClipGradientVector(dst, biasSum, gradient[:len(dst)], output[:len(dst)], lo, hi)
		return
	}
	for n, width, i := vectorPart(len(biasSum)), len(biasSum), 0; i < len(dst); i += width {
		if n > 0 {
			biasClipGradientVector(dst[i:i+n], biasSum[:n], gradient[i:i+n], output[i:i+n], lo, hi)
		}
		if n < width {
			biasClipGradientGo(dst[i+n:i+width], biasSum[n:], gradient[i+n:i+width], output[i+n:i+width], lo, hi)
		}
	}
}

// AdamStep holds the constants of one step. The assembly relies on their order.
type AdamStep struct {
	MeanRate, SquareRate float32 // 1 - beta
	Rate, Epsilon        float32
	Keep                 float32 // 1 - weight decay
	// Floor is added to every gradient, so that the averages of rare features
	// never decay into denormal numbers, which are many times slower.
	Floor float32
}

// Adam updates the running averages and the weights.
func Adam(weights, gradient, mean, square []float32, step *AdamStep) {
	n := vectorPart(len(weights))
	if n > 0 {
		adamVector(weights[:n], gradient[:n], mean[:n], square[:n], step)
	}
	adamGo(weights[n:], gradient[n:], mean[n:], square[n:], step)
}

func vectorPart(n int) int {
	if hasVectors {
		return n &^ 7
	}
	return 0
}

func wholeRows(size, width int) bool {
	return hasVectors && size > 0 && width%8 == 0 && size%width == 0
}
