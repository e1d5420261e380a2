package env

import (
	"crypto/sha1"
	"encoding/binary"
)

// SHA1Rand is Java's SHA1PRNG, which CodinGame's game engine has given to referees since its version 4.2.0.
// Its value is its whole state, so a game can hold it and be copied.
type SHA1Rand struct {
	state, block [sha1.Size]byte
	left         uint8 // the bytes at the end of block that have not been drawn
}

// NewSHA1Rand is SecureRandom.getInstance("SHA1PRNG") after setSeed(seed). Java takes 0 for no seed at all,
// so a referee cannot repeat that game. Here it is a seed like any other.
func NewSHA1Rand(seed int64) SHA1Rand {
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], uint64(seed))
	return SHA1Rand{state: sha1.Sum(bytes[:])}
}

// refill makes the next block, and adds it to the state in Java's signed bytes.
func (r *SHA1Rand) refill() {
	before, carry := r.state, 1
	r.block, r.left = sha1.Sum(r.state[:]), sha1.Size
	for i, b := range r.block {
		sum := int(int8(r.state[i])) + int(int8(b)) + carry
		r.state[i], carry = byte(sum), sum>>8
	}
	if r.state == before {
		r.state[0]++
	}
}

// next takes as few whole bytes as hold the bits.
func (r *SHA1Rand) next(bits int) int32 {
	var word uint32
	for ; bits > 0; bits -= 8 {
		if r.left == 0 {
			r.refill()
		}
		word = word<<8 | uint32(r.block[sha1.Size-r.left])
		r.left--
	}
	return int32(word >> -bits)
}

// Int32 is nextInt().
func (r *SHA1Rand) Int32() int32 { return r.next(32) }

// Intn is nextInt(bound).
func (r *SHA1Rand) Intn(bound int) int { return javaIntn(r.next, bound) }

// Between is nextInt(origin, bound), which may give origin and never gives bound.
func (r *SHA1Rand) Between(origin, bound int) int { return javaBetween(r.next, origin, bound) }

// Int64 is nextLong().
func (r *SHA1Rand) Int64() int64 { return javaInt64(r.next) }

// Float32 is nextFloat().
func (r *SHA1Rand) Float32() float32 { return float32(r.next(24)) / (1 << 24) }

// Float64 is nextDouble().
func (r *SHA1Rand) Float64() float64 { return javaFloat64(r.next) }

// Bool is nextBoolean().
func (r *SHA1Rand) Bool() bool { return r.next(1) != 0 }

// Shuffle is Collections.shuffle for a list of n elements.
func (r *SHA1Rand) Shuffle(n int, swap func(i, j int)) { javaShuffle(r.next, n, swap) }
