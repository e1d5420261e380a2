package kernels

import (
	"math"
	"slices"
)

// Softmax writes the probabilities of the listed actions, in the list's order,
// and returns the number to subtract from a logit to get its log-probability.
func Softmax(p, logits []float32, actions []int32) (logSum float32) {
	p = p[:len(actions)]
	for i, a := range actions {
		p[i] = logits[a]
	}
	top, sum := normalise(p)
	return top + log(sum)
}

// normaliseGo turns logits into probabilities. It returns the highest, and the sum of the odds against that.
func normaliseGo(p []float32) (top, sum float32) {
	top = slices.Max(p)
	for i, logit := range p {
		p[i] = exp(logit - top)
		sum += p[i]
	}
	scale := 1 / sum
	for i := range p {
		p[i] *= scale
	}
	return top, sum
}

// Below expFloor, a result might become a slow denormal number.
const expFloor = -60

// exp is within 4 parts in a million, and several times as fast as math.Exp. It is for x <= 0.
func exp(x float32) float32 {
	if x < expFloor {
		x = expFloor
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
