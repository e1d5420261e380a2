package toys

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// The sizes of Knockout.
const (
	Tiles         = 3
	KnockoutTurns = 8
)

// Knockout has four players, who each step on one of three tiles every turn. One tile is cracked, as all can see,
// and whoever steps on it is out. The others play on until one is left, and those who last longer rank higher.
// A player who forfeits gives no order, and so stands on tile 0.
//
// The best play is never to step on the cracked tile, which random play does on a third of its turns.
func Knockout() env.Spec {
	return env.Define(env.Spec{
		Name: "knockout", Rules: 1, Players: 4, Chance: true, MaxTurns: KnockoutTurns,
		Terms:       []env.Term{{Name: "turns", Weight: 0.1}, {Name: "win", Weight: 1}},
		FeatureSets: []env.FeatureSet{env.Encode[KnockoutState, Tile, KnockoutEncoder](knockoutLayout.Set())},
	}, env.Hooks[KnockoutState, Tile]{})
}

// Tile is Knockout's order.
type Tile int

// KnockoutState is a game of Knockout.
type KnockoutState struct {
	Turn    int
	Cracked Tile
	Lasted  [4]int // the turns that each player has survived
}

func (s *KnockoutState) Reset(setup env.Setup) error {
	dice := env.Rand(setup.Seed)
	s.Cracked = Tile(dice.Intn(Tiles))
	return nil
}

// Left is the number of players who are still in.
func (s *KnockoutState) Left() (count int) {
	for _, turns := range s.Lasted {
		if turns == s.Turn {
			count++
		}
	}
	return count
}

func (s *KnockoutState) Moves(player int) bool {
	return s.Lasted[player] == s.Turn && s.Turn < KnockoutTurns && s.Left() > 1
}

func (s *KnockoutState) Step(orders [][]Tile, dice *env.Rand) {
	for player, turns := range s.Lasted {
		if turns == s.Turn && first(orders[player], 0) != s.Cracked {
			s.Lasted[player]++
		}
	}
	s.Turn++
	s.Cracked = Tile(dice.Intn(Tiles))
}

func (s *KnockoutState) Score(player int) int { return s.Lasted[player] }

func (s *KnockoutState) Measure(player int, result float32, terms []float32) {
	terms[0], terms[1] = float32(s.Lasted[player]), result
}

func (s *KnockoutState) WriteInput(out *env.Writer, player int) {
	out.Int(player, int(s.Cracked)).Int(s.Lasted[:]...).End()
}

func (s *KnockoutState) ReadInput(in *env.Input[Tile]) int {
	player := in.Int(0, 3)
	s.Turn, s.Cracked = in.Turn, Tile(in.Int(0, Tiles-1))
	for i := range s.Lasted {
		s.Lasted[i] = in.Int(0, KnockoutTurns)
	}
	return player
}

func (s *KnockoutState) Lines(int) int { return 1 }

func (s *KnockoutState) WriteOrders(out *env.Writer, _ int, orders []Tile) {
	out.Int(int(first(orders, 0))).End()
}

func (s *KnockoutState) ReadOrders(lines []string, _ int) ([]Tile, error) {
	tile, err := number(lines[0], 0, Tiles-1)
	return []Tile{Tile(tile)}, err
}

var (
	// A symmetry renumbers the tiles in a circle.
	tileAxis       = features.Axis{Size: Tiles, Turn: func(symmetry, tile int) int { return (tile + symmetry) % Tiles }}
	knockoutLayout = features.Layout{Name: "knockout/1", Units: 1, Actions: tileAxis, Symmetries: Tiles}
	crackedTile    = knockoutLayout.Flags("cracked", tileAxis)
	playersLeft    = knockoutLayout.Flags("left", features.Range(2, 4))
)

// KnockoutEncoder has an action for each tile.
type KnockoutEncoder struct{}

func (KnockoutEncoder) Next(_ *KnockoutState, plan *env.Plan[Tile]) (int, bool) { return plan.Each(1) }

func (KnockoutEncoder) Observe(s *KnockoutState, _ *env.Plan[Tile], obs *env.Observation) {
	crackedTile.On(&obs.Facts, int(s.Cracked))
	playersLeft.On(&obs.Facts, s.Left())
	obs.AllowBits(0, 1<<Tiles-1)
}

func (KnockoutEncoder) Choose(_ *KnockoutState, plan *env.Plan[Tile], action int) {
	plan.Add(Tile(action))
}
