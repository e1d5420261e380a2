package rollout

import (
	"math"

	"github.com/broadside/broadside/env"
)

// cache keeps the network's answers. Paired rollouts meet the same observations
// again and again, and so do successive turns.
type cache struct {
	answers [1 << 14]answer
	// With few units they also meet the same positions, and then there is no need to observe.
	sights [1 << 14]sight
}

// answer is what the network says of one observation, in one cache line.
type answer struct {
	key   uint64
	value float32
	best  uint8     // spread is added once draws is filled in
	draws [51]uint8 // actions, each as often as it is likely
}

const spread = 128

// sight is the key of what a decision saw at the end of a path.
type sight struct{ path, key uint64 }

// mix extends a hash. The top half of the result depends on every bit of both.
func mix(hash, n uint64) uint64 { return (hash ^ hash>>32 + n) * strides[0] }

// recall returns the answer for one of a turn's decisions, with its draws if they are wanted.
func (p *player) recall(side env.Side, decision int, draws bool) *answer {
	path := p.path
	if !p.Independent {
		path = mix(path, p.taken)
	}
	s := &p.cache.sights[(path>>40+uint64(decision))%uint64(len(p.cache.sights))]
	path += uint64(decision)
	if a := p.cache.answer(s.key); s.path == path && p.Cache && a.serves(s.key, draws) {
		return a
	}
	side.Observe(&p.obs)
	key := hash(&p.obs)
	*s = sight{path, key}
	a := p.cache.answer(key)
	if !p.Cache || !a.serves(key, draws) {
		p.net.Run(&p.obs)
		a.key, a.value, a.best = key, p.net.Value(), uint8(p.net.Best())
		if draws {
			p.net.Spread(a.draws[:])
			a.best += spread
		}
	}
	return a
}

func hash(obs *env.Observation) uint64 {
	// Two sums, so that the multiplications overlap.
	const prime = 0x100000001b3
	var key, other uint64
	for _, action := range obs.Actions {
		key += strides[action>>6&1] << (action & 63)
	}
	for _, f := range obs.Features {
		key, other = other, key*prime+uint64(f)+1
	}
	for _, value := range obs.Values {
		key = mix(key, uint64(math.Float32bits(value)))
	}
	return mix(mix(0, key), other)
}

func (c *cache) answer(key uint64) *answer { return &c.answers[key>>40%uint64(len(c.answers))] }

func (a *answer) serves(key uint64, draws bool) bool {
	return a.key == key && (!draws || a.best >= spread)
}
