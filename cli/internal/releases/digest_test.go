package releases

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
)

// digest sums up what a gym showed. Each part has its own sum, so that a failure says which has changed.
type digest struct {
	// Checksums are of whole numbers and names.
	Checksums map[string]uint32 `json:"checksums"`
	// Sums are of fractions, whose last bits differ between processors. Each has a weight that depends on its place.
	Sums  map[string]float64 `json:"sums"`
	added map[string]int
}

func newDigest() *digest {
	return &digest{map[string]uint32{}, map[string]float64{}, map[string]int{}}
}

func (d *digest) add(part string, value any) {
	d.Checksums[part] = crc32.Update(d.Checksums[part], crc32.IEEETable, fmt.Append(nil, value))
}

func (d *digest) addFractions(part string, values ...float32) {
	for _, value := range values {
		d.added[part]++
		d.Sums[part] += float64(value) * math.Sin(float64(d.added[part]))
	}
}

func (d *digest) addState(state message) {
	for _, key := range []string{"indices", "seeds", "turns", "scores", "results", "active", "legal", "opponents"} {
		d.add(key, array[uint8](state, key))
	}
	features := array[uint16](state, "features")
	d.add("feature order", features) // it shows in the observation "indices"
	for _, count := range array[uint16](state, "feature_counts") {
		d.add("features", slices.Sorted(slices.Values(features[:count])))
		features = features[count:]
	}
	cells, values := array[uint32](state, "mark_indices"), array[float32](state, "mark_values")
	for _, count := range array[uint32](state, "mark_counts") {
		d.addPlanes(cells[:count], values[:count])
		cells, values = cells[count:], values[count:]
	}
	faults, _ := state["faults"].([]any)
	d.add("faults", len(faults))
}

// addPlanes does not depend on the order of the marks, unless a later one covers an earlier one.
func (d *digest) addPlanes(cells []uint32, values []float32) {
	planes := map[uint32]float32{}
	for i, cell := range cells {
		planes[cell] = values[i]
	}
	maps.DeleteFunc(planes, func(_ uint32, value float32) bool { return value == 0 })
	marked := slices.Sorted(maps.Keys(planes))
	d.add("planes", marked)
	for _, cell := range marked {
		d.addFractions("planes", planes[cell])
	}
}

func (d *digest) addStep(reply message) {
	d.addState(reply["state"].(message))
	if last, ok := reply["last"].(message); ok {
		d.addState(last)
	}
	d.addFractions("rewards", array[float32](reply, "rewards")...)
	d.add("terminated", array[uint8](reply, "terminated"))
	d.add("truncated", array[uint8](reply, "truncated"))
}
