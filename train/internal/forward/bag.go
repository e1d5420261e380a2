package forward

import (
	"errors"
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/kernels"
)

// Bag multiplies facts by a table, which has a row for each binary feature and then for each real value.
type Bag struct {
	facts  []*env.Facts
	values kernels.Matrix // of all the facts, in rows of whole tiles
	sums   []float32
}

// TakePositions sets the facts to those of the decisions' positions.
func (b *Bag) TakePositions(decisions []*env.Observation) {
	b.facts = b.facts[:0]
	for _, obs := range decisions {
		b.facts = append(b.facts, &obs.Facts)
	}
}

func (b *Bag) takeCandidates(decisions []*env.Observation) {
	b.facts = b.facts[:0]
	for _, obs := range decisions {
		for i := range obs.Candidates {
			b.facts = append(b.facts, &obs.Candidates[i])
		}
	}
}

// Sum sets a row of out for each of the facts.
func (b *Bag) Sum(out, table []float32, width int) {
	for i, facts := range b.facts {
		kernels.Gather(out[i*width:][:width], table, facts.Features)
	}
	b.values.Cols = 0
	if len(b.facts) == 0 || len(b.facts[0].Values) == 0 {
		return
	}
	rows, count := min(wholeTiles(len(b.facts)), len(out)/width), len(b.facts[0].Values)
	stride := wholeTiles(count)
	b.values = kernels.Matrix{Data: zeros(b.values.Data, rows*stride), Rows: rows, Cols: count, RowStride: stride, ColStride: 1}
	for i, facts := range b.facts {
		copy(b.values.Data[i*stride:], facts.Values)
	}
	kernels.MultiplyAdd(kernels.Dense(out, rows, width), b.values, kernels.Dense(table[len(table)-count*width:], count, width))
}

// Gradient sets the table's gradient, given that of the last Sum.
func (b *Bag) Gradient(table, out []float32, width int) {
	clear(table)
	for i, facts := range b.facts {
		kernels.Scatter(table, out[i*width:][:width], facts.Features)
	}
	if b.values.Cols == 0 {
		return
	}
	padded := kernels.Dense(b.values.Data, len(b.facts), b.values.RowStride)
	b.sums = zeros(b.sums, padded.Cols*width)
	kernels.MultiplyAdd(kernels.Dense(b.sums, padded.Cols, width), padded.T(), kernels.Dense(out, padded.Rows, width))
	copy(table[len(table)-b.values.Cols*width:], b.sums)
}

// MostCandidates bounds a decision's candidates in training, whatever its feature set declares.
const MostCandidates = 1 << 13

// Bound clips an observation's values to env.MaxValue, as inference does, or says why it cannot be learned from.
func Bound(obs *env.Observation) error {
	if len(obs.Actions) == 0 || len(obs.Actions) > MostCandidates {
		return errors.New("a decision has no action, or more than 8,192 candidates")
	}
	sound := clip(obs.Values)
	for i := range obs.Candidates {
		sound = clip(obs.Candidates[i].Values) && sound
	}
	if !sound {
		return errors.New("a real value of an observation is NaN")
	}
	return nil
}

func clip(values []float32) (sound bool) {
	for i, value := range values {
		if !InBounds(value) {
			values[i] = min(max(value, -env.MaxValue), env.MaxValue)
			if math.IsNaN(float64(value)) {
				return false
			}
		}
	}
	return true
}

// InBounds reports whether a network may read a value.
func InBounds(value float32) bool { return value >= -env.MaxValue && value <= env.MaxValue }
