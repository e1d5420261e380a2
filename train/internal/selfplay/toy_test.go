package selfplay

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
)

// toy is a game whose returns can be worked out by eye. Each player gains its number
// plus one a turn, until a turn limit. Player 0 has two units and player 1 has one.
type toy struct {
	env.State[int] // its text is never used
	turn           int
}

func (*toy) Reset(env.Setup) error     { return nil }
func (*toy) Moves(int) bool            { return true }
func (s *toy) Step([][]int, *env.Rand) { s.turn++ }
func (*toy) Score(player int) int      { return player }
func (s *toy) Measure(player int, _ float32, terms []float32) {
	terms[0] = float32(7 + (player+1)*s.turn)
}

const toyLegal = 0b1011

// toyUnits shows a unit only which one it is.
type toyUnits struct{}

func (toyUnits) Next(_ *toy, plan *env.Plan[int]) (int, bool) {
	return plan.Key + 1, plan.Key+1 < 2-plan.Player
}

func (toyUnits) Observe(_ *toy, plan *env.Plan[int], obs *env.Observation) {
	obs.Features = append(obs.Features, uint16(2*plan.Player+plan.Key))
	obs.AllowBits(0, toyLegal)
}

func (toyUnits) Choose(*toy, *env.Plan[int], int) {}

// toyErrands has decisions only on every third turn.
type toyErrands struct{ toyUnits }

func (e toyErrands) Next(s *toy, plan *env.Plan[int]) (int, bool) {
	key, due := e.toyUnits.Next(s, plan)
	return key, due && s.turn%3 == 0
}

// toyValues are what the network of newToy makes of each player. The first is the mean of 1 and 3.
var toyValues = [2]float32{2, 0.5}

// newToy returns a toy with a network for it. Its second set is toyErrands, whose decisions are not independent.
func newToy(limit, steps int) (Config, *Policy) {
	set := env.FeatureSet{Name: "units", Units: 2, Inputs: env.Inputs{Features: 3, MaxActive: 1}, Actions: make([]string, 4)}
	errands := set
	errands.Name, errands.Units = "errands", 0
	spec := env.Define(env.Spec{
		Players: 2, MaxTurns: limit, Terms: []env.Term{{Name: "gain", Weight: 0.25}},
		FeatureSets: []env.FeatureSet{env.Encode[toy, int, toyUnits](set), env.Encode[toy, int, toyErrands](errands)},
	}, env.Hooks[toy, int]{Inform: func(s, seat *toy, player int, _ []int) int {
		*seat = *s
		return player
	}})
	config, policy := untrained(spec, set.Name, 32, 1, steps)
	clear(policy.Weights)
	layers := models.Layers(config.Shape, policy.Weights)
	for feature, value := range []float32{1, 3, 0.5} {
		layers[0].Matrix[feature*32] = value / 4
	}
	layers[1].Matrix[0], layers[2].Matrix[4] = 1, 4
	copy(layers[2].Bias, []float32{0, 1, 9, 2})
	return config, policy
}
