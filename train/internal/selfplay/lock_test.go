package selfplay

import (
	"github.com/broadside/broadside/env"
)

// lock is a game for one player, who has two turns to give three digits that add up to a code.
// Each digit is a decision that sees the sum so far, among candidates of which there are more than the set declares.
func lock() env.Spec {
	set := env.FeatureSet{
		Name: "lock/1", Inputs: env.Inputs{Values: 1}, Candidate: env.Inputs{Features: 4, MaxActive: 1}, MaxCandidates: 2,
	}
	return env.Define(env.Spec{
		Name: "lock", Players: 1, TurnBased: true, MaxTurns: 2,
		FeatureSets: []env.FeatureSet{env.Encode[lockState, int, lockDigits](set)},
	}, env.Hooks[lockState, int]{Inform: func(s, seat *lockState, _ int, _ []int) int {
		*seat = *s
		return 0
	}})
}

type lockState struct {
	env.State[int] // its text is never used
	code, turn     int
	open           bool
}

func total(digits []int) (sum int) {
	for _, digit := range digits {
		sum += digit
	}
	return sum
}

func (s *lockState) Reset(setup env.Setup) error {
	s.code = 1 + int(setup.Seed&7)
	return nil
}

func (s *lockState) Moves(int) bool { return s.turn < 2 && !s.open }

func (s *lockState) Step(orders [][]int, _ *env.Rand) {
	s.turn, s.open = s.turn+1, total(orders[0]) == s.code
}

func (s *lockState) Score(int) int {
	if s.open {
		return 1
	}
	return 0
}

func (*lockState) Measure(_ int, result float32, terms []float32) { terms[0] = result }

// lockDigits has the action 10 for the digit 0, and so on.
type lockDigits struct{}

func (lockDigits) Next(_ *lockState, plan *env.Plan[int]) (int, bool) {
	return plan.Key + 1, len(plan.Orders) < 3
}

func (lockDigits) Observe(s *lockState, plan *env.Plan[int], obs *env.Observation) {
	obs.Values[0] = float32(s.code-total(plan.Orders)) / 8
	for digit := range uint16(4) {
		facts := obs.Offer(10 + int(digit))
		facts.Features = append(facts.Features, digit)
	}
}

func (lockDigits) Choose(_ *lockState, plan *env.Plan[int], action int) { plan.Add(action - 10) }
