package nn

import "math/bits"

// Value is the last Run's estimate of the discounted reward to come.
func (e *Evaluator) Value() float32 { return float32(e.value) / OutputUnit }

// Logit is the log-probability of the observation's i-th action, less that of the likeliest.
func (e *Evaluator) Logit(i int) float32 { return float32(e.logits[i]-e.logits[e.best]) / OutputUnit }

// Best returns the likeliest action.
func (e *Evaluator) Best() int { return int(e.actions[e.best]) }

// findBest ignores the last six bits of each logit, and takes the later of two that are equal.
func (e *Evaluator) findBest() {
	best, top := 0, int64(-1<<62)
	for i, logit := range e.logits {
		if logit&^63 >= top {
			best, top = i, logit&^63
		}
	}
	e.best = best
}

// oddsTable[i] is 2²⁴ exp(-i/32), in integers so that every machine plays alike.
var oddsTable = func() (table [512]uint32) {
	const ratio = 16261035 // 2²⁴ exp(-1/32)
	table[0] = 1 << 24
	for i := 1; i < len(table); i++ {
		table[i] = uint32((uint64(table[i-1])*ratio + 1<<23) >> 24)
	}
	return table
}()

func odds(logit, top int64) uint64 {
	gap := uint64(top-logit+OutputUnit/64) / (OutputUnit / 32)
	if gap > 511 {
		gap = 511
	}
	return uint64(oddsTable[gap&511])
}

func (e *Evaluator) totalOdds() (top int64, total uint64) {
	top = e.logits[e.best]
	for _, logit := range e.logits {
		total += odds(logit, top)
	}
	return top, total
}

// Probability is that of the observation's i-th action.
func (e *Evaluator) Probability(i int) float32 {
	top, total := e.totalOdds()
	return float32(odds(e.logits[i], top)) / float32(total)
}

// Sample draws an action from the policy, given 32 random bits.
func (e *Evaluator) Sample(random uint32) int {
	top, total := e.totalOdds()
	draw, _ := bits.Mul64(uint64(random)<<32, total) // the top half of the product is below total
	i := 0
	for ; draw >= odds(e.logits[i], top); i++ {
		draw -= odds(e.logits[i], top)
	}
	return int(e.actions[i])
}

// Spread fills draws with the actions, each about as often as it is likely, so that one
// look-up samples the policy. There must be under 128 draws, and the actions must be fixed and below 256.
func (e *Evaluator) Spread(draws []uint8) {
	// Mark where each action's run starts, then carry the marks forward.
	var marks [128]uint8
	top, total := e.totalOdds()
	scale, upTo := uint64(len(draws))<<32/total, uint64(0)
	for i, logit := range e.logits {
		marks[(upTo*scale+1<<31)>>32&127] = uint8(e.actions[i])
		upTo += odds(logit, top)
	}
	action := uint32(0)
	for i := range draws {
		if mark := uint32(marks[i&127]); mark > action {
			action = mark
		}
		draws[i] = uint8(action)
	}
}
