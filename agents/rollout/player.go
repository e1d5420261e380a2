package rollout

import (
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// player plays rollouts.
type player struct {
	Config
	*memory  // nil without a network
	net      *nn.Evaluator
	wide     bool // whether there are more actions than an answer has room for
	discount float32
	reward   []float32
	obs      env.Observation
	legal    []uint16
	terms    [env.MaxTerms]float32

	depth   int    // of this turn's rollouts
	certain bool   // whether paths tell positions apart
	start   uint64 // the hash of the empty path, which is new each turn

	// These belong to the rollout under way. Its path is a hash of the actions of earlier turns.
	luck        env.Rand
	path, taken uint64
}

// plan has the first action of each of the player's units, and then of the enemy's. One side's may be byDice.
type plan [units]int

const units, byDice = 2 * env.MaxUnits, -1

func newPlayer(net *nn.Network, config Config) player {
	p := player{Config: config, discount: 0.9, reward: []float32{1, 1, 1, 1, 1, 1, 1, 1}}
	p.obs.Features = make([]uint16, 0, 256)
	p.legal = make([]uint16, 0, env.MaxWideActions)
	if net != nil {
		p.net, p.discount, p.reward, p.memory = net.NewEvaluator(), net.Discount, net.Reward, new(memory)
		p.wide = net.Shape.Actions > env.MaxActions
	}
	return p
}

// strides are irrational fractions of 2⁶⁴. Their multiples fall evenly, so few
// scenarios are enough to meet each of an enemy's first moves in proportion.
var strides = [env.MaxUnits]uint64{0x9e3779b97f4a7c15, 0x6a09e667f3bcc909, 0xbb67ae8584caa73b, 0xa54ff53a5f1d36f1}

// play returns the discounted reward of one rollout that starts with first.
// Enemies choose before the turn is played, so they never see the player's part of it.
func (p *player) play(seat env.Seat, first *plan, scenario uint64, dice env.Rand) float32 {
	p.luck, p.path, p.taken = dice, p.start, p.start
	sim := seat.Imagine(&p.luck)
	dice = p.luck
	p.move(sim.Side(0), 0, 0, first, scenario)
	p.luck = dice // only one side's first moves are left to them
	p.move(sim.Side(1), 1, 0, first, scenario)
	// The result is a weighted mean of the estimates after each turn.
	var result, gained float32
	share, weight, worth := float32(1), float32(1), p.worth(sim)
	for turn := 1; ; turn++ {
		sim.Step()
		p.taken = mix(p.taken, 1)
		now := p.worth(sim)
		gained += weight * (now - worth)
		weight, worth, p.path = weight*p.discount, now, p.taken
		if sim.Done() {
			return result + share*gained
		}
		value, moved := p.move(sim.Side(0), 0, turn, nil, 0)
		against, answered := p.move(sim.Side(1), 1, turn, nil, 0)
		if value -= against; moved && answered {
			value /= 2
		}
		if turn >= p.depth {
			return result + share*(gained+weight*value)
		}
		if p.net != nil {
			result += share * float32(p.Blend) * (gained + weight*value)
			share *= 1 - float32(p.Blend)
		}
	}
}

func (p *player) take(side env.Side, unit, action int) {
	side.Choose(unit, action)
	p.taken = mix(p.taken, uint64(action))
}

// move chooses a side's actions, and returns its own estimate of its position if it has a move.
// After the last turn only that is wanted. The plan and the scenario are for turn 0.
func (p *player) move(side env.Side, player, turn int, first *plan, scenario uint64) (value float32, moved bool) {
	var sum, count float32
	last := turn > 0 && turn >= p.depth
	draws := !last && (player == 1 || turn == 0 || !p.Greedy)
	for unit := 0; side != nil && unit < env.MaxUnits; unit++ {
		// Rolled for every unit, so that the loss of one leaves the others' dice alone.
		roll := env.Rand(p.luck.Uint64())
		if !side.Active(unit) {
			continue
		}
		if turn == 0 && first[player*env.MaxUnits+unit] != byDice {
			p.take(side, unit, first[player*env.MaxUnits+unit])
			continue
		}
		a := p.look(side, player, unit, draws)
		if p.net == nil || scenario > 0 && float64(roll.Float32()) < p.Stray {
			p.take(side, unit, random.Legal(&p.obs, &roll))
			continue
		}
		if scenario > 0 {
			roll = env.Rand(scenario * strides[unit])
		}
		value, action := p.consult(a, draws, uint32(roll>>32))
		if sum, count = sum+value, count+1; p.Rollout == "random" {
			action = random.Legal(&p.obs, &roll)
		}
		if !last {
			p.take(side, unit, action)
		}
	}
	if count == 0 {
		return 0, false
	}
	return sum / count, true
}

// consult returns the value of what look found, and the likeliest action or one drawn from the policy.
func (p *player) consult(a *answer, draw bool, dice uint32) (value float32, action int) {
	if a == nil {
		return p.consultWide(draw, dice)
	} else if draw {
		return a.value, int(a.draws[uint64(dice)*uint64(len(a.draws))>>32])
	}
	return a.value, int(a.best % spread)
}

// consultWide serves a game with over 64 actions. The exporter knows it by name, and leaves it out of the others.
func (p *player) consultWide(draw bool, dice uint32) (float32, int) {
	p.legal = p.obs.AppendLegal(p.legal[:0])
	if p.net.RunFor(p.obs.Features, p.legal); draw {
		return p.net.Value(), p.net.SampleOf(p.legal, dice)
	}
	return p.net.Value(), p.net.BestOf(p.legal)
}

func (p *player) worth(sim env.Simulation) float32 {
	sim.Measure(p.terms[:])
	return env.Weigh(p.terms[:], p.reward)
}
