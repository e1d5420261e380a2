package agents_test

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

func TestDiceDependOnTheSeedAndOnTheFirstObservationAlone(t *testing.T) {
	seen := map[env.Rand]bool{}
	for _, facts := range []env.Facts{
		{Features: []uint16{1}}, {Features: []uint16{2}}, {Values: []float32{0.5}}, {Values: []float32{0.25}},
	} {
		for seed := range uint64(2) {
			dice := agents.Dice{Seed: seed}
			first := *dice.For(&env.Observation{Facts: facts})
			if seen[first] || *dice.For(&env.Observation{Facts: env.Facts{Features: []uint16{7}}}) != first {
				t.Errorf("%v with seed %d gives dice that were seen before, or that do not last", facts, seed)
			}
			seen[first] = true
		}
	}
}
