package tree

import (
	"math"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models"
)

// uttt/2 has parts and uttt/1 has none. Either way a child's value is what the whole network makes of its position.
func TestEachChildHasTheNetworksValue(t *testing.T) {
	for _, set := range spec.FeatureSets {
		model := models.New(spec, set, 64, 8, 3)
		model.MakeShallow()
		net, rng := must(model.Network()), env.Rand(5)
		whole, a := net.NewEvaluator(), New(set.NewControls(), net, fixed(1)).(*agent)
		var largest float64
		for game := newGame(spec, 2); !game.Done(); game.Step() {
			mover := game.Turn() % 2
			a.position.controls.Begin(game.Seat(mover))
			a.position.controls.Next()
			a.plantRoot()
			root := a.nodes[a.root]
			for _, child := range a.nodes[root.first:][:root.count] {
				if child.proof != unproven {
					continue
				}
				next := game.Clone()
				next.Seat(mover).(*uttt.Seat).Add(int(child.action))
				next.Step()
				whole.Run(observe(set, next.Seat(1-mover)))
				want := float64(signOf(1-mover) * whole.Value())
				if math.Abs(float64(child.value)-want) > 0.04 {
					t.Fatalf("%s, turn %d: the move %d has the value %v, want %v", set.Name, game.Turn(), child.action, child.value, want)
				}
				largest = max(largest, math.Abs(want))
			}
			game.Seat(mover).(*uttt.Seat).Add(observe(set, game.Seat(mover)).Draw(&rng))
		}
		if largest < 0.2 {
			t.Errorf("%s: no value is beyond %v, so the comparison shows little", set.Name, largest)
		}
	}
}

func observe(set env.FeatureSet, seat env.Seat) *env.Observation {
	controls, obs := set.NewControls(), new(env.Observation)
	controls.Begin(seat)
	controls.Next()
	controls.Observe(obs)
	return obs
}

func TestANodesValueLiesBetweenItsMeanAndItsBestChild(t *testing.T) {
	for _, test := range []struct{ minimax, sign, want float32 }{{0, 1, 0.1}, {1, 1, 0.5}, {0.5, 1, 0.3}, {0.5, -1, -0.1}} {
		a := agent{Config: Config{Minimax: float64(test.minimax)}}
		a.nodes = []node{{value: 0.1, first: 1, count: 3}, {value: -0.3}, {value: 0.5}, {}}
		a.nodes[3].prove(proofOf(-int(test.sign)))
		a.blend(&a.nodes[0], test.sign)
		if got := a.nodes[0].value; math.Abs(float64(got-test.want)) > 1e-6 {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
