package kernels

import (
	"math"
	"math/bits"
)

// Softmax writes the probabilities of the legal actions, leaving the rest of p
// alone, and returns the number to subtract from a logit to get its log-probability.
func Softmax(p, logits []float32, legal uint64) (logSum float32) {
	// Shifting by any legal logit is enough: exp saturates only 80 away from it.
	shift, sum := logits[bits.TrailingZeros64(legal)], float32(0)
	for m := legal; m != 0; m &= m - 1 {
		a := bits.TrailingZeros64(m)
		p[a] = exp(logits[a] - shift)
		sum += p[a]
	}
	scale := 1 / sum
	for m := legal; m != 0; m &= m - 1 {
		p[bits.TrailingZeros64(m)] *= scale
	}
	return shift + log(sum)
}

// exp is within 4 parts in a million, and several times as fast as math.Exp.
func exp(x float32) float32 {
	if x < -80 {
		x = -80
	} else if x > 80 {
		x = 80
	}
	n := int32(x*math.Log2E + 127.5) // the result's exponent field
	r := x - float32(n-127)*math.Ln2
	return (1 + r + r*r*(0.5+r*(1.0/6)+r*r*(1.0/24+r*(1.0/120)))) * math.Float32frombits(uint32(n)<<23)
}

// log is for x >= 1.
func log(x float32) float32 {
	const sqrtHalf = 0x3f3504f3
	n := (math.Float32bits(x) - sqrtHalf) >> 23
	m := math.Float32frombits(math.Float32bits(x) - n<<23)
	s := (m - 1) / (m + 1)
	return float32(n)*math.Ln2 + 2*s*(1+s*s*(1.0/3+s*s*(1.0/5+s*s*(1.0/7))))
}
