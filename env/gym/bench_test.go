package gym_test

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/gym"
)

// BenchmarkBatch steps and observes 256 games against the random agent. It
// plays the compact set's first six actions in turn.
func BenchmarkBatch(b *testing.B) { benchmarkViews(b, randomOpponent(firstCaribbean())) }

// BenchmarkSelfPlay is BenchmarkBatch with the caller on both sides.
func BenchmarkSelfPlay(b *testing.B) { benchmarkViews(b, nil) }

func firstCaribbean() env.FeatureSet { return must(caribbean.Spec().FeatureSet("caribbean/1")) }

func benchmarkViews(b *testing.B, opponent func(int64) env.Agent) {
	const games = 256
	for i, name := range []string{"indices", "features", "planes"} {
		b.Run(name, func(b *testing.B) {
			config := gym.Defaults()
			config.FeatureSet = firstCaribbean().Name
			config.Views, config.OpponentFor = 1<<i, opponent
			batch := must(gym.NewBatch(caribbean.Spec(), config, games))
			actions := make([]int, games*len(batch.Space().Players)*caribbean.FleetSize)
			b.ReportAllocs()
			for turn := 0; b.Loop(); turn++ {
				for unit := range actions {
					actions[unit] = (unit + turn) % 6
				}
				must(batch.Step(actions))
				batch.Observe()
			}
			b.ReportMetric(float64(b.N*games)/b.Elapsed().Seconds(), "steps/s")
		})
	}
}
