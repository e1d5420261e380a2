package kernels

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Without vector instructions these tests hold the portable kernels to the same float64 references.

// sizes straddle every tile, vector and cache block.
var sizes = []int{1, 3, 4, 7, 8, 9, 23, 24, 25, 32, 33, 49, 65, 80, 96, 127, 128, 129, 260}

func random(rng *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		if rng.IntN(4) > 0 {
			values[i] = 2*rng.Float32() - 1
		}
	}
	return values
}

func near(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if gap := math.Abs(float64(got[i] - want[i])); !(gap <= tolerance*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s: element %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

// padded has spare numbers after each row and at the end, which no kernel may change.
func padded(rng *rand.Rand, rows, cols int) Matrix {
	stride := cols + rng.IntN(3)
	return Matrix{random(rng, rows*stride+8), rows, cols, stride, 1}
}

// The other tests take the widest kernels that the processor has.
func TestWithoutAVX512(t *testing.T) {
	if !hasWide {
		t.Skip("the other tests are without it already")
	}
	hasWide = false
	defer func() { hasWide = true }()
	t.Run("multiply", TestMultiplyAdd)
	t.Run("gather and scatter", TestGatherAndScatter)
	t.Run("bad sizes", TestBadSizesPanicBeforeMemoryIsTouched)
}

func TestMultiplyAdd(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pick := func() int { return sizes[rng.IntN(len(sizes))] }
	for trial := range 200 {
		rows, depth, cols := pick()%64+1, pick(), pick()
		a, b, c := padded(rng, rows, depth), padded(rng, depth, cols), padded(rng, rows, cols)
		if trial%2 == 1 {
			a = padded(rng, depth, rows).T()
		}
		want, portable := slices.Clone(c.Data), c
		for i := range rows {
			for j := range cols {
				var sum float64
				for k := range depth {
					sum += float64(a.Data[i*a.RowStride+k*a.ColStride]) * float64(b.Data[k*b.RowStride+j])
				}
				want[i*c.RowStride+j] += float32(sum)
			}
		}
		portable.Data = slices.Clone(c.Data)
		MultiplyAdd(c, a, b)
		multiplyAddGo(portable, a, b)
		what := fmt.Sprintf("%d by %d by %d", rows, depth, cols)
		near(t, what, c.Data, want, 2e-5)
		near(t, what+", portable", portable.Data, want, 2e-5)
	}
}

func TestGatherAndScatter(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	const height = 20
	for _, width := range append([]int{64, 160, 192, 224, 512}, sizes...) {
		for _, count := range []int{0, 1, 2, 45} { // 45 rows of 20 must repeat
			rows := make([]uint16, count)
			for i := range rows {
				rows[i] = uint16((height - 1 + i*7) % height)
			}
			table, vector := random(rng, height*width), random(rng, width+8)
			sum, scattered := append(make([]float32, width), vector[width:]...), slices.Clone(table)
			for _, row := range rows {
				for j := range width {
					sum[j] += table[int(row)*width+j]
					scattered[int(row)*width+j] += vector[j]
				}
			}
			what := fmt.Sprintf("%d rows of %d", count, width)
			for _, gather := range []func(dst, table []float32, rows []uint16){Gather, gatherGo} {
				got := slices.Clone(vector)
				gather(got[:width], table, rows)
				near(t, "gathering "+what, got, sum, 1e-5)
			}
			for _, scatter := range []func(table, src []float32, rows []uint16){Scatter, scatterGo} {
				got := slices.Clone(table)
				scatter(got, vector[:width], rows)
				near(t, "scattering "+what, got, scattered, 1e-5)
			}
		}
	}
}

func TestAdd(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, n := range append([]int{0}, sizes...) {
		got, src := random(rng, n+8), random(rng, n+8)
		want := slices.Clone(got)
		for i := range n {
			want[i] += src[i]
		}
		Add(got[:n], src[:n])
		near(t, fmt.Sprint(n, " numbers"), got, want, 0)
	}
}

func TestBiasClipAndItsGradient(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	const lo, hi = 0, 0.75
	for _, width := range sizes {
		for _, rows := range []int{1, 2, 5} {
			n, what := rows*width, fmt.Sprintf("%d rows of %d", rows, width)
			src, bias, gradient, before := random(rng, n), random(rng, width), random(rng, n), random(rng, n+8)
			want, wantSlope, wantSum := slices.Clone(before), slices.Clone(before), slices.Clone(bias)
			for i, x := range src {
				x += bias[i%width]
				want[i], wantSlope[i] = min(max(x, lo), hi), 0
				if x > lo && x < hi {
					wantSlope[i] = gradient[i]
					wantSum[i%width] += gradient[i]
				}
			}
			for _, clip := range []func(dst, src, bias []float32, lo, hi float32){BiasClip, biasClipGo} {
				got := slices.Clone(before)
				clip(got[:n], src, bias, lo, hi)
				near(t, what, got, want, 0)
			}
			for _, back := range []func(dst, biasSum, gradient, output []float32, lo, hi float32){BiasClipGradient, biasClipGradientGo} {
				slope, sum := slices.Clone(before), slices.Clone(bias)
				back(slope[:n], sum, gradient, want[:n], lo, hi)
				near(t, what+", slope", slope, wantSlope, 0)
				near(t, what+", bias", sum, wantSum, 1e-6)
			}
		}
	}
}

func TestAdam(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	step := &AdamStep{MeanRate: 0.1, SquareRate: 0.02, Rate: 0.3, Epsilon: 0.004, Keep: 0.95, Floor: 0.006}
	for _, n := range sizes {
		weights, gradient, mean, square := random(rng, n+8), random(rng, n), random(rng, n), random(rng, n)
		wantWeights, wantMean, wantSquare := slices.Clone(weights), make([]float32, n), make([]float32, n)
		for i := range n {
			square[i] *= square[i]
			g := float64(gradient[i]) + 0.006
			m, v := 0.9*float64(mean[i])+0.1*g, 0.98*float64(square[i])+0.02*g*g
			wantWeights[i], wantMean[i], wantSquare[i] = float32(0.95*float64(weights[i])-0.3*m/(math.Sqrt(v)+0.004)),
				float32(m), float32(v)
		}
		for _, adam := range []func(weights, gradient, mean, square []float32, step *AdamStep){Adam, adamGo} {
			w, m, v := slices.Clone(weights), slices.Clone(mean), slices.Clone(square)
			adam(w[:n], gradient, m, v, step)
			near(t, "weights", w, wantWeights, 1e-5)
			near(t, "mean", m, wantMean, 1e-6)
			near(t, "square", v, wantSquare, 1e-6)
		}
	}
}

func TestSoftmax(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for trial := range 2000 {
		logits, legal := random(rng, 64), rng.Uint64()&rng.Uint64()|1<<rng.IntN(64)
		if trial%10 == 0 {
			legal = 1 << (trial / 10 % 64)
		}
		var total float64
		for a := range logits {
			logits[a] = logits[a]*float32(trial%30) + float32(trial%7*20)
			if legal>>a&1 == 0 {
				logits[a] = float32(math.NaN()) // it must not be read
			} else {
				total += math.Exp(float64(logits[a]))
			}
		}
		var actions []int32
		var want []float32
		for a, logit := range logits {
			if legal>>a&1 == 1 {
				actions, want = append(actions, int32(a)), append(want, float32(math.Exp(float64(logit))/total))
			}
		}
		got := make([]float32, len(want)+1)
		logSum := Softmax(got, logits, actions)
		want = append(want, 0) // nothing is written past the end
		near(t, "probabilities", got, want, 2e-5)
		near(t, "log of the sum", []float32{logSum}, []float32{float32(math.Log(total))}, 2e-5)
	}
}

func TestSoftmaxOfExtremeLogitsIsADistribution(t *testing.T) {
	for _, logits := range [][]float32{{-1e30, 1e30}, {0, 500}} {
		for _, best := range []int{1, 0} {
			p := make([]float32, 2)
			Softmax(p, logits, []int32{0, 1})
			near(t, fmt.Sprint(logits), []float32{p[best], p[1-best]}, []float32{1, 0}, 1e-6)
			slices.Reverse(logits)
		}
	}
}

func TestSoftmaxTellsApartLogitsFarAboveTheFirst(t *testing.T) {
	p := make([]float32, 3)
	logSum := Softmax(p, []float32{0, 200, 200 + float32(math.Log(3))}, []int32{0, 1, 2})
	near(t, "probabilities and the log of the sum", append(p, logSum), []float32{0, 0.25, 0.75, 200 + float32(math.Log(4))}, 1e-4)
}

func TestBadSizesPanicBeforeMemoryIsTouched(t *testing.T) {
	zeros := func(n int) []float32 { return make([]float32, n) }
	for name, call := range map[string]func(){
		"short matrix":  func() { MultiplyAdd(Dense(zeros(31), 4, 8), Dense(zeros(16), 4, 4), Dense(zeros(32), 4, 8)) },
		"unequal depth": func() { MultiplyAdd(Dense(zeros(32), 4, 8), Dense(zeros(20), 4, 5), Dense(zeros(32), 4, 8)) },
		"gather":        func() { Gather(zeros(32), zeros(95), []uint16{0, 2}) },
		"scatter":       func() { Scatter(zeros(95), zeros(32), []uint16{0, 2}) },
		"add":           func() { Add(zeros(16), zeros(8)) },
		"clip":          func() { BiasClip(zeros(16), zeros(8), zeros(8), 0, 1) },
		"clip gradient": func() { BiasClipGradient(zeros(16), zeros(8), zeros(16), zeros(8), 0, 1) },
		"adam":          func() { Adam(zeros(16), zeros(16), zeros(16), zeros(8), &AdamStep{}) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}

func BenchmarkMultiplyAdd(b *testing.B) {
	rng := rand.New(rand.NewPCG(7, 7))
	const rows, depth, cols = 1024, 96, 48
	x, y, z := Dense(random(rng, rows*depth), rows, depth), Dense(random(rng, depth*cols), depth, cols),
		Dense(make([]float32, rows*cols), rows, cols)
	for name, multiply := range map[string]func(c, a, b Matrix){"fastest": MultiplyAdd, "portable": multiplyAddGo} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				multiply(z, x, y)
			}
			b.ReportMetric(2*rows*depth*cols*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
		})
	}
}

// BenchmarkRows has a table as large as the Caribbean's, which fits the second-level cache of a recent core.
func BenchmarkRows(b *testing.B) {
	rng := rand.New(rand.NewPCG(8, 8))
	const height, width, active = 1600, 64, 50
	table, vector, rows := random(rng, height*width), make([]float32, width), make([]uint16, 1024*active)
	for i := range rows {
		rows[i] = uint16(rng.IntN(height))
	}
	for name, sweep := range map[string]func(some []uint16){
		"gather":  func(some []uint16) { Gather(vector, table, some) },
		"scatter": func(some []uint16) { Scatter(table, vector, some) },
	} {
		b.Run(name, func(b *testing.B) {
			clear(vector) // so that no sum grows without bound
			b.SetBytes(int64(4 * width * len(rows)))
			for b.Loop() {
				for some := range slices.Chunk(rows, active) {
					sweep(some)
				}
			}
		})
	}
}

func TestProject(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for trial := range 19 * 110 {
		depth, width := 1+trial%19, 1+trial/19
		x, matrix, got, want := random(rng, depth), random(rng, depth*width), random(rng, width), make([]float32, width)
		for i, w := range matrix {
			want[i%width] += x[i/width] * w
		}
		Project(got, x, matrix)
		near(t, "product", got, want, 1e-5)
	}
}
