package toys

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// The sizes of Market.
const (
	Goods       = 4
	MostBought  = 3
	MarketTurns = 6
	mostProfit  = Goods * MostBought * MarketTurns
)

// Market has two players, who each answer with a list of purchases. Every turn each good is cheap or dear, and
// each item bought gains or loses a coin. A purchase takes two decisions, the good and then the amount, among
// candidates with binary features. Neither player sees the other's profit.
//
// The best play buys three of every cheap good and nothing else, for 36 coins on average. Random play makes 0.
func Market() env.Spec {
	return env.Define(env.Spec{
		Name: "market", Rules: 1, Players: 2, Chance: true, Hidden: true, MaxTurns: MarketTurns,
		Terms:       []env.Term{{Name: "profit", Weight: 0.1}, {Name: "win", Weight: 0.2}},
		FeatureSets: []env.FeatureSet{env.Encode[MarketState, Purchase, MarketEncoder](marketLayout.Set())},
	}, env.Hooks[MarketState, Purchase]{})
}

// Purchase is Market's order. Only the first for each good counts.
type Purchase struct{ Good, Amount int }

// MarketState is a game of Market.
type MarketState struct {
	Turn   int
	Cheap  int // a bit for each good
	Profit [2]int
}

func (s *MarketState) Reset(setup env.Setup) error {
	dice := env.Rand(setup.Seed)
	s.Cheap = dice.Intn(1 << Goods)
	return nil
}

// Gain is what one item of a good earns this turn: 1 or -1.
func (s *MarketState) Gain(good int) int { return 2*(s.Cheap>>good&1) - 1 }

func (s *MarketState) Moves(int) bool { return s.Turn < MarketTurns }

func bought(purchases []Purchase, good int) bool {
	for _, purchase := range purchases {
		if purchase.Good == good {
			return true
		}
	}
	return false
}

func (s *MarketState) Step(orders [][]Purchase, dice *env.Rand) {
	for player, purchases := range orders {
		for i, purchase := range purchases {
			if !bought(purchases[:i], purchase.Good) {
				s.Profit[player] += purchase.Amount * s.Gain(purchase.Good)
			}
		}
	}
	s.Turn++
	s.Cheap = dice.Intn(1 << Goods)
}

func (s *MarketState) Guess(player int, dice *env.Rand) { s.Profit[1-player] = dice.Intn(1 + 6*s.Turn) }

func (s *MarketState) Score(player int) int { return s.Profit[player] }

func (s *MarketState) Measure(player int, result float32, terms []float32) {
	terms[0], terms[1] = float32(s.Profit[player]), result
}

func (s *MarketState) WriteInput(out *env.Writer, player int) {
	out.Int(player, s.Cheap, s.Profit[player]).End()
}

func (s *MarketState) ReadInput(in *env.Input[Purchase]) int {
	player := in.Int(0, 1)
	s.Turn, s.Cheap, s.Profit[player] = in.Turn, in.Int(0, 1<<Goods-1), in.Int(-mostProfit, mostProfit)
	return player
}

func (s *MarketState) Lines(int) int { return 1 }

func (s *MarketState) WriteOrders(out *env.Writer, _ int, orders []Purchase) {
	writePairs(out, len(orders), func(i int) (int, int) { return orders[i].Good, orders[i].Amount })
}

func (s *MarketState) ReadOrders(lines []string, _ int) (orders []Purchase, err error) {
	list, err := pairs(lines[0], Goods-1, MostBought)
	for _, pair := range list {
		orders = append(orders, Purchase{pair[0], pair[1]})
	}
	return orders, err
}

var (
	marketLayout = features.Layout{Name: "market/1", MaxCandidates: Goods + 1}
	listLength   = marketLayout.Flags("purchases", features.Count(Goods+1))
	goodInHand   = marketLayout.Flags("buying", features.Labels("dear", "cheap"))
	offerKind    = marketLayout.Candidate.Flags("offer", features.Labels("dear", "cheap", "leave"))
	offerAmount  = marketLayout.Candidate.Flags("amount", features.Range(1, MostBought))
)

// A candidate's action is Leave, a good's number, or Amounts plus an amount.
const (
	Leave   = -1
	Amounts = 5000
)

// MarketEncoder has the key 2n for the good of the nth purchase, and 2n+1 for its amount.
type MarketEncoder struct {
	Good int // or Leave
}

func (e *MarketEncoder) Next(_ *MarketState, plan *env.Plan[Purchase]) (int, bool) {
	return plan.Key + 1, plan.Key == env.NoKey || e.Good != Leave
}

func (e *MarketEncoder) Observe(s *MarketState, plan *env.Plan[Purchase], obs *env.Observation) {
	listLength.On(&obs.Facts, len(plan.Orders))
	if plan.Key%2 == 1 {
		goodInHand.On(&obs.Facts, s.Cheap>>e.Good&1)
		for amount := 1; amount <= MostBought; amount++ {
			offerAmount.On(obs.Offer(Amounts+amount), amount)
		}
		return
	}
	for good := 0; good < Goods; good++ {
		if !bought(plan.Orders, good) {
			offerKind.On(obs.Offer(good), s.Cheap>>good&1)
		}
	}
	offerKind.On(obs.Offer(Leave), 2)
}

func (e *MarketEncoder) Choose(_ *MarketState, plan *env.Plan[Purchase], action int) {
	if action > Amounts {
		plan.Add(Purchase{e.Good, action - Amounts})
	} else {
		e.Good = action
	}
}
