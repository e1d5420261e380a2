package env

// JavaRand is java.util.Random, with which CodinGame's older referees deal their games. SHA1Rand has the same
// draws for the newer ones. Its value is its whole state, so a game can hold it and be copied.
type JavaRand uint64

const javaMultiplier = 0x5deece66d

// NewJavaRand is new Random(seed).
func NewJavaRand(seed int64) JavaRand { return JavaRand(seed ^ javaMultiplier) }

func (r *JavaRand) next(bits int) int32 {
	*r = (*r*javaMultiplier + 11) & (1<<48 - 1)
	return int32(*r >> (48 - bits))
}

// Int32 is nextInt().
func (r *JavaRand) Int32() int32 { return r.next(32) }

// Intn is nextInt(bound).
func (r *JavaRand) Intn(bound int) int { return javaIntn(r.next, bound) }

// Between is nextInt(origin, bound), which may give origin and never gives bound.
func (r *JavaRand) Between(origin, bound int) int { return javaBetween(r.next, origin, bound) }

// Int64 is nextLong().
func (r *JavaRand) Int64() int64 { return javaInt64(r.next) }

// Float32 is nextFloat().
func (r *JavaRand) Float32() float32 { return float32(r.next(24)) / (1 << 24) }

// Float64 is nextDouble().
func (r *JavaRand) Float64() float64 { return javaFloat64(r.next) }

// Bool is nextBoolean().
func (r *JavaRand) Bool() bool { return r.next(1) != 0 }

// Shuffle is Collections.shuffle for a list of n elements.
func (r *JavaRand) Shuffle(n int, swap func(i, j int)) { javaShuffle(r.next, n, swap) }
