package models

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models/nibble"
	"github.com/broadside/broadside/models/nn"
)

// roundedShallow has a first layer that quantising leaves as it is, since its weights are on the levels of an odd step.
func roundedShallow(width int, step nibble.Step, rng *rand.Rand) *Model {
	spec := uttt.Spec()
	m := New(spec, spec.FeatureSets[0], width, 4, rng.Uint64())
	m.MakeShallow()
	first := Layers(m.Shape, m.Weights)[Embedding]
	for feature := range m.Shape.Features {
		row := first.row(feature)
		for i := range row {
			row[i] = step.Round(float32(step) * 7 * (2*rng.Float32() - 1) / nn.EmbeddingUnit)
		}
	}
	return m
}

// Parts come and go, change in any place and overflow a small store. Large weights reach the units' ceiling.
func TestAnAccumulatorFollowsTheFloatReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for trial := range 12 {
		m := roundedShallow([]int{32, 128, 288}[trial%3], []nibble.Step{3, 75}[trial/3%2], rng)
		a := nn.NewAccumulator(m.Shape, 40)
		a.Features = func(dst []uint16, part uint64) []uint16 {
			for i := range part % 11 {
				dst = append(dst, uint16(part*(i+7)%uint64(m.Shape.Features)))
			}
			return dst
		}
		if trial < 6 {
			a.Load(m.Weights[:(m.Shape.Features+1)*m.Shape.Hidden1], m.Shape.Hidden1)
		} else if net, err := m.Network(); err != nil {
			t.Fatal(err)
		} else {
			a.Use(net)
		}
		parts := []uint64{1, 2, 3, 4, 5, 6, 7, 8, 9}
		for range 60 {
			for range rng.IntN(5) {
				parts[rng.IntN(len(parts))] = 1 + rng.Uint64N(200)
			}
			shown := parts[:max(len(parts)-rng.IntN(2)*rng.IntN(10), 0)]
			var obs env.Observation
			for _, part := range shown {
				obs.Features = a.Features(obs.Features, part)
			}
			outputs := reference(m, &obs)
			if got, want := a.Value(rng.IntN(2), shown), outputs[len(outputs)-1]; math.Abs(float64(got)-want) > 0.005 {
				t.Fatalf("trial %d: the parts %v have the value %v, want %v", trial, shown, got, want)
			}
		}
	}
}

func TestACheckpointIsShallowOnlyIfItsWeightsAre(t *testing.T) {
	m := roundedShallow(32, 7, rand.New(rand.NewPCG(9, 9)))
	for _, want := range []bool{true, false} {
		data, err := m.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if read, err := Decode(data); err != nil || read.Shape.Shallow != want {
			t.Fatalf("want shallow to be %t (error %v)", want, err)
		}
		m.Weights[FixedWeights(m.Shape)[0].Index] += 0.01
	}
}
