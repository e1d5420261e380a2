package allocs

import "testing"

var kept []byte

func TestOnlyWhatEveryTryAllocatesCounts(t *testing.T) {
	for allocatingTries, want := range []float64{0, 0, 0, 1} {
		tries := 0
		got := Count(func() func() {
			tries++
			return func() {
				if tries <= allocatingTries {
					kept = make([]byte, 64)
				}
			}
		})
		if got != want {
			t.Errorf("with %d tries that allocate, the count is %v, want %v", allocatingTries, got, want)
		}
	}
}
