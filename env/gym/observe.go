package gym

import (
	"math/bits"
	"slices"

	"gorgonia.org/tensor"
)

// Observation holds tensors whose first axis is Space.Players; a Batch puts an
// axis of games before it. A view that was not asked for is nil. The next
// Observe overwrites the same tensors, so clone any that must last.
type Observation struct {
	// Indices is int32, players × units × Spec.MaxActive: each unit's active
	// features, padded with Spec.Features. One that is listed twice counts twice.
	Indices *tensor.Dense
	// Features is float32, players × units × Spec.Features: how often each is listed.
	Features *tensor.Dense
	// Planes is float32, players × planes × height × width; see Space.Layout.
	Planes *tensor.Dense
	// Mask is bool, players × units × actions. An inactive unit has only action 0.
	Mask *tensor.Dense
	// Active is bool, players × units.
	Active *tensor.Dense
}

// Observe returns what the players see.
func (e *Env) Observe() Observation {
	if e.tensors == nil {
		e.tensors = newTensors(e.rules, len(e.rules.Players))
	}
	e.tensors.fill(0, e)
	return e.tensors.Observation
}

// Observe returns what the players of every game see.
func (b *Batch) Observe() Observation {
	if b.tensors == nil {
		b.tensors = newTensors(b.rules, len(b.envs), len(b.rules.Players))
	}
	for i, e := range b.envs {
		b.tensors.fill(i, e)
	}
	return b.tensors.Observation
}

// tensors is an Observation and the buffers behind it.
type tensors struct {
	Observation
	indices, padding []int32
	features, planes []float32
	mask, active     []bool
	sparse           Sparse
}

func newTensors(r *rules, axes ...int) *tensors {
	t, units := new(tensors), r.Spec.Units
	t.Active, t.active = newDense[bool](axes, units)
	t.Mask, t.mask = newDense[bool](axes, units, len(r.Actions))
	if r.config.Views&Indices != 0 {
		t.Indices, t.indices = newDense[int32](axes, units, r.Spec.MaxActive)
		t.padding = slices.Repeat([]int32{int32(r.Spec.Features)}, r.Spec.MaxActive)
	}
	if r.config.Views&Features != 0 {
		t.Features, t.features = newDense[float32](axes, units, r.Spec.Features)
	}
	if r.config.Views&Planes != 0 {
		t.Planes, t.planes = newDense[float32](axes, len(r.Layout.Planes), r.Layout.Height, r.Layout.Width)
	}
	return t
}

func newDense[T any](outer []int, inner ...int) (*tensor.Dense, []T) {
	shape := tensor.Shape(slices.Concat(outer, inner))
	backing := make([]T, shape.TotalSize())
	return tensor.New(tensor.WithShape(shape...), tensor.WithBacking(backing)), backing
}

// row returns one of the equal parts of a buffer.
func row[T any](buffer []T, i, size int) []T { return buffer[i*size:][:size] }

func (t *tensors) fill(game int, e *Env) {
	r, s := e.rules, &t.sparse
	s.Clear()
	s.Add(e)
	first := game * r.units()
	copy(t.active[first:], s.Active)
	for unit := range s.Active {
		mask := row(t.mask, first+unit, len(r.Actions))
		clear(mask)
		for i, word := range row(s.Legal, unit, r.maskWords()) {
			for ; word != 0; word &= word - 1 {
				mask[64*i+bits.TrailingZeros64(word)] = true
			}
		}
	}
	features := s.Features
	for unit, count := range s.FeatureCounts {
		t.fillFeatures(r, first+unit, features[:count])
		features = features[count:]
	}
	marks := s.Marks
	for player, count := range s.MarkCounts {
		planes := row(t.planes, game*len(r.Players)+player, len(r.Layout.Planes)*r.Layout.Height*r.Layout.Width)
		clear(planes)
		for _, mark := range marks[:count] {
			planes[mark.Index] = mark.Value
		}
		marks = marks[count:]
	}
}

func (t *tensors) fillFeatures(r *rules, unit int, features []uint16) {
	if t.indices != nil {
		indices := row(t.indices, unit, r.Spec.MaxActive)
		for i, feature := range features {
			indices[i] = int32(feature)
		}
		copy(indices[len(features):], t.padding)
	}
	if t.features != nil {
		counts := row(t.features, unit, r.Spec.Features)
		clear(counts)
		for _, feature := range features {
			counts[feature]++
		}
	}
}
