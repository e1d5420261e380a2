package env

// javaBits is Random.next, from which Java derives every draw. An interface would move the generator to the heap.
type javaBits func(bits int) int32

func javaIntn(next javaBits, bound int) int {
	n := int32(bound)
	if n <= 0 {
		panic("a random draw from an empty range")
	}
	if n&(n-1) == 0 { // a power of two has one bit, which n-1 lacks
		return int(int64(n) * int64(next(31)) >> 31)
	}
	for {
		draw := next(31)
		if draw-draw%n+n-1 >= 0 { // it overflows in the last, incomplete run of n values
			return int(draw % n)
		}
	}
}

func javaBetween(next javaBits, origin, bound int) int {
	n := int32(bound - origin)
	if origin < bound && n&(n-1) == 0 { // the low bits, where nextInt(n) takes the high ones
		return origin + int(next(32)&(n-1))
	}
	for origin < bound && n < 0 { // the range is wider than an int
		draw := int(next(32))
		if origin <= draw && draw < bound {
			return draw
		}
	}
	return origin + javaIntn(next, bound-origin)
}

func javaInt64(next javaBits) int64 { return int64(next(32))<<32 + int64(next(32)) }

func javaFloat64(next javaBits) float64 {
	return float64(int64(next(26))<<27+int64(next(27))) / (1 << 53)
}

func javaShuffle(next javaBits, n int, swap func(i, j int)) {
	for ; n > 1; n-- {
		swap(n-1, javaIntn(next, n))
	}
}
