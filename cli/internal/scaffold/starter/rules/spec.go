package rules

import "github.com/broadside/broadside/env"

// Seat is what a player knows, with its answer for this turn.
type Seat = env.SeatOf[State, Order]

// Spec declares the game. The conformance test checks each claim.
func Spec() env.Spec {
	return env.Define(env.Spec{
		Name: "starter", Rules: 1, Players: 2, MaxTurns: MaxTurns, Hidden: true, ZeroSum: true,
		Terms: []env.Term{
			{Name: "banked", Weight: 0.1},
			{Name: "carried", Weight: 0.08}, // the gems in hand that can still get home
			{Name: "haul", Weight: -0.001},  // the steps that those gems must travel
			{Name: "walk", Weight: -0.004},  // the steps from each miner to its goal
			{Name: "win", Weight: 0.2},
		},
		Counters:    []env.Counter{{Name: "waits", Count: waits}}, // eval shows its mean for each side
		FeatureSets: []env.FeatureSet{env.Encode[State, Order, Encoder](layout.Set())},
	}, env.Hooks[State, Order]{})
}

func waits(s env.Seat) (count int) {
	seat := s.(*Seat)
	for _, order := range seat.Orders {
		if order.To == seat.State.Miners[seat.Player][order.Miner].At {
			count++
		}
	}
	return count
}

// Measure writes a player's lead in each of the Terms. Their weighted sum is the reward in
// training, and the evaluation of a search that has no network.
func (s *State) Measure(player int, result float32, terms []float32) {
	own, enemy := s.tally(player), s.tally(1-player)
	for i := range own {
		terms[i] = float32(own[i] - enemy[i])
	}
	terms[len(own)] = result
}

func (s *State) tally(player int) [4]int {
	var carried, haul, walk int
	for _, miner := range s.Team(player) {
		if way := miner.At.Distance(miner.At.Home(player)); way <= MaxTurns-s.Turn {
			carried += miner.Load
			haul += miner.Load * way
		}
		if miner.Load < MaxLoad {
			walk += miner.At.Distance(s.Goal(player, miner))
		}
	}
	return [...]int{s.Banked[player], carried, haul, walk}
}
