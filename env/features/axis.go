package features

// Axis is one dimension of a group, or the list of fixed actions.
type Axis struct {
	Size int
	// Label names a place on the axis. If it is nil, the label is the place's number.
	Label func(place int) string
	// Turn is the place that a symmetry takes a place to. If it is nil, symmetries leave the axis alone.
	Turn func(symmetry, place int) int
	// Negates says whether a symmetry changes the sign of the real value that starts at a place. It may be nil.
	Negates func(symmetry, place int) bool

	first int
	edges []int
}

// Count is an axis for the numbers 0 to n-1. Those beyond either end count as that end.
func Count(n int) Axis { return Axis{Size: n} }

// Range is an axis for the numbers from lo to hi. Those beyond either end count as that end.
func Range(lo, hi int) Axis { return Axis{Size: hi - lo + 1, first: lo} }

// Labels is Count with a name for each number.
func Labels(labels ...string) Axis {
	return Axis{Size: len(labels), Label: func(place int) string { return labels[place] }}
}

// Buckets is an axis that is cut at rising edges. Each edge is the lowest number of a bucket, and one more lies below them all.
func Buckets(edges ...int) Axis { return Axis{Size: len(edges) + 1, edges: edges} }

func (a *Axis) place(n int) (place int) {
	if a.edges != nil {
		for place < len(a.edges) && n >= a.edges[place] {
			place++
		}
		return place
	}
	if n <= a.first {
		return 0
	} else if n-a.first >= a.Size {
		return a.Size - 1
	}
	return n - a.first
}
