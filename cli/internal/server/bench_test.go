package server

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

const benchGames = 256

// cyclingActions are the compact set's first six in turn, for one or both sides of the Caribbean.
func cyclingActions(turn, players int) frame.Int32s {
	actions := make(frame.Int32s, benchGames*players*3)
	for unit := range actions {
		actions[unit] = int32((unit + turn) % 6)
	}
	return actions
}

// BenchmarkStep does the work of the gym's benchmarks, so the difference is the protocol's cost.
func BenchmarkStep(b *testing.B) {
	for _, c := range []struct {
		name, view, opponent string
		players              int
	}{{"features", "features", "random", 1}, {"planes", "planes", "random", 1}, {"self-play", "features", "", 2}} {
		b.Run(c.name, func(b *testing.B) {
			var steps [6][]byte
			for turn := range steps {
				steps[turn] = encode(fields{"op": "step", "actions": cyclingActions(turn, c.players)})
			}
			requests := encode(fields{"op": "open", "feature_set": "caribbean/1", "games": benchGames, "opponent": c.opponent, "views": []string{c.view}})
			for turn := range b.N {
				requests = append(requests, steps[turn%len(steps)]...)
			}
			b.ReportAllocs()
			b.ResetTimer()
			if err := Serve(gamestest.Table, bytes.NewReader(requests), io.Discard, io.Discard); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(b.N*benchGames)/b.Elapsed().Seconds(), "steps/s")
		})
	}
}

// BenchmarkAgentAlone times only Decide, on the positions in which python/benchmark.py times the choices operation.
func BenchmarkAgentAlone(b *testing.B) {
	game := gamestest.Game("caribbean")
	for _, text := range []string{"rule", "policy,model=builtin", "heuristic,iters=4"} {
		b.Run(text, func(b *testing.B) {
			recipe := must(game.Recipe(text, games.Options{}))
			batch := must(gym.NewBatch(game.Spec, gym.Defaults(), benchGames))
			var players [benchGames][2]agents.Agent
			var thinking time.Duration
			for turn := 0; b.Loop(); turn++ {
				start := time.Now()
				for i := range players {
					e := batch.Env(i)
					for player := range players[i] {
						if e.Game().Turn() == 0 {
							players[i][player] = recipe.New()
						}
						players[i][player].Decide(e.Game().Seat(player))
					}
				}
				thinking += time.Since(start)
				must(batch.Step(appendInts(nil, cyclingActions(turn, 2))))
			}
			b.ReportMetric(float64(b.N*benchGames*2)/thinking.Seconds(), "decisions/s")
		})
	}
}
