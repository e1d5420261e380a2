package toys

import (
	"strconv"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// The sizes of Stones.
const (
	FullPile  = 4000
	SmallPile = 12
	MostTaken = env.MaxActions
)

// Coarse is the second feature set of Stones. It counts the pile in hundreds, and its action a takes 100a+1 stones.
const Coarse = "stones/coarse-1"

// Stones has two players who take stones from a pile, and whoever takes the last wins. Taking a multiple of 3
// earns another move, and asking for more than there are forfeits. Player seed%2 starts. The pile has
// FullPile - seed%1024 stones, or in league 2 only SmallPile - seed/2%8.
//
// The best play takes multiples of 3 until it can take the rest, so whoever starts wins. A network learns that soon
// only in league 2. Random play wins about half the games that it starts.
func Stones() env.Spec {
	return env.Define(env.Spec{
		Name: "stones", Rules: 1, Players: 2, TurnBased: true, MaxTurns: FullPile,
		Leagues: env.Leagues{First: 2, Last: 3}, FindsLeague: true,
		FeatureSets: []env.FeatureSet{
			env.Encode[StonesState, Take, StonesEncoder](stonesLayout.Set()),
			env.Encode[StonesState, Take, CoarseEncoder](coarseLayout.Set()),
		},
	}, env.Hooks[StonesState, Take]{})
}

// Take is the order of Stones.
type Take int

// StonesState is a game of Stones. Once the pile is empty, Mover has won.
type StonesState struct{ Pile, Mover int }

func (s *StonesState) Reset(setup env.Setup) error {
	s.Pile, s.Mover = FullPile-int(setup.Seed&1023), int(setup.Seed&1)
	if setup.League < env.DefaultLeague {
		s.Pile = SmallPile - int(setup.Seed>>1&7)
	}
	return nil
}

func (s *StonesState) Moves(player int) bool { return player == s.Mover && s.Pile > 0 }

func (s *StonesState) Step(orders [][]Take, _ *env.Rand) {
	take := first(orders[s.Mover], 1)
	s.Pile -= int(take)
	if take%3 != 0 && s.Pile > 0 {
		s.Mover = 1 - s.Mover
	}
}

func (s *StonesState) Score(player int) int {
	if s.Pile == 0 && player == s.Mover {
		return 1
	}
	return 0
}

func (s *StonesState) Measure(_ int, result float32, terms []float32) { terms[0] = result }

func (s *StonesState) WriteInput(out *env.Writer, _ int) { out.Int(s.Pile).End() }

// ReadInput makes every reader player 0.
func (s *StonesState) ReadInput(in *env.Input[Take]) int {
	s.Pile = in.Int(1, FullPile)
	return 0
}

func (s *StonesState) Lines(int) int { return 1 }

func (s *StonesState) WriteOrders(out *env.Writer, _ int, orders []Take) {
	out.Int(int(first(orders, 1))).End()
}

func (s *StonesState) ReadOrders(lines []string, _ int) ([]Take, error) {
	take, err := number(lines[0], 1, s.most())
	return []Take{Take(take)}, err
}

func (s *StonesState) most() int {
	if s.Pile > MostTaken {
		return MostTaken
	}
	return s.Pile
}

var (
	stonesLayout = features.Layout{Name: "stones/1", Units: 1, Actions: takes(MostTaken, 1)}
	pileSize     = stonesLayout.Flags("pile", features.Count(FullPile+1))
	coarseLayout = features.Layout{Name: Coarse, Units: 1, Actions: takes(10, 100)}
	pileHundreds = coarseLayout.Flags("hundreds", features.Count(FullPile/100+1))
)

func takes(count, stride int) features.Axis {
	return features.Axis{Size: count, Label: func(action int) string { return "take-" + strconv.Itoa(action*stride+1) }}
}

// StonesEncoder has a feature for each size of the pile, and its action a takes a+1 stones.
type StonesEncoder struct{}

func (StonesEncoder) Next(_ *StonesState, plan *env.Plan[Take]) (int, bool) { return plan.Each(1) }

func (StonesEncoder) Observe(s *StonesState, _ *env.Plan[Take], obs *env.Observation) {
	pileSize.On(&obs.Facts, s.Pile)
	for action := 0; action < s.most(); action++ {
		obs.Allow(action)
	}
}

func (StonesEncoder) Choose(_ *StonesState, plan *env.Plan[Take], action int) {
	plan.Add(Take(action + 1))
}

// CoarseEncoder is the set Coarse.
type CoarseEncoder struct{}

func (CoarseEncoder) Next(_ *StonesState, plan *env.Plan[Take]) (int, bool) { return plan.Each(1) }

func (CoarseEncoder) Observe(s *StonesState, _ *env.Plan[Take], obs *env.Observation) {
	pileHundreds.On(&obs.Facts, s.Pile/100)
	for action := 0; action < 10 && 100*action < s.Pile; action++ {
		obs.Allow(action)
	}
}

func (CoarseEncoder) Choose(_ *StonesState, plan *env.Plan[Take], action int) {
	plan.Add(Take(100*action + 1))
}
