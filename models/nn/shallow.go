package nn

import "math"

// A shallow network's value needs only its first layer. The first half of those units count for the mover and the
// second half against, and the difference is squashed by two clipped ramps. Two units of the second layer hold the ramps.

// Ramp is one of those two units: the difference times Slope, clipped to RampLimit either way, and then times Weight.
type Ramp struct{ Slope, Weight float32 }

// RampLimit is half of a hidden unit's range.
const RampLimit = 255.0 / ActivationUnit / 2

// Ramps together look much like tanh, and stay just within -1 to 1. With steeper ones, training switches most units off for good.
// A checkpoint is known to be shallow by these numbers, so they must never change.
var Ramps = [2]Ramp{{1.0 / 4, 0.3}, {1.0 / 16, 0.2}}

// Accumulator values positions by a shallow network, for one goroutine. A position is a list of parts, each of which
// stands for some features. It keeps the sum of each part's rows, and redoes only the parts that differ from the last position's.
type Accumulator struct {
	// Features appends those of a part. It must be set before Value is called.
	Features func(dst []uint16, part uint64) []uint16

	embedding embedding
	// Each player sees other features, so each has its own last position.
	views [2]view
	// sums holds a row for each part that has been met. The first is that of no part, which is the bias alone.
	sums     []uint64
	index    []partSum
	features []uint16
	changes  []int // rows of sums to add and to take away, in turn
}

// view is a position's parts. Three of them are left out of its lanes and added for each value,
// so that they change at no cost: the last two, and whichever of the rest changed last.
type view struct {
	lanes []uint64
	parts []partSum
	loose int // the place of that one
}

// partSum finds a part's row in sums. Part 0 has no features.
type partSum struct {
	part uint64
	at   int
}

// NewAccumulator returns an Accumulator with room for the sums of so many parts. It needs Use or Load next.
func NewAccumulator(shape Shape, room int) *Accumulator {
	return &Accumulator{sums: make([]uint64, 0, room*shape.Hidden1/4), index: make([]partSum, 2*room)}
}

// Use sets the network.
func (a *Accumulator) Use(n *Network) { a.embedding, a.sums = n.embedding, a.sums[:0] }

// Value is the mover's value of a position.
func (a *Accumulator) Value(mover int, parts []uint64) (value float32) {
	v := &a.views[mover&1]
	if len(parts) > len(v.parts) || len(a.sums) == 0 || len(a.sums)+len(v.parts)*len(v.lanes) > cap(a.sums) {
		a.forget(len(parts))
	}
	a.moveTo(v, parts)
	half, last := len(v.lanes)/2, v.parts[len(v.parts)-2:]
	x, y, z := a.sums[v.parts[v.loose].at:], a.sums[last[0].at:], a.sums[last[1].at:]
	levels := total(v.lanes[:half], x, y, z) - total(v.lanes[half:], x[half:], y[half:], z[half:])
	difference := float32(levels) / EmbeddingUnit
	for _, ramp := range &Ramps {
		level := difference * ramp.Slope
		if level > RampLimit {
			level = RampLimit
		} else if level < -RampLimit {
			level = -RampLimit
		}
		value += float32(level * ramp.Weight) // float32() keeps every machine from fusing the two
	}
	return value
}

func (a *Accumulator) moveTo(v *view, parts []uint64) {
	changes := a.changes[:0]
	for i, old := range v.parts {
		var part uint64
		if i < len(parts) {
			part = parts[i]
		}
		if part == old.part {
			continue
		}
		if i != v.loose && i < len(v.parts)-2 {
			changes = append(changes, v.parts[v.loose].at, old.at)
			v.loose = i
		}
		v.parts[i] = a.find(part)
	}
	a.changes = append(changes, 0, 0) // these cancel, and fill up the last four
	for rest := a.changes; len(rest) >= 4; rest = rest[4:] {
		exchange(v.lanes, a.sums, (*[4]int)(rest))
	}
}

// forget drops all sums, and leaves each view with at least so many places, all empty.
func (a *Accumulator) forget(places int) {
	a.sums = append(a.sums[:0], a.embedding.bias...)
	for i := range a.index {
		a.index[i] = partSum{}
	}
	for i := range a.views {
		v := &a.views[i]
		for len(v.parts) < places || len(v.parts) < 3 {
			v.parts = append(v.parts, partSum{})
		}
		for place := range v.parts {
			v.parts[place] = partSum{}
		}
		v.lanes = v.lanes[:0]
		for _, bias := range a.embedding.bias {
			// The three loose parts each bring the bias. It has half a step for rounding to activations, which is not done here.
			v.lanes = append(v.lanes, -(2*bias + eachLane<<(embeddingShift-1)))
		}
	}
}

// find adds up a part's rows, unless it has them already. The sum has the bias too, which cancels in an exchange.
func (a *Accumulator) find(part uint64) partSum {
	const scatter = 0x9e3779b97f4a7c15
	found := &a.index[(part^part>>29)*scatter>>32*uint64(len(a.index))>>32]
	if found.part != part {
		*found = partSum{part, len(a.sums)}
		a.features = a.features[:0]
		if part != 0 {
			a.features = a.Features(a.features, part)
		}
		a.sums = append(a.sums, a.embedding.bias...)
		a.embedding.sum(a.sums[found.at:], a.features)
	}
	return *found
}

const eachLane = 0x0001000100010001

// exchange adds two rows and takes two away. It does not look for a lane that wraps, as that takes 16 times a unit's range.
func exchange(lanes, sums []uint64, at *[4]int) {
	n := len(lanes)
	in1, out1, in2, out2 := sums[at[0]:][:n], sums[at[1]:][:n], sums[at[2]:][:n], sums[at[3]:][:n]
	for i := range lanes {
		lanes[i] += in1[i] - out1[i] + in2[i] - out2[i]
	}
}

// total adds three rows to some lanes, and returns the sum of their activations.
func total(lanes, x, y, z []uint64) (sum int) {
	const (
		highest  = 255 << embeddingShift * eachLane
		tooHigh  = 0xf800 * eachLane
		lowLanes = 0x0000ffff0000ffff
	)
	x, y, z = x[:len(lanes)], y[:len(lanes)], z[:len(lanes)]
	var sums, seen uint64
	for i, w := range lanes {
		w = rectify(w + x[i] + y[i] + z[i])
		sums += w
		seen |= w
	}
	if seen&tooHigh == 0 && len(lanes) <= 32 { // no level needs clipping, and so many cannot overflow a lane
		sums = sums&lowLanes + sums>>16&lowLanes
		return int(uint32(sums + sums>>32))
	}
	for i, w := range lanes {
		w = rectify(w + x[i] + y[i] + z[i])
		w -= rectify(w + laneTops - highest)
		sum += int(w * eachLane >> 48) // the product's top lane is the sum of all four
	}
	return sum
}

// rectify leaves the level of each lane that is on.
func rectify(w uint64) uint64 {
	on := w & laneTops
	return w & (on - on>>15)
}

// Load is in place of Use, for a first layer at full precision: a row for each feature, and then the bias.
func (a *Accumulator) Load(firstLayer []float32, width int) {
	l, features := &a.embedding, len(firstLayer)/width-1
	l.rows, l.zeros = l.rows[:0], uint16(features)
	for ; len(firstLayer) > 0; firstLayer = firstLayer[4:] {
		var word uint64
		for lane, weight := range firstLayer[:4] {
			word += uint64(int64(math.RoundToEven(float64(weight)*EmbeddingUnit))) << (16 * lane)
		}
		l.rows = append(l.rows, word)
	}
	l.bias = l.bias[:0]
	for i := features * width / 4; i < len(l.rows); i++ {
		l.bias = append(l.bias, l.rows[i]+(laneMiddle+1<<(embeddingShift-1))*eachLane)
		l.rows[i] = 0
	}
	a.sums = a.sums[:0]
}
