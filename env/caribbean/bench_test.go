package caribbean

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/shareddata"
	"github.com/broadside/broadside/models"
)

// script is a game's start and its orders.
type script struct {
	start  State
	orders []Orders
}

// randomScripts plays random orders on generated maps, a third of them with each fleet size.
func randomScripts(tb testing.TB) []script {
	scripts, rng := make([]script, 60), env.Rand(1)
	for i := range scripts {
		s := *newGame(tb, int64(i), env.DefaultLeague).state
		for scripts[i].start = s; !s.Done(); {
			orders := randomOrders(&s, &rng)
			scripts[i].orders = append(scripts[i].orders, orders)
			s.Step(&orders)
		}
	}
	return scripts
}

// arenaScript is a game from the 2017 contest, with three ships a side.
func arenaScript(tb testing.TB) script {
	data, err := os.ReadFile(shareddata.Path(tb, "arena/three-ships.json"))
	if err != nil {
		tb.Fatal(err)
	}
	var file struct {
		Success struct {
			RefereeInput string
			Scores       []float64
			Frames       []struct{ Stdout string }
		}
	}
	if err := json.Unmarshal(data, &file); err != nil {
		tb.Fatal(err)
	}
	g := start(tb, parseHeader(tb, "game league=3 "+file.Success.RefereeInput))
	game := script{start: *g.state}
	for frames := range slices.Chunk(file.Success.Frames[1:], 2) {
		for player, frame := range frames {
			if err := g.Answer(player, strings.Split(strings.TrimSpace(frame.Stdout), "\n")); err != nil {
				tb.Fatal(err)
			}
		}
		own, other := byShip(g.seats[0].Orders), byShip(g.seats[1].Orders)
		game.orders = append(game.orders, Orders(append(own[:], other[:]...)))
		g.Step()
	}
	if got := []float64{float64(g.Score(0)), float64(g.Score(1))}; !g.Done() || !slices.Equal(got, file.Success.Scores) {
		tb.Fatalf("the scores are %v, want %v", got, file.Success.Scores)
	}
	return game
}

func TestArenaGameEndsAsRecorded(t *testing.T) { arenaScript(t) }

// benchmarkSteps times one step an operation, replaying the scripts in turn.
func benchmarkSteps(b *testing.B, scripts ...script) {
	b.ReportAllocs()
	b.ResetTimer()
	for left, i := b.N, 0; left > 0; i++ {
		game := &scripts[i%len(scripts)]
		s, orders := game.start, game.orders[:min(left, len(game.orders))]
		for turn := range orders {
			s.Step(&orders[turn])
		}
		left -= len(orders)
	}
}

func BenchmarkStepRandom(b *testing.B) { benchmarkSteps(b, randomScripts(b)...) }
func BenchmarkStepArena(b *testing.B)  { benchmarkSteps(b, arenaScript(b)) }

// benchmarkShips times one ship's Observe in caribbean/1, and then use, an operation. It takes
// every ship of every position in turn, from random games and from the contest's.
func benchmarkShips(b *testing.B, use func(*env.Observation)) {
	run := func(b *testing.B, scripts ...script) {
		var positions []Match
		for _, game := range scripts {
			for _, orders := range game.orders {
				positions = append(positions, Match{State: game.start})
				game.start.Step(&orders)
			}
		}
		var obs env.Observation
		var encoder Encoder1
		b.ReportAllocs()
		b.ResetTimer()
		for left, i := b.N, 0; left > 0; i++ {
			s := &positions[i%len(positions)]
			for slot := 0; slot < Slots && left > 0; slot++ {
				if s.Ships[slot].Afloat {
					obs.Clear(0, 0)
					encoder.Observe(s, planFor(slot), &obs)
					use(&obs)
					left--
				}
			}
		}
	}
	b.Run("random", func(b *testing.B) { run(b, randomScripts(b)[:9]...) })
	b.Run("arena", func(b *testing.B) { run(b, arenaScript(b)) })
}

func BenchmarkObserve(b *testing.B) { benchmarkShips(b, func(*env.Observation) {}) }

func benchmarkInference(b *testing.B, model *models.Model) {
	net, err := model.Network()
	if err != nil {
		b.Fatal(err)
	}
	evaluator := net.NewEvaluator()
	benchmarkShips(b, func(obs *env.Observation) { evaluator.Run(obs) })
}

// About half of an untrained network's units are on, and inference costs more the more are.
func BenchmarkInfer64x32(b *testing.B) {
	benchmarkInference(b, models.New(spec, spec.FeatureSets[1], 64, 32, 1))
}

func BenchmarkInferBuiltin(b *testing.B) {
	model, err := models.Builtin("caribbean/1")
	if err != nil {
		b.Fatal(err)
	}
	benchmarkInference(b, model)
}
