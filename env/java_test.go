package env

import (
	"fmt"
	"hash/crc32"
	"math"
	"testing"
)

type javaGenerator interface {
	Int32() int32
	Intn(bound int) int
	Between(origin, bound int) int
	Int64() int64
	Float32() float32
	Float64() float64
	Bool() bool
	Shuffle(n int, swap func(i, j int))
}

// everyDraw has bounds for each of Java's branches, and large ones that often reject a draw.
func everyDraw(r javaGenerator) string {
	draws := []any{
		r.Int32(), r.Intn(1), r.Intn(16), r.Intn(9), r.Intn(15e8), r.Bool(), r.Between(1, 5), r.Between(-3, 56),
		r.Between(7, 8), r.Between(5, 15e8), r.Between(-2e9, 2e9), r.Between(-1<<30, 1<<30), r.Int64(),
		math.Float32bits(r.Float32()), math.Float64bits(r.Float64()),
	}
	list := []int{0, 1, 2, 3, 4, 5, 6}
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return fmt.Sprint(draws, list)
}

// The checksums are of the same text from OpenJDK 17 and 25, which agree.
func TestGeneratorsDrawAsJavaDoes(t *testing.T) {
	for _, c := range []struct {
		sha1 bool
		seed int64
		want uint32
	}{
		{false, 1, 0xe68cc174},
		{false, -5126364377142554604, 0x3c5db19c},
		{false, -9223372036854775808, 0xf2de6286},
		{true, 1, 0xee18a53a},
		{true, -5126364377142554604, 0xe4f21d4f},
		{true, -9223372036854775808, 0x5c6cd6d3},
	} {
		old, recent := NewJavaRand(c.seed), NewSHA1Rand(c.seed)
		var r javaGenerator = &old
		if c.sha1 {
			r = &recent
		}
		var sum uint32
		for range 2000 {
			sum = crc32.Update(sum, crc32.IEEETable, []byte(everyDraw(r)))
		}
		if sum != c.want {
			t.Errorf("%T with seed %d has the checksum %#x, want %#x", r, c.seed, sum, c.want)
		}
	}
}

func TestGeneratorsAreFlatValues(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		old, recent := NewJavaRand(1), NewSHA1Rand(1)
		old.Shuffle(9, func(_, _ int) {})
		recent.Shuffle(9, func(_, _ int) {})
		oldCopy, recentCopy := old, recent
		if old.Between(0, 1e9) != oldCopy.Between(0, 1e9) || recent.Int64() != recentCopy.Int64() {
			t.Error("a copy draws other numbers")
		}
	})
	if allocations > 0 {
		t.Errorf("drawing allocates %v times", allocations)
	}
}
