// Package nn runs a quantised policy and value network in pure Go. It packs
// several integers into each uint64, so one addition or multiplication serves
// three or four units, and it skips the units that are off.
package nn

import (
	"math/bits"

	"github.com/broadside/broadside/env"
)

const (
	embeddingShift = 3  // from EmbeddingUnit to ActivationUnit
	outputShift    = 18 // from OutputUnit to ActivationUnit
	laneBits       = 21
	denseUnits     = 3 * 8
)

// words is one cache line of a dense layer's lanes. Unit u is lane u/8 of word u%8.
type words [8]uint64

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

	embedding      embedding
	hidden, output []denseBlock
	// extension, unless nil, takes over from the sum of the binary features.
	extension interface {
		runExtended(*Evaluator, *env.Observation)
	}
}

// firing is a hidden unit that is on.
type firing struct{ unit, level uint32 }

// Evaluator runs a network for one goroutine, and holds the last result.
type Evaluator struct {
	net    *Network
	lanes  [MaxHidden / 4]uint64
	firing [MaxHidden]firing
	sums   [env.MaxActions + 2*denseUnits]int64
	terms  []term
	totals [MaxHidden]int32

	actions []int32 // the last observation's
	logits  []int64 // one for each of those
	best    int     // the place of the highest
	value   int64
}

// NewEvaluator returns an Evaluator with its own scratch space.
func (n *Network) NewEvaluator() *Evaluator {
	return &Evaluator{net: n, logits: make([]int64, 0, n.Shape.Actions)}
}

// Run evaluates the network on an observation, whose Actions must stay as they are while the result is read.
func (e *Evaluator) Run(obs *env.Observation) {
	n := e.net
	n.embedding.sum(e.lanes[:len(n.embedding.bias)], obs.Features)
	if n.extension == nil {
		e.scoreActions(obs)
	} else {
		n.extension.runExtended(e, obs)
	}
	e.actions = obs.Actions
	e.findBest()
}

// scoreActions goes from the first layer's sums to the value and the logits of fixed actions.
func (e *Evaluator) scoreActions(obs *env.Observation) {
	blocks := uint64(1) << (e.net.Shape.Actions / denseUnits & 63)
	for i := 0; blocks > 1 && i < len(obs.Actions); i++ {
		blocks |= 1 << (uint32(obs.Actions[i]) / denseUnits & 63)
	}
	e.dense(e.net.output, blocks, e.runHidden())
	logits := e.logits[:0]
	for _, action := range obs.Actions {
		logits = append(logits, e.sums[uint32(action)%env.MaxActions])
	}
	e.logits, e.value = logits, e.sums[e.net.Shape.Actions]
}

// runHidden lists the units of the second layer that are on, and returns their number.
func (e *Evaluator) runHidden() (count uint) {
	n := e.net
	for i := 0; i < len(n.embedding.bias); i += 8 {
		w := (*words)(e.lanes[i:])
		// Each lane's top bit moves down by its word's number, so bit&48 is the lane's shift and ^bit&7 the word.
		on := w[0]&laneTops | w[1]&laneTops>>1 | w[2]&laneTops>>2 | w[3]&laneTops>>3 |
			w[4]&laneTops>>4 | w[5]&laneTops>>5 | w[6]&laneTops>>6 | w[7]&laneTops>>7
		for ; on != 0; on &= on - 1 { // clears the lowest bit that is set
			bit := bits.TrailingZeros64(on)
			level := uint32(w[^bit&7]>>(bit&48)) & (laneMiddle - 1) >> embeddingShift
			e.firing[count%MaxHidden] = firing{uint32(4*(i+^bit&7) + bit>>4), clip(level)}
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

func clip(level uint32) uint32 {
	if level > 255 {
		level = 255
	}
	return level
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
	*out = words{half, half, half, half, half, half, half, half}
	for _, in := range inputs {
		// Sums kept in variables would be no faster: there are too few registers, and Go spills them.
		r, x := &b.rows[in.unit%MaxHidden], uint64(in.level)
		out[0] += x * r[0]
		out[1] += x * r[1]
		out[2] += x * r[2]
		out[3] += x * r[3]
		out[4] += x * r[4]
		out[5] += x * r[5]
		out[6] += x * r[6]
		out[7] += x * r[7]
	}
}
