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
)

// words is one cache line of lanes, and as many sums as fit in registers.
// Unit u is lane u/8 of word u%8.
type words [8]uint64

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
}

// firing is a hidden unit that is on.
type firing struct{ unit, level uint32 }

// Evaluator runs a network for one goroutine, and holds the last result.
type Evaluator struct {
	net    *Network
	firing [MaxHidden]firing
	sums   [MaxHidden + denseUnits]int64
}

// NewEvaluator returns an Evaluator with its own scratch space.
func (n *Network) NewEvaluator() *Evaluator { return &Evaluator{net: n} }

// Run evaluates the network on the features that are on.
func (e *Evaluator) Run(features []uint16) {
	n, count := e.net, uint(0)
	var sums words
	for i := range n.embedding {
		for on := n.embedding[i].sum(features, &sums); on != 0; on &= on - 1 {
			bit := uint(bits.TrailingZeros64(on))
			level := uint32(sums[bit&7]>>(bit&48)) & (1<<15 - 1) >> embeddingShift
			e.firing[count%MaxHidden] = firing{uint32(i*32) + uint32(bit>>1&24|bit&7), clip(level)}
			count++
		}
	}
	e.dense(n.hidden, count)
	count = 0
	for unit, sum := range e.sums[:n.Shape.Hidden2] {
		level := (sum + 1<<(outputShift-1)) >> outputShift
		e.firing[count%MaxHidden] = firing{uint32(unit), clip(uint32(level))}
		count += uint(-level >> 63 & 1)
	}
	e.dense(n.output, count)
}

func clip(level uint32) uint32 {
	if level > 255 {
		level = 255
	}
	return level
}

// sum adds up the features' rows. Bit 16*lane+word of the result is set if that unit is on.
func (b *embeddingBlock) sum(features []uint16, out *words) uint64 {
	a0, a1, a2, a3, a4, a5, a6, a7 := b.bias[0], b.bias[1], b.bias[2], b.bias[3], b.bias[4], b.bias[5], b.bias[6], b.bias[7]
	rows := b.rows
	for _, f := range features {
		r := &rows[f]
		a0, a1, a2, a3, a4, a5, a6, a7 = a0+r[0], a1+r[1], a2+r[2], a3+r[3], a4+r[4], a5+r[5], a6+r[6], a7+r[7]
	}
	out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a0, a1, a2, a3, a4, a5, a6, a7
	const top = 0x8000800080008000
	return a0&top>>15 | a1&top>>14 | a2&top>>13 | a3&top>>12 | a4&top>>11 | a5&top>>10 | a6&top>>9 | a7&top>>8
}

func (e *Evaluator) dense(blocks []denseBlock, count uint) {
	const mask = 1<<laneBits - 1
	var sums words
	for i := range blocks {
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
		a0, a1, a2, a3, a4, a5, a6, a7 = a0+x*r[0], a1+x*r[1], a2+x*r[2], a3+x*r[3], a4+x*r[4], a5+x*r[5], a6+x*r[6], a7+x*r[7]
	}
	out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a0, a1, a2, a3, a4, a5, a6, a7
}
