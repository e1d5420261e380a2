package env

import "math"

// JavaRand is the generator specified for java.util.Random, with which CodinGame's referees deal their games.
type JavaRand uint64

const javaMultiplier = 0x5deece66d

// NewJavaRand is new Random(seed).
func NewJavaRand(seed int64) JavaRand { return JavaRand(seed ^ javaMultiplier) }

func (r *JavaRand) next31() int64 {
	*r = (*r*javaMultiplier + 11) & (1<<48 - 1)
	return int64(*r >> 17)
}

// Intn is nextInt(bound).
func (r *JavaRand) Intn(bound int) int {
	n := int64(bound)
	if n&(n-1) == 0 { // a power of two has one bit, which n-1 lacks
		return int(n * r.next31() >> 31)
	}
	for {
		if draw := r.next31(); draw-draw%n+n-1 <= math.MaxInt32 {
			return int(draw % n)
		}
	}
}
