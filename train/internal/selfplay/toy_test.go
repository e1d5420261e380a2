package selfplay

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
)

// toy is a game whose returns can be worked out by eye. Player 0 has two units
// and player 1 has one. Each gains its number plus one a turn, until a turn
// limit, and sees only which player it is.
type toy struct {
	env.Game
	limit, turn int
	seeds       *[]int64
}

type toySeat struct {
	env.Seat
	player int
}

const toyLegal = 0b1011

func (s toySeat) Active(unit int) bool { return unit < 2-s.player }
func (s toySeat) Choose(int, int)      {}
func (s toySeat) Observe(unit int, obs *env.Observation) {
	obs.Features, obs.Legal = append(obs.Features[:0], uint16(2*s.player+unit)), toyLegal
}

func (g *toy) Reset(setup env.Setup) error {
	g.turn, *g.seeds = 0, append(*g.seeds, setup.Seed)
	return nil
}
func (g *toy) Seat(player int) env.Seat            { return toySeat{player: player} }
func (g *toy) Step()                               { g.turn++ }
func (g *toy) Turn() int                           { return g.turn }
func (g *toy) Done() bool                          { return g.turn == g.limit }
func (g *toy) Result(player int) int               { return 2*player - 1 }
func (g *toy) Measure(player int, terms []float32) { terms[0] = float32(7 + (player+1)*g.turn) }

// toyValues are what the network of newToy makes of each player. The first is the mean of 1 and 3.
var toyValues = [2]float32{2, 0.5}

// newToy returns a toy with a network for it, and the seeds that it will have been dealt.
func newToy(limit, steps int) (Config, *Policy, *[]int64) {
	seeds := new([]int64)
	spec := env.Spec{
		Players: 2, Units: 2, Features: 3, MaxActive: 1, Actions: make([]string, 4),
		Groups:  func(int) []env.Group { return make([]env.Group, 1) },
		NewGame: func() env.Game { return &toy{limit: limit, seeds: seeds} },
	}
	model := models.New(spec, 32, 1, 1)
	clear(model.Weights)
	layers := models.Layers(model.Shape, model.Weights)
	for feature, value := range []float32{1, 3, 0.5} {
		layers[0].Matrix[feature*32] = value / 4
	}
	layers[1].Matrix[0], layers[2].Matrix[4] = 1, 4
	copy(layers[2].Bias, []float32{0, 1, 9, 2})
	return Config{
		Spec: spec, Shape: model.Shape, Reward: []float32{0.25}, Discount: 0.9, Lambda: 0.7, Steps: steps,
	}, &Policy{Weights: model.Weights}, seeds
}
