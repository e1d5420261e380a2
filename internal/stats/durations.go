package stats

import (
	"maps"
	"math/bits"
	"slices"
	"time"
)

// Durations summarises any number of durations in bounded memory.
type Durations struct {
	Count    int64
	Sum, Max time.Duration
	// Buckets counts durations by their value rounded up to precisionBits binary digits.
	Buckets map[time.Duration]int64
}

// precisionBits makes a quantile at most 0.8% too high.
const precisionBits = 8

// Add counts one duration.
func (d *Durations) Add(x time.Duration) {
	d.Count, d.Sum, d.Max = d.Count+1, d.Sum+x, max(d.Max, x)
	d.count(x|(1<<max(0, bits.Len64(uint64(x))-precisionBits)-1), 1)
}

// Merge counts all of another summary.
func (d *Durations) Merge(other Durations) {
	d.Count, d.Sum, d.Max = d.Count+other.Count, d.Sum+other.Sum, max(d.Max, other.Max)
	for bucket, n := range other.Buckets {
		d.count(bucket, n)
	}
}

func (d *Durations) count(bucket time.Duration, n int64) {
	if d.Buckets == nil {
		d.Buckets = map[time.Duration]int64{}
	}
	d.Buckets[bucket] += n
}

// Mean is the mean, or 0 if there is no duration.
func (d Durations) Mean() time.Duration { return d.Sum / time.Duration(max(d.Count, 1)) }

// Quantile is a duration that at least the given share of the durations do not exceed.
func (d Durations) Quantile(share float64) time.Duration {
	var seen int64
	for _, bucket := range slices.Sorted(maps.Keys(d.Buckets)) {
		seen += d.Buckets[bucket]
		if float64(seen) >= share*float64(d.Count) {
			return min(bucket, d.Max)
		}
	}
	return d.Max
}
