package tree

import "github.com/broadside/broadside/env"

// longestPlayout ends a random game that the rules would not, as a draw.
const longestPlayout = 10_000

// positions starts simulations from the seat's present.
type positions struct {
	controls env.Controls
	native   bool // whether the encoder gives a Position of its own
	dice     env.Rand
	adapter  adapter
	parted   env.Parted // or nil
	parts    []uint64
	marked   turn
}

func (p *positions) restart() env.Position {
	sim := p.controls.Imagine(&p.dice)
	p.adapter.Simulation = sim
	position := sim.Position()
	p.native = position != nil
	p.parted, _ = position.(env.Parted)
	if p.native {
		return position
	}
	p.adapter.side = nil
	p.adapter.seek()
	return &p.adapter
}

// observe describes the decision that the last position waits for.
func (p *positions) observe(mover int, obs *env.Observation) { p.adapter.Side(mover).Observe(obs) }

// mark notes the last position, so that back can return to it.
func (p *positions) mark() {
	p.adapter.Mark()
	p.marked = p.adapter.turn
}

func (p *positions) back() {
	p.adapter.Back()
	p.adapter.turn = p.marked
}

// listParts returns the last position's. Unless the game says otherwise, each feature is one.
func (p *positions) listParts(mover int) []uint64 {
	if p.parted != nil {
		p.parts = p.parted.AppendParts(p.parts[:0])
		return p.parts
	}
	obs := &p.adapter.obs
	obs.ValueOnly = true
	p.observe(mover, obs)
	obs.ValueOnly = false
	p.parts = p.parts[:0]
	for _, feature := range obs.Features {
		p.parts = append(p.parts, uint64(feature)+1)
	}
	return p.parts
}

func (p *positions) appendFeatures(dst []uint16, part uint64) []uint16 {
	if p.parted != nil {
		return p.parted.AppendFeatures(dst, part)
	}
	return append(dst, uint16(part-1))
}

// adapter makes a Position of any Simulation. Each decision is a move of its own.
type adapter struct {
	env.Simulation
	turn
	obs env.Observation
}

// turn is the decision that an adapter waits for.
type turn struct {
	side       env.Side // the mover's, or nil between turns
	mover, key int
}

// seek moves on to the next decision, and plays the turn whenever none is left.
func (p *adapter) seek() {
	for p.side != nil || !p.Done() {
		for player := 0; p.side == nil; player++ {
			p.mover, p.side = player, p.Side(player)
		}
		key, due := p.side.Next()
		if due {
			p.key = key
			return
		}
		p.Step()
		p.side = nil
	}
}

func (p *adapter) Mover() int { return p.mover }

func (p *adapter) AppendMoves(dst []int32) []int32 {
	p.side.Observe(&p.obs)
	return append(dst, p.obs.Actions...)
}

func (p *adapter) Play(action int) {
	p.side.Choose(action)
	p.seek()
}

func (p *adapter) Verdict() (result int, known bool) {
	if p.side != nil {
		return 0, false
	}
	return int(p.Outcome(0)), true
}

func (p *adapter) Playout(dice *env.Rand) int {
	for moves := 0; p.side != nil && moves < longestPlayout; moves++ {
		p.side.Observe(&p.obs)
		p.Play(p.obs.Draw(dice))
	}
	result, _ := p.Verdict()
	return result
}

// Key is of no use: what a mover observes need not be all that matters, so the tree is not kept.
func (p *adapter) Key() uint64 { return 0 }
