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
	legal    []uint16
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
	p.legal = make([]uint16, 0, env.MaxWideActions)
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
	a := &p.answers[key*strides[0]>>32%cacheSize] // the product's top half depends on every bit of the key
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
		value, moved := p.move(sim.Side(0), p.Greedy, 0)
		against, answered := p.move(sim.Side(1), false, 0)
		if value -= against; moved && answered {
			value /= 2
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

// move chooses a side's actions, and returns its own estimate of its position if it has a move.
// Scenario is 0 except on the first turn.
func (p *player) move(side env.Side, greedy bool, scenario uint64) (value float32, moved bool) {
	var sum, count float32
	for unit := 0; side != nil && unit < env.MaxUnits; unit++ {
		// Rolled for every unit, so that the loss of one leaves the others' dice alone.
		roll := env.Rand(p.luck.Uint64())
		if !side.Active(unit) {
			continue
		}
		side.Observe(unit, &p.obs)
		if p.net == nil || scenario > 0 && float64(roll.Float32()) < p.Stray {
			side.Choose(unit, random.Legal(&p.obs, &roll))
			continue
		}
		if scenario > 0 {
			roll = env.Rand(scenario * strides[unit])
		}
		value, action, drawn := p.consult(uint32(roll >> 32))
		sum, count = sum+value, count+1
		if p.Rollout == "random" {
			action = random.Legal(&p.obs, &roll)
		} else if !greedy {
			action = drawn
		}
		side.Choose(unit, action)
	}
	if count == 0 {
		return 0, false
	}
	return sum / count, true
}

// consult returns the value of the last observation, its likeliest action, and one drawn from the policy.
func (p *player) consult(dice uint32) (value float32, best, drawn int) {
	if len(p.obs.Wide) > 0 { // an answer has no room for such actions
		p.run()
		return p.net.Value(), p.net.BestOf(p.legal), p.net.SampleOf(p.legal, dice)
	}
	a := p.ask()
	return a.value, int(a.best), int(a.draws[uint64(dice)*uint64(len(a.draws))>>32])
}

// run lists the last observation's legal actions, and runs the network for them if there is one.
func (p *player) run() {
	if p.legal = p.obs.AppendLegal(p.legal[:0]); p.net != nil {
		p.net.RunFor(p.obs.Features, p.legal)
	}
}

func (p *player) worth(sim env.Simulation) float32 {
	sim.Measure(p.terms[:])
	return env.Weigh(p.terms[:], p.reward)
}
