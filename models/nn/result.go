package nn

import "math/bits"

// Value is the last Run's estimate of the discounted reward to come. A
// player's estimate is the mean over its units.
func (e *Evaluator) Value() float32 { return float32(e.sums[e.net.Shape.Actions]) / OutputUnit }

// Logit is an action's log-probability in the last Run, plus a constant.
func (e *Evaluator) Logit(action int) float32 { return float32(e.sums[action]) / OutputUnit }

// Best returns the likeliest of the legal actions. BestOf serves a game with over 64.
func (e *Evaluator) Best(legal uint64) int { return int(e.top(legal) & 63) }

// top returns the highest legal logit, with its action in the low six bits, so that one comparison tracks both.
func (e *Evaluator) top(legal uint64) int64 {
	best := int64(-1 << 62)
	for ; legal != 0; legal &= legal - 1 {
		a := bits.TrailingZeros64(legal) & 63
		if key := e.sums[a]&^63 | int64(a); key > best {
			best = key
		}
	}
	return best
}

// odds[i] is 2²⁴ exp(-i/32), in integers so that every machine plays alike.
var odds = func() (table [512]uint32) {
	const ratio = 16261035 // 2²⁴ exp(-1/32)
	table[0] = 1 << 24
	for i := 1; i < len(table); i++ {
		table[i] = uint32((uint64(table[i-1])*ratio + 1<<23) >> 24)
	}
	return table
}()

func (e *Evaluator) odds(action int, top int64) uint32 {
	gap := uint64(top-e.sums[action%maxActions]+OutputUnit/64) / (OutputUnit / 32)
	if gap > 511 {
		gap = 511
	}
	return odds[gap&511]
}

// Probabilities writes the probability of each legal action, and 0 for the rest of dst.
func (e *Evaluator) Probabilities(legal uint64, dst []float32) {
	var buffer [64]uint16
	var shares [64]float32
	actions := appendActions(buffer[:0], legal)
	e.ProbabilitiesOf(actions, shares[:])
	for a := range dst {
		dst[a] = 0
	}
	for i, a := range actions {
		if int(a) < len(dst) {
			dst[a] = shares[i]
		}
	}
}

// Sample draws a legal action from the policy, given 32 random bits.
func (e *Evaluator) Sample(legal uint64, random uint32) int {
	var buffer [64]uint16
	return e.SampleOf(appendActions(buffer[:0], legal), random)
}

func appendActions(dst []uint16, legal uint64) []uint16 {
	for ; legal != 0; legal &= legal - 1 {
		dst = append(dst, uint16(bits.TrailingZeros64(legal)))
	}
	return dst
}

// BestOf returns the likeliest of the listed actions.
func (e *Evaluator) BestOf(actions []uint16) int {
	best, _ := e.topOf(actions)
	return best
}

// topOf agrees with top to the last bit.
func (e *Evaluator) topOf(actions []uint16) (best int, top int64) {
	top = -1 << 62
	for _, a := range actions {
		if logit := e.sums[a%maxActions] &^ 63; logit >= top {
			best, top = int(a), logit
		}
	}
	return best, top | int64(best&63)
}

// ProbabilitiesOf writes the probability of each listed action, in the list's order.
func (e *Evaluator) ProbabilitiesOf(actions []uint16, dst []float32) {
	_, top := e.topOf(actions)
	dst = dst[:len(actions)]
	var total float32
	for i, a := range actions {
		dst[i] = float32(e.odds(int(a), top))
		total += dst[i]
	}
	for i := range dst {
		dst[i] /= total
	}
}

// SampleOf draws one of the listed actions from the policy, given 32 random bits.
func (e *Evaluator) SampleOf(actions []uint16, random uint32) int {
	best, top := e.topOf(actions)
	var total uint64
	for _, a := range actions {
		total += uint64(e.odds(int(a), top))
	}
	draw, _ := bits.Mul64(uint64(random)<<32, total) // the top half of the product is below total
	for _, a := range actions {
		odds := uint64(e.odds(int(a), top))
		if draw < odds {
			return int(a)
		}
		draw -= odds
	}
	return best
}

// Spread fills draws (under 128 long) with the legal actions, each about as often as it is
// likely, so that one look-up samples the policy. It returns the likeliest.
func (e *Evaluator) Spread(legal uint64, draws []uint8) (best int) {
	var upTo [64]uint32
	top, total := e.top(legal), uint32(0)
	for m := legal; m != 0; m &= m - 1 {
		a := bits.TrailingZeros64(m) & 63
		total += e.odds(a, top)
		upTo[a] = total
	}
	// Mark where each action's run starts, then carry the marks forward.
	var marks [128]uint8
	scale, start := uint64(len(draws))<<32/uint64(total), uint64(0)
	for m := legal; m != 0; m &= m - 1 {
		a := bits.TrailingZeros64(m) & 63
		marks[start&127] = uint8(a)
		start = (uint64(upTo[a])*scale + 1<<31) >> 32
	}
	action := uint32(0)
	for i := range draws {
		if mark := uint32(marks[i&127]); mark > action {
			action = mark
		}
		draws[i] = uint8(action)
	}
	return int(top & 63)
}
