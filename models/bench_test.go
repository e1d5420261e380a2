package models

import (
	"math/rand/v2"
	"testing"

	"github.com/broadside/broadside/env"
)

// BenchmarkRun times the quantised network on random decisions, of nine candidates if it has those.
func BenchmarkRun(b *testing.B) {
	for name, set := range map[string]env.FeatureSet{
		"binary":     {Inputs: env.Inputs{Features: 1600}, Actions: make([]string, 23)},
		"values":     {Inputs: env.Inputs{Features: 1600, Values: 100}, Actions: make([]string, 23)},
		"candidates": {Inputs: env.Inputs{Features: 1600}, Candidate: env.Inputs{Features: 200, Values: 6}, MaxCandidates: 9},
	} {
		b.Run(name, func(b *testing.B) {
			net, err := New(toy, set, 64, 48, 1).Network()
			if err != nil {
				b.Fatal(err)
			}
			var decisions [256]*env.Observation
			rng, e := rand.New(rand.NewPCG(1, 1)), net.NewEvaluator()
			for i := range decisions {
				decisions[i] = randomObservation(rng, net.Shape)
			}
			for i := 0; b.Loop(); i++ {
				e.Run(decisions[i%len(decisions)])
			}
		})
	}
}
