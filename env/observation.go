package env

import "math/bits"

// Observation is what a network reads for one unit, such as a ship.
type Observation struct {
	// Features lists the binary features that are on. Observe reuses its storage.
	Features []uint16
	// Legal has bit a set if action a is allowed. An active unit always has a legal action.
	Legal uint64
	// Wide goes on from Legal in a game with over 64 actions: action a is bit
	// a%64 of Wide[a/64-1]. Words that are missing are 0.
	Wide []uint64
}

// Clear empties the observation and keeps its storage.
func (o *Observation) Clear() { o.Features, o.Legal, o.Wide = o.Features[:0], 0, o.Wide[:0] }

// Allow makes an action legal.
func (o *Observation) Allow(action int) {
	if action < 64 {
		o.Legal |= 1 << action
		return
	}
	for len(o.Wide) < action/64 {
		o.Wide = append(o.Wide, 0)
	}
	o.Wide[action/64-1] |= 1 << (action % 64)
}

// Allows reports whether an action is legal.
func (o *Observation) Allows(action int) bool {
	if action < 64 {
		return action >= 0 && o.Legal>>action&1 != 0
	}
	return action/64 <= len(o.Wide) && o.Wide[action/64-1]>>(action%64)&1 != 0
}

// AppendLegal appends the legal actions in order.
func (o *Observation) AppendLegal(dst []uint16) []uint16 {
	for i, word := 0, o.Legal; ; i, word = i+1, o.Wide[i] {
		for ; word != 0; word &= word - 1 { // clears the lowest bit that is set
			dst = append(dst, uint16(64*i+bits.TrailingZeros64(word)))
		}
		if i == len(o.Wide) {
			return dst
		}
	}
}
