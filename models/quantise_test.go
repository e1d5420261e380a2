package models

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// reference runs the network in floating point, and returns the logits of the observation's actions and then the value.
func reference(m *Model, obs *env.Observation) (outputs []float64) {
	layers := Layers(m.Shape, m.Weights)
	spread := func(facts env.Facts, features int) []float64 {
		x := make([]float64, features)
		for _, f := range facts.Features {
			x[f]++
		}
		for _, value := range facts.Values {
			x = append(x, float64(value))
		}
		return x
	}
	apply := func(layer int, x, base []float64) []float64 {
		l := layers[layer]
		y := make([]float64, l.Outputs)
		copy(y, base)
		for j := range y {
			if l.Bias != nil {
				y[j] += float64(l.Bias[j])
			}
			for i, input := range x {
				y[j] += input * float64(l.Matrix[i*l.Outputs+j])
			}
			if layer != Output && layer != Score {
				y[j] = min(max(y[j], 0), ActivationLimit)
			}
		}
		return y
	}
	x := apply(Output, apply(Hidden, apply(Embedding, spread(obs.Facts, m.Shape.Features), nil), nil), nil)
	for i, action := range obs.Actions {
		if m.Shape.Scorer == 0 {
			outputs = append(outputs, x[action])
		} else {
			outputs = append(outputs, apply(Score, apply(Candidate, spread(obs.Candidates[i], m.Shape.CandidateFeatures), x), nil)...)
		}
	}
	return append(outputs, x[len(x)-1])
}

func randomObservation(rng *rand.Rand, s nn.Shape) *env.Observation {
	fill := func(facts *env.Facts, features, count int) {
		for range count * min(features, 1) {
			facts.Features = append(facts.Features, uint16(rng.IntN(features)))
		}
		for i := range facts.Values {
			facts.Values[i] = min(max(float32(rng.NormFloat64()/(0.2+2*rng.Float64())), -env.MaxValue), env.MaxValue)
		}
	}
	obs := new(env.Observation)
	obs.Clear(s.Values, s.CandidateValues)
	fill(&obs.Facts, s.Features, 20)
	for action := range s.Actions {
		obs.Allow(action)
	}
	for i := range 9 * min(s.Scorer, 1) {
		fill(obs.Offer(i), s.CandidateFeatures, 5)
	}
	return obs
}

// relativeError is the quantised network's root mean square error over random inputs, as a share of the outputs' own.
func relativeError(t *testing.T, m *Model, rng *rand.Rand) float64 {
	t.Helper()
	net, err := m.Network()
	if err != nil {
		t.Fatal(err)
	}
	var wrong, whole float64
	e := net.NewEvaluator()
	for range 50 {
		obs := randomObservation(rng, m.Shape)
		e.Run(obs)
		outputs, count := reference(m, obs), len(obs.Actions)
		var shift float64 // which changes no probability
		for i := range count {
			shift += (outputs[i] - float64(e.Logit(i))) / float64(count)
		}
		for i, want := range outputs {
			got := float64(e.Value())
			if i < count {
				got = float64(e.Logit(i)) + shift
			}
			wrong, whole = wrong+(got-want)*(got-want), whole+want*want
		}
	}
	return math.Sqrt(wrong / whole)
}

func TestRealValuesAndCandidatesKeepTheirResolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, set := range []env.FeatureSet{
		{Inputs: env.Inputs{Values: 150}, Actions: make([]string, 27)},
		{Inputs: env.Inputs{Values: 4}, Candidate: env.Inputs{Values: 12}, MaxCandidates: 3},
		{Inputs: env.Inputs{Values: env.MaxValues}, Candidate: env.Inputs{Features: 50, Values: 3}, MaxCandidates: 9},
		{Candidate: env.Inputs{Features: 50}, MaxCandidates: 9},
	} {
		m := New(toy, set, 96, 48, 1)
		for i, w := range m.Weights {
			m.Weights[i] = w + float32(rng.NormFloat64()/10)
		}
		got := relativeError(t, m, rng)
		t.Logf("%+v: %.4f", m.Shape, got)
		if !(got < 0.02) {
			t.Errorf("%+v: the error is %.3f", m.Shape, got)
		}
	}
}

func TestValuesThatCouldOverflowALaneAreRefused(t *testing.T) {
	m := New(toy, env.FeatureSet{Inputs: env.Inputs{Values: 100}, Actions: []string{"a"}}, 32, 1, 1)
	clear(m.Weights)
	layers := Layers(m.Shape, m.Weights)
	layers[Hidden].Matrix[0], layers[Output].Matrix[1] = 1, 1
	for i := range layers[Embedding].Matrix {
		layers[Embedding].Matrix[i] = 20
	}
	net, err := m.Network()
	if err != nil {
		t.Fatal(err)
	}
	for value, want := range map[float32]float32{env.MaxValue: ActivationLimit, -env.MaxValue: 0} {
		e := net.NewEvaluator()
		e.Run(&env.Observation{Facts: env.Facts{Values: slices.Repeat([]float32{value}, 100)}, Actions: []int32{0}})
		if math.Abs(float64(e.Value()-want)) > 0.05 {
			t.Errorf("values of %v give %v, want %v", value, e.Value(), want)
		}
	}
	for i := range layers[Embedding].Matrix {
		layers[Embedding].Matrix[i] = 21
	}
	_, err = m.Network()
	wantError(t, err, "real values add up to 2100")
}

func TestQuantisedNetworksFollowTheFloatReference(t *testing.T) {
	set := env.FeatureSet{Inputs: env.Inputs{Features: 100}, Actions: make([]string, 27)}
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
			m := New(toy, set, widths[0], widths[1], 1)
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
	m := New(toy, env.FeatureSet{Inputs: env.Inputs{Features: 40}, Actions: []string{"a"}}, 32, 1, 1)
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
			e.Run(&env.Observation{Facts: env.Facts{Features: features}, Actions: []int32{0}})
			if math.Abs(float64(e.Value()-want)) > 0.05 {
				t.Errorf("weights of %v: the value is %v, want %v", factor, e.Value(), want)
			}
		}
	}
	if _, err := scaled(100).Network(); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("weights of 100 give %v", err)
	}
}
