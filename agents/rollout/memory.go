package rollout

import (
	"github.com/broadside/broadside/env"
)

// memory keeps the network's answers. Paired rollouts meet the same observations
// again and again, and so do successive turns.
type memory struct {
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

// sight is what a unit saw at the end of a path of actions.
type sight struct{ path, key, legal uint64 }

// mix extends a hash. The top half of the result depends on every bit of both.
func mix(hash, n uint64) uint64 { return (hash ^ hash>>32 + n) * strides[0] }

// look sets obs.Legal, and returns the unit's answer, with its draws if they are wanted.
// It returns nil, and fills in all of obs, if there is no network or an answer has no room for the actions.
func (p *player) look(side env.Side, player, unit int, draws bool) *answer {
	if p.memory == nil {
		side.Observe(unit, &p.obs)
		return nil
	}
	s := &p.sights[(p.path>>40+uint64(unit*2+player))%uint64(len(p.sights))]
	if a := p.answer(s.key); s.path == p.path && p.certain && a.serves(s.key, draws) {
		p.obs.Legal, p.obs.Wide = s.legal, p.obs.Wide[:0]
		return a
	}
	if side.Observe(unit, &p.obs); p.wide && len(p.obs.Wide) > 0 {
		return nil
	}
	// Two sums, so that the multiplications overlap.
	key, other := p.obs.Legal, uint64(0)
	for _, f := range p.obs.Features {
		key, other = other, key*0x100000001b3+uint64(f)+1
	}
	key = mix(mix(0, key), other)
	a := p.answer(key)
	if *s = (sight{p.path, key, p.obs.Legal}); !a.serves(key, draws) || !p.Cache {
		p.net.Run(p.obs.Features)
		if a.key, a.value = key, p.net.Value(); draws {
			a.best = spread + uint8(p.net.Spread(p.obs.Legal, a.draws[:]))
		} else {
			a.best = uint8(p.net.Best(p.obs.Legal))
		}
	}
	return a
}

func (m *memory) answer(key uint64) *answer { return &m.answers[key>>40%uint64(len(m.answers))] }

func (a *answer) serves(key uint64, draws bool) bool {
	return a.key == key && (!draws || a.best >= spread)
}
