// Package nn runs a quantised policy and value network in pure Go. It packs
// several integers into each uint64, so one addition or multiplication serves
// three or four units, and it skips the units that are off.
package nn

import "math/bits"

const (
	embeddingShift = 3  // from EmbeddingUnit to ActivationUnit
	outputShift    = 18 // from OutputUnit to ActivationUnit
	laneBits       = 21
	denseUnits     = 3 * 8
	laneMiddle     = 1 << 15 // stands for 0 in a first-layer lane
)

// words is one cache line of lanes, and as many sums as fit in registers.
// Unit u is lane u/8 of word u%8.
type words [8]uint64

// add may add a negative number: it borrows from the next lane, and a later sum that is positive pays that back.
func (w *words) add(unit, bits int, n int64) { w[unit%8] += uint64(n) << (unit / 8 * bits) }

// embeddingBlock feeds 32 units. Lanes are offset by 2¹⁵, so their top bit means "on".
type embeddingBlock struct {
	bias words
	rows []words
}

// denseBlock feeds 24 units.
type denseBlock struct {
	rows        [MaxHidden]words
	scale, bias [denseUnits]int64
}

// Network holds weights. It is never changed, so goroutines can share it.
type Network struct {
	Shape    Shape
	Discount float32
	Reward   []float32

	embedding      []embeddingBlock
	hidden, output []denseBlock
	// No feature moves a lane further than its reach, and a lane may move by room before it wraps around.
	reach []int32
	room  int32
}

// firing is a hidden unit that is on.
type firing struct{ unit, level uint32 }

// Evaluator runs a network for one goroutine, and holds the last result.
type Evaluator struct {
	net    *Network
	firing [MaxHidden]firing
	sums   [maxActions + 2*denseUnits]int64
}

// NewEvaluator returns an Evaluator with its own scratch space.
func (n *Network) NewEvaluator() *Evaluator { return &Evaluator{net: n} }

// Run evaluates the network on the features that are on.
func (e *Evaluator) Run(features []uint16) { e.dense(e.net.output, 1<<64-1, e.runHidden(features)) }

// RunFor is a Run that may skip the logits of all but the listed actions.
func (e *Evaluator) RunFor(features, actions []uint16) {
	blocks := uint64(1) << (e.net.Shape.Actions / denseUnits & 63)
	for _, action := range actions {
		blocks |= 1 << (action / denseUnits & 63)
	}
	e.dense(e.net.output, blocks, e.runHidden(features))
}

// runHidden lists the units of the second layer that are on, and returns their number.
func (e *Evaluator) runHidden(features []uint16) (count uint) {
	n := e.net
	var sums words
	mayWrap := n.fitting(features) < len(features)
	for i := range n.embedding {
		var on uint64
		if mayWrap {
			on = n.sumInParts(&n.embedding[i], features, &sums)
		} else {
			on = n.embedding[i].sum(features, &sums)
		}
		for ; on != 0; on &= on - 1 { // clears the lowest bit that is set
			// The bit is 16*lane+word, so bit&48 is the lane's shift, and half of that is its first unit.
			bit := uint(bits.TrailingZeros64(on))
			level := uint32(sums[bit&7]>>(bit&48)) & (laneMiddle - 1) >> embeddingShift
			e.firing[count%MaxHidden] = firing{uint32(i*32) + uint32(bit>>1&24|bit&7), clip(level)}
			count++
		}
	}
	e.dense(n.hidden, 1<<64-1, count)
	count = 0
	for unit, sum := range e.sums[:n.Shape.Hidden2] {
		level := (sum + 1<<(outputShift-1)) >> outputShift
		e.firing[count%MaxHidden] = firing{uint32(unit), clip(uint32(level))}
		count += uint(-level >> 63 & 1) // the sign bit of -level is set if the unit is on
	}
	return count
}

// fitting is how many of the first features are sure not to wrap a lane around.
func (n *Network) fitting(features []uint16) int {
	room := n.room
	for i, f := range features {
		if room -= n.reach[f]; room < 0 {
			return i
		}
	}
	return len(features)
}

// sumInParts is sum for weights that are too large for it, with each unit's total kept outside the lanes.
func (n *Network) sumInParts(b *embeddingBlock, features []uint16, out *words) uint64 {
	var totals [32]int64
	for len(features) > 0 {
		part := n.fitting(features)
		b.sum(features[:part], out)
		for unit := range totals {
			totals[unit] += out.lane(unit) - b.bias.lane(unit)
		}
		features = features[part:]
	}
	var whole embeddingBlock
	for unit, total := range totals {
		if total += b.bias.lane(unit); total >= laneMiddle {
			whole.bias.add(unit, 16, laneMiddle+int64(clip(uint32(total-laneMiddle)>>embeddingShift))<<embeddingShift)
		}
	}
	return whole.sum(nil, out)
}

func (w *words) lane(unit int) int64 { return int64(uint16(w[unit%8] >> (unit / 8 * 16))) }

func clip(level uint32) uint32 {
	if level > 255 {
		level = 255
	}
	return level
}

// sum adds up the features' rows. Bit 16*lane+word of the result is set if that unit is on.
func (b *embeddingBlock) sum(features []uint16, out *words) uint64 {
	w, rows := &b.bias, b.rows
	a0, a1, a2, a3, a4, a5, a6, a7 := w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]
	for _, f := range features {
		r := &rows[f]
		a0, a1, a2, a3, a4, a5, a6, a7 = a0+r[0], a1+r[1], a2+r[2], a3+r[3], a4+r[4], a5+r[5], a6+r[6], a7+r[7]
	}
	out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a0, a1, a2, a3, a4, a5, a6, a7
	const top = 0x8000800080008000 // each lane's top bit, moved down to the number of its word
	return a0&top>>15 | a1&top>>14 | a2&top>>13 | a3&top>>12 | a4&top>>11 | a5&top>>10 | a6&top>>9 | a7&top>>8
}

// dense computes the blocks whose bits are set in wanted.
func (e *Evaluator) dense(blocks []denseBlock, wanted uint64, count uint) {
	const mask = 1<<laneBits - 1
	var sums words
	for i := range blocks {
		if wanted>>(i&63)&1 == 0 {
			continue
		}
		b, out := &blocks[i], (*[denseUnits]int64)(e.sums[i*denseUnits:])
		b.sum(e.firing[:count], &sums)
		for j, w := range &sums {
			out[j] = int64(w&mask)*b.scale[j] + b.bias[j]
			out[j+8] = int64(w>>laneBits&mask)*b.scale[j+8] + b.bias[j+8]
			out[j+16] = int64(w>>(2*laneBits))*b.scale[j+16] + b.bias[j+16]
		}
	}
}

func (b *denseBlock) sum(inputs []firing, out *words) {
	// Lanes start half full, so that a negative sum borrows nothing from its neighbour.
	const half = (MaxSum + 1) * (1 | 1<<laneBits | 1<<(2*laneBits))
	var a0, a1, a2, a3, a4, a5, a6, a7 uint64 = half, half, half, half, half, half, half, half
	for _, in := range inputs {
		r, x := &b.rows[in.unit%MaxHidden], uint64(in.level)
		a0, a1, a2, a3 = a0+x*r[0], a1+x*r[1], a2+x*r[2], a3+x*r[3]
		a4, a5, a6, a7 = a4+x*r[4], a5+x*r[5], a6+x*r[6], a7+x*r[7]
	}
	out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a0, a1, a2, a3, a4, a5, a6, a7
}
