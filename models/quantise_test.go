package models

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// reference runs the network in floating point, and returns the logits and then the value.
func reference(m *Model, features []uint16) []float64 {
	x := make([]float64, m.Shape.Features)
	for _, f := range features {
		x[f]++
	}
	for depth, l := range Layers(m.Shape, m.Weights) {
		y := make([]float64, l.Outputs)
		for j := range y {
			y[j] = float64(l.Bias[j])
			for i, input := range x {
				y[j] += input * float64(l.Matrix[i*l.Outputs+j])
			}
			if depth < 2 {
				y[j] = min(max(y[j], 0), ActivationLimit)
			}
		}
		x = y
	}
	return x
}

// relativeError is the quantised network's root mean square error over random inputs, as a share of the outputs' own.
func relativeError(t *testing.T, m *Model, rng *rand.Rand) float64 {
	t.Helper()
	net, err := m.Network()
	if err != nil {
		t.Fatal(err)
	}
	var wrong, whole float64
	for range 50 {
		features := make([]uint16, 20)
		for i := range features {
			features[i] = uint16(rng.IntN(m.Shape.Features))
		}
		e := net.NewEvaluator()
		e.Run(features)
		for output, want := range reference(m, features) {
			got := float64(e.Value())
			if output < m.Shape.Actions {
				got = float64(e.Logit(output))
			}
			wrong, whole = wrong+(got-want)*(got-want), whole+want*want
		}
	}
	return math.Sqrt(wrong / whole)
}

func TestQuantisedNetworksFollowTheFloatReference(t *testing.T) {
	spec := env.Spec{Features: 100, Actions: make([]string, 27)}
	rng := rand.New(rand.NewPCG(1, 2))
	normal := func(deviation float64) func(int) float32 {
		return func(int) float32 { return float32(rng.NormFloat64() * deviation) }
	}
	constant := func(w float32) func(int) float32 { return func(int) float32 { return w } }
	sixteenLevels := func(i int) float32 {
		if i%16 == 0 {
			return -8.0 / 32 // every row spans all the levels
		}
		return float32(rng.IntN(15)-7) / 32
	}
	for _, c := range []struct {
		name             string
		embedding, dense func(i int) float32
		tolerance        float64
	}{
		{"typical", normal(0.15), normal(0.15), 0.15},
		{"exact in 4 bits", sixteenLevels, normal(0.15), 0.03},
		{"every unit at its limit, positive weights", constant(1), constant(2), 0.01},
		{"every unit at its limit, negative weights", constant(1), constant(-2), 0.01},
	} {
		for _, widths := range [][2]int{{32, 7}, {96, 48}, {nn.MaxHidden, 25}} {
			m := New(spec, widths[0], widths[1], 1)
			for depth, l := range Layers(m.Shape, m.Weights) {
				weight := c.dense
				if depth == 0 {
					weight = c.embedding
				}
				for i := range l.Matrix {
					l.Matrix[i] = weight(i)
				}
				for i := range l.Bias {
					l.Bias[i] = normal(0.1)(i)
				}
			}
			got := relativeError(t, m, rng)
			if !(got <= c.tolerance) {
				t.Errorf("%s, widths %v: the error is %.3f, want at most %v", c.name, widths, got, c.tolerance)
			}
		}
	}
}

// scaled returns a model whose first layer is this many times as large, and all on one side of 0 in its first unit.
func scaled(factor float32) *Model {
	m := New(env.Spec{Name: "g", FeatureSet: "g/1", Features: 40, Actions: []string{"a"}}, 32, 1, 1)
	clear(m.Weights)
	layers := Layers(m.Shape, m.Weights)
	for f := range m.Shape.Features {
		layers[0].Matrix[f*32] = factor * float32(1-f/20*2)
	}
	layers[0].Bias[0], layers[1].Matrix[0], layers[2].Matrix[1] = 0.5, 1, 1
	return m
}

func TestLargeSumsNeitherWrapNorClip(t *testing.T) {
	var up, down []uint16
	for f := range uint16(20) {
		up, down = append(up, f, f), append(down, 20+f, 20+f)
	}
	for _, factor := range []float32{2, 3, 7, 28} {
		net, err := scaled(factor).Network()
		if err != nil {
			t.Fatal(err)
		}
		e := net.NewEvaluator()
		for want, features := range map[float32][]uint16{ActivationLimit: up, 0: down} {
			if e.Run(features); math.Abs(float64(e.Value()-want)) > 0.05 {
				t.Errorf("weights of %v: the value is %v, want %v", factor, e.Value(), want)
			}
		}
	}
	if _, err := scaled(100).Network(); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("weights of 100 give %v", err)
	}
}
