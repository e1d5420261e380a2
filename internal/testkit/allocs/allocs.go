// Package allocs counts the allocations of work that cannot be averaged over many runs.
package allocs

import "testing"

// Count calls prepare, runs the work that it returns once to warm up, and counts the allocations
// of a second run. The runtime allocates too, at random moments, as when it caches a type
// assertion. So Count starts again if it finds any, and returns the lowest of three counts.
func Count(prepare func() (work func())) float64 {
	lowest := testing.AllocsPerRun(1, prepare())
	for try := 1; try < 3 && lowest > 0; try++ {
		lowest = min(lowest, testing.AllocsPerRun(1, prepare()))
	}
	return lowest
}
