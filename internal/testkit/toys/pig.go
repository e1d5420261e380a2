package toys

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// The sizes of Pig.
const (
	PigGoal  = 20
	PigTurns = 60
)

// Pig has two players who take turns. The mover rolls a die into a pot as often as it likes, and then holds to bank
// the pot. A 1 empties the pot and passes the die. The first to bank 20 wins. The feature set has fixed
// actions, and both binary features and real values.
//
// The best play rolls while the pot is small and holds once it reaches the goal. Random play does each half the time.
func Pig() env.Spec {
	return env.Define(env.Spec{
		Name: "pig", Rules: 1, Players: 2, TurnBased: true, Chance: true, ZeroSum: true, MaxTurns: PigTurns,
		Terms:       []env.Term{{Name: "lead", Weight: 0.02}, {Name: "win", Weight: 1}},
		FeatureSets: []env.FeatureSet{env.Encode[PigState, PigMove, PigEncoder](pigLayout.Set())},
	}, env.Hooks[PigState, PigMove]{})
}

// PigMove is Pig's order, and its action.
type PigMove int

// The moves of Pig.
const (
	Hold PigMove = iota
	Roll
)

// PigState is a game of Pig.
type PigState struct {
	Turn, Mover, Pot int
	Banked           [2]int
}

func (s *PigState) Reset(env.Setup) error { return nil }

func (s *PigState) Moves(player int) bool {
	return player == s.Mover && s.Turn < PigTurns && s.Banked[1-player] < PigGoal
}

func (s *PigState) Step(orders [][]PigMove, dice *env.Rand) {
	s.Turn++
	if first(orders[s.Mover], Hold) == Hold {
		s.Banked[s.Mover] += s.Pot
	} else {
		pips := 1 + dice.Intn(6)
		s.Pot += pips
		if pips > 1 {
			return
		}
	}
	s.Mover, s.Pot = 1-s.Mover, 0
}

func (s *PigState) Score(player int) int { return s.Banked[player] }

func (s *PigState) Measure(player int, result float32, terms []float32) {
	terms[0], terms[1] = float32(s.Banked[player]-s.Banked[1-player]), result
}

func (s *PigState) WriteInput(out *env.Writer, _ int) {
	out.Int(s.Turn, s.Mover, s.Pot).Int(s.Banked[:]...).End()
}

func (s *PigState) ReadInput(in *env.Input[PigMove]) int {
	s.Turn, s.Mover, s.Pot = in.Int(0, PigTurns-1), in.Int(0, 1), in.Int(0, 6*PigTurns)
	s.Banked = [2]int{in.Int(0, PigGoal-1), in.Int(0, PigGoal-1)}
	return s.Mover
}

func (s *PigState) Lines(int) int { return 1 }

func (s *PigState) WriteOrders(out *env.Writer, _ int, orders []PigMove) {
	out.Int(int(first(orders, Hold))).End()
}

func (s *PigState) ReadOrders(lines []string, _ int) ([]PigMove, error) {
	move, err := number(lines[0], 0, 1)
	return []PigMove{PigMove(move)}, err
}

var (
	pigLayout = features.Layout{Name: "pig/1", Units: 1, Actions: features.Labels("hold", "roll")}
	potSize   = pigLayout.Flags("pot", features.Buckets(1, 5, 10, 15, 20))
	toGo      = pigLayout.Flags("to-go", features.Buckets(1, 5, 10))
	pigBanked = pigLayout.Values("banked", features.Labels("own", "enemy"))
)

// PigEncoder has an action for each PigMove.
type PigEncoder struct{}

func (PigEncoder) Next(_ *PigState, plan *env.Plan[PigMove]) (int, bool) { return plan.Each(1) }

func (PigEncoder) Observe(s *PigState, plan *env.Plan[PigMove], obs *env.Observation) {
	potSize.On(&obs.Facts, s.Pot)
	toGo.On(&obs.Facts, PigGoal-s.Banked[plan.Player]-s.Pot)
	pigBanked.Set(&obs.Facts, float32(s.Banked[plan.Player])/PigGoal, 0)
	pigBanked.Set(&obs.Facts, float32(s.Banked[1-plan.Player])/PigGoal, 1)
	obs.AllowBits(0, 0b11)
}

func (PigEncoder) Choose(_ *PigState, plan *env.Plan[PigMove], action int) { plan.Add(PigMove(action)) }
