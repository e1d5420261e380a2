package tree

import (
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
)

// positions starts simulations from the seat's present.
type positions struct {
	seat    env.Seat
	native  bool // whether the game's Simulation is a Position itself
	dice    env.Rand
	adapter adapter
}

// restart rolls the same dice every time, so that the same moves always lead to the same position.
func (p *positions) restart() env.Position {
	p.dice = 0
	sim := p.seat.Imagine(&p.dice)
	position, ok := sim.(env.Position)
	if p.native = ok; ok {
		return position
	}
	p.adapter.Simulation, p.adapter.slot = sim, 0
	p.adapter.seek()
	return &p.adapter
}

// unit is the one whose action the last position waits for.
func (p *positions) unit() int {
	if p.native {
		return 0
	}
	return p.adapter.slot % env.MaxUnits
}

// adapter makes a Position of any Simulation. Each active unit's action is a move of its own.
type adapter struct {
	env.Simulation
	slot   int // the player's number times MaxUnits, plus the unit's
	reward []float32
	obs    env.Observation
	terms  [env.MaxTerms]float32
}

// seek moves on to the next unit that needs an action, and plays the turn once none is left.
func (p *adapter) seek() {
	for ; !p.Done(); p.slot++ {
		if p.slot == env.MaxPlayers*env.MaxUnits {
			p.Step()
			p.slot = -1
		} else if side := p.Side(p.Mover()); side != nil && side.Active(p.slot%env.MaxUnits) {
			return
		}
	}
}

func (p *adapter) Mover() int { return p.slot / env.MaxUnits }

func (p *adapter) observe() *env.Observation {
	p.Side(p.Mover()).Observe(p.slot%env.MaxUnits, &p.obs)
	return &p.obs
}

func (p *adapter) AppendMoves(dst []uint16) []uint16 { return p.observe().AppendLegal(dst) }

func (p *adapter) Play(action int) {
	p.Side(p.Mover()).Choose(p.slot%env.MaxUnits, action)
	p.slot++
	p.seek()
}

// Verdict asks a simulation that has Game's Result method, and otherwise goes by the sign of the reward.
func (p *adapter) Verdict() (result int, known bool) {
	if !p.Done() {
		return 0, false
	}
	if game, ok := p.Simulation.(interface{ Result(player int) int }); ok {
		return game.Result(0), true
	}
	p.Measure(p.terms[:])
	if worth := env.Weigh(p.terms[:], p.reward); worth > 0 {
		return 1, true
	} else if worth < 0 {
		return -1, true
	}
	return 0, true
}

func (p *adapter) Playout(rng *env.Rand) int {
	for !p.Done() {
		p.Play(random.Legal(p.observe(), rng))
	}
	result, _ := p.Verdict()
	return result
}

// Key hashes what the mover observes, which need not be all that matters.
func (p *adapter) Key() uint64 {
	obs := p.observe()
	key := env.Rand(obs.Legal)
	for _, word := range obs.Wide {
		key = env.Rand(key.Uint64() + word)
	}
	for _, f := range obs.Features {
		key = env.Rand(key.Uint64() + uint64(f))
	}
	return key.Uint64()
}
