package env

import (
	"math"
	"testing"
)

// Seeds stand for games and runs, so the sequence must stay SplitMix64's.
func TestRandSequence(t *testing.T) {
	var r Rand
	for i, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := r.Uint64(); got != want {
			t.Errorf("draw %d is %#x, want %#x", i, got, want)
		}
	}
}

func TestRandIsEven(t *testing.T) {
	const draws, bins = 70000, 7
	r := Rand(1)
	for name, draw := range map[string]func() int{
		"Intn":       func() int { return r.Intn(bins) },
		"large Intn": func() int { return r.Intn(bins<<28) >> 28 },
		"Float32":    func() int { return int(float64(r.Float32()) * bins) },
	} {
		var counts [bins]float64
		r = 1
		for range draws {
			counts[draw()]++
		}
		for _, count := range counts {
			if math.Abs(count-draws/bins) > 400 {
				t.Fatalf("%s fills its bins %v", name, counts)
			}
		}
	}
}
