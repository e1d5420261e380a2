package gym

import (
	"slices"

	"gorgonia.org/tensor"

	"github.com/broadside/broadside/env"
)

// Observation holds tensors whose first axis is Space.Players; a Batch puts an axis of games
// before it. One that was not asked for, or that the feature set has nothing for, is nil.
// The next Observe overwrites the same tensors, so clone any that must last.
type Observation struct {
	// Facts describes each unit's position. Its tensors start with players × units.
	Facts
	// Candidates describes each unit's candidates. Its tensors start with
	// players × units × Set.MaxCandidates, and the places that are masked are empty.
	Candidates Facts
	// Planes is float32, players × planes × height × width; see Space.Layout.
	Planes *tensor.Dense
	// Mask is bool, players × units × actions. An inactive unit has only action 0.
	Mask *tensor.Dense
	// Active is bool, players × units.
	Active *tensor.Dense
	// Keys is int32, players × 1, if a step is one decision: its key, or env.NoKey.
	Keys *tensor.Dense
}

// Facts holds the inputs that an env.Inputs describes, along each tensor's last axis.
type Facts struct {
	// Indices is int32: the active features, padded to MaxActive with
	// the number of features. One that is listed twice counts twice.
	Indices *tensor.Dense
	// Features is float32: how often each feature is listed.
	Features *tensor.Dense
	// Values is float32: the real values. It comes with either of the other two views.
	Values *tensor.Dense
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
	facts, candidates factBuffers
	planes            []float32
	mask, active      []bool
	keys              []int32
	marks             []env.Mark
}

func newTensors(r *rules, axes ...int) *tensors {
	t, units := new(tensors), slices.Concat(axes, []int{r.Units})
	t.Active, t.active = newDense[bool](units)
	t.Mask, t.mask = newDense[bool](units, len(r.Actions))
	if r.stepwise {
		t.Keys, t.keys = newDense[int32](units)
	}
	if r.showsFeatures() {
		t.Facts = t.facts.allocate(r.Set.Inputs, r.config.Views, units)
		t.Candidates = t.candidates.allocate(r.acting.Candidate, r.config.Views, append(units, r.acting.MaxCandidates))
	}
	if r.config.Views&Planes != 0 {
		t.Planes, t.planes = newDense[float32](axes, len(r.Layout.Planes), r.Layout.Height, r.Layout.Width)
	}
	return t
}

// newDense returns nil for a tensor that would hold nothing.
func newDense[T any](outer []int, inner ...int) (*tensor.Dense, []T) {
	shape := tensor.Shape(slices.Concat(outer, inner))
	if slices.Contains(shape, 0) {
		return nil, nil
	}
	backing := make([]T, shape.TotalSize())
	return tensor.New(tensor.WithShape(shape...), tensor.WithBacking(backing)), backing
}

// row returns one of the equal parts of a buffer.
func row[T any](buffer []T, i, size int) []T { return buffer[i*size:][:size] }

func (t *tensors) fill(game int, e *Env) {
	r := e.rules
	for i, player := range r.Players {
		c, side := e.controlsOf(player), game*len(r.Players)+i
		c.look()
		for j := range c.units {
			t.fillUnit(r, side*r.Units+j, &c.units[j])
		}
		if t.planes == nil {
			continue
		}
		planes := row(t.planes, side, len(r.Layout.Planes)*r.Layout.Height*r.Layout.Width)
		clear(planes)
		t.marks = r.Layout.AppendMarks(t.marks[:0], c.shown)
		for _, mark := range t.marks {
			planes[mark.Index] = mark.Value
		}
	}
}

func (t *tensors) fillUnit(r *rules, i int, u *unit) {
	t.active[i] = u.active()
	if t.keys != nil {
		t.keys[i] = int32(u.key)
	}
	mask := row(t.mask, i, len(r.Actions))
	clear(mask)
	for _, action := range r.legal(u) {
		mask[action] = true
	}
	t.facts.fill(i, &u.Facts)
	for place := range r.acting.MaxCandidates {
		facts := new(env.Facts)
		if place < len(u.Candidates) {
			facts = &u.Candidates[place]
		}
		t.candidates.fill(i*r.acting.MaxCandidates+place, facts)
	}
}

// factBuffers is the storage of a Facts.
type factBuffers struct {
	inputs           env.Inputs
	indices, padding []int32
	features, values []float32
}

func (b *factBuffers) allocate(inputs env.Inputs, views View, axes []int) (f Facts) {
	b.inputs = inputs
	if views&Indices != 0 {
		f.Indices, b.indices = newDense[int32](axes, inputs.MaxActive)
		b.padding = slices.Repeat([]int32{int32(inputs.Features)}, inputs.MaxActive)
	}
	if views&Features != 0 {
		f.Features, b.features = newDense[float32](axes, inputs.Features)
	}
	f.Values, b.values = newDense[float32](axes, inputs.Values)
	return f
}

func (b *factBuffers) fill(i int, facts *env.Facts) {
	features := facts.Features
	if b.indices != nil {
		indices := row(b.indices, i, b.inputs.MaxActive)
		copy(indices[len(features):], b.padding)
		widen(indices, features)
	}
	if b.features != nil {
		counts := row(b.features, i, b.inputs.Features)
		clear(counts)
		for _, feature := range features {
			counts[feature]++
		}
	}
	if b.values != nil {
		values := row(b.values, i, b.inputs.Values)
		clear(values[copy(values, facts.Values):])
	}
}

// widen copies eight features at a time, since the compiler does not unroll loops.
func widen(to []int32, from []uint16) {
	for ; len(from) >= 8 && len(to) >= 8; to, from = to[8:], from[8:] {
		to[0], to[1], to[2], to[3] = int32(from[0]), int32(from[1]), int32(from[2]), int32(from[3])
		to[4], to[5], to[6], to[7] = int32(from[4]), int32(from[5]), int32(from[6]), int32(from[7])
	}
	for i, feature := range from {
		to[i] = int32(feature)
	}
}
