package bottest

import (
	"fmt"
	"slices"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// Movers says who moves on each turn of Turns.
var Movers = []int{0, 0, 1, 0, 1, 1}

// Turns is a game in which players move several times running. The mover says
// WAIT, or GO to score a point. Its input suits this package's bots, and the seed has no say.
func Turns() *games.Game {
	layout := features.Layout{Name: "turns/1", Units: 1, Actions: features.Labels(orders...)}
	layout.Flags("never")
	spec := env.Define(env.Spec{
		Name: "turns", Rules: 1, Players: 2, TurnBased: true, MaxTurns: len(Movers), Leagues: env.Leagues{Last: 3},
		Groups:      func(int) []env.Group { return []env.Group{{Name: "all"}} },
		FeatureSets: []env.FeatureSet{env.Encode[turns, int, turnsEncoder](layout.Set())},
	}, env.Hooks[turns, int]{})
	table, err := games.NewTable(catalog.Catalog{{
		Spec: spec, Agents: []catalog.Agent{catalog.Random()}, DefaultAgent: "random", DefaultOpponent: "random",
	}})
	must(err)
	return table[0]
}

var orders = []string{"WAIT", "GO"}

type turns struct {
	points  [2]int
	turn    int
	history int // a bit for each move
}

func (*turns) Reset(env.Setup) error   { return nil }
func (t *turns) Moves(player int) bool { return t.turn < len(Movers) && Movers[t.turn] == player }
func (t *turns) Score(player int) int  { return t.points[player] }
func (*turns) Lines(int) int           { return 1 }

func (*turns) Measure(_ int, result float32, terms []float32) { terms[0] = result }

func (t *turns) Step(orders [][]int, _ *env.Rand) {
	mover := Movers[t.turn]
	t.history *= 2
	for _, point := range orders[mover] {
		t.points[mover] += point
		t.history += point
	}
	t.turn++
}

func (t *turns) WriteInput(out *env.Writer, _ int) { out.Raw("1\n1\n").Int(t.history).End() }

func (*turns) ReadInput(in *env.Input[int]) int {
	_, _, _ = in.Word(), in.Word(), in.Word()
	return 0
}

func (*turns) WriteOrders(out *env.Writer, _ int, given []int) {
	out.Word(orders[slices.Max(append(given, 0))]).End()
}

func (*turns) ReadOrders(lines []string, _ int) ([]int, error) {
	if i := slices.Index(orders, lines[0]); i >= 0 {
		return []int{i}, nil
	}
	return nil, fmt.Errorf("invalid order %s", lines)
}

type turnsEncoder struct{}

func (turnsEncoder) Next(_ *turns, plan *env.Plan[int]) (int, bool)           { return 0, plan.Key == env.NoKey }
func (turnsEncoder) Observe(_ *turns, _ *env.Plan[int], obs *env.Observation) { obs.AllowBits(0, 0b11) }
func (turnsEncoder) Choose(_ *turns, plan *env.Plan[int], action int)         { plan.Add(action) }
