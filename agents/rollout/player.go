package rollout

import (
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// player plays rollouts.
type player struct {
	Config
	net      *nn.Evaluator
	discount float32
	reward   []float32
	obs      env.Observation
	terms    [env.MaxTerms]float32
	answers  []answer
	luck     env.Rand // the dice of the rollout under way
}

// answer is what the network says of one observation, in one cache line. Paired
// rollouts meet the same observations again and again, and so do successive turns.
type answer struct {
	key   uint64
	value float32
	best  uint8
	draws [51]uint8 // actions, each as often as it is likely
}

const cacheSize = 1 << 13

func newPlayer(net *nn.Network, config Config) player {
	p := player{Config: config, discount: 0.9, reward: []float32{1, 1, 1, 1, 1, 1, 1, 1}}
	p.obs.Features = make([]uint16, 0, 256)
	if net != nil {
		p.net, p.discount, p.reward, p.answers = net.NewEvaluator(), net.Discount, net.Reward, make([]answer, cacheSize)
	}
	return p
}

// ask returns the network's answer for the last observation.
func (p *player) ask() *answer {
	key := p.obs.Legal
	for _, f := range p.obs.Features {
		key = key*0x100000001b3 + uint64(f)
	}
	a := &p.answers[key*0x9e3779b97f4a7c15>>32%cacheSize]
	if a.key != key || !p.Cache {
		p.net.Run(p.obs.Features)
		a.key, a.value, a.best = key, p.net.Value(), uint8(p.net.Spread(p.obs.Legal, a.draws[:]))
	}
	return a
}

// strides are irrational fractions of 2⁶⁴. Their multiples fall evenly, so few
// scenarios are enough to meet each of an enemy's first moves in proportion.
var strides = [env.MaxUnits]uint64{0x9e3779b97f4a7c15, 0x6a09e667f3bcc909, 0xbb67ae8584caa73b, 0xa54ff53a5f1d36f1}

// play returns the discounted reward of one rollout that starts with plan.
// Enemies choose before the turn is played, so they never see it.
func (p *player) play(seat env.Seat, plan [env.MaxUnits]int, scenario uint64, dice env.Rand) float32 {
	p.luck = dice
	sim := seat.Imagine(&p.luck)
	for unit, action := range plan {
		if sim.Side(0).Active(unit) {
			sim.Side(0).Choose(unit, action)
		}
	}
	p.move(sim.Side(1), false, scenario)
	// The result is a weighted mean of the estimates after each turn.
	var result, gained float32
	share, weight, worth := float32(1), float32(1), p.worth(sim)
	for turn := 1; ; turn++ {
		sim.Step()
		now := p.worth(sim)
		gained += weight * (now - worth)
		weight, worth = weight*p.discount, now
		if sim.Done() {
			return result + share*gained
		}
		value := p.move(sim.Side(0), p.Greedy, 0)
		if enemy := sim.Side(1); enemy != nil {
			value = (value - p.move(enemy, false, 0)) / 2
		}
		if turn >= p.Depth {
			return result + share*(gained+weight*value)
		}
		if p.net != nil {
			result += share * float32(p.Blend) * (gained + weight*value)
			share *= 1 - float32(p.Blend)
		}
	}
}

// move chooses a side's actions, and returns its own estimate of its position.
// Scenario is 0 except on the first turn.
func (p *player) move(side env.Side, greedy bool, scenario uint64) float32 {
	var sum, count float32
	for unit := 0; side != nil && unit < env.MaxUnits; unit++ {
		// Rolled for every unit, so that the loss of one leaves the others' dice alone.
		roll := env.Rand(p.luck.Uint64())
		if !side.Active(unit) {
			continue
		}
		side.Observe(unit, &p.obs)
		if p.net == nil || scenario > 0 && float64(roll.Float32()) < p.Stray {
			side.Choose(unit, random.Action(p.obs.Legal, &roll))
			continue
		}
		a := p.ask()
		sum, count = sum+a.value, count+1
		if scenario > 0 {
			roll = env.Rand(scenario * strides[unit])
		}
		switch {
		case p.Rollout == "random":
			side.Choose(unit, random.Action(p.obs.Legal, &roll))
		case greedy:
			side.Choose(unit, int(a.best))
		default:
			side.Choose(unit, int(a.draws[uint64(roll)>>32*uint64(len(a.draws))>>32]))
		}
	}
	if count == 0 {
		return 0
	}
	return sum / count
}

func (p *player) worth(sim env.Simulation) (sum float32) {
	sim.Measure(p.terms[:])
	for i, weight := range p.reward {
		sum += weight * p.terms[i]
	}
	return sum
}
