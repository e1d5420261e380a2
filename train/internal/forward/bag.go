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
	count  int       // of the values in each of the facts
	values []float32 // of them all, padded both ways to whole tiles
	sums   []float32
}

// TakePositions sets the facts to those of the decisions' positions.
func (b *Bag) TakePositions(decisions []*env.Observation) {
	b.facts = b.facts[:0]
	for _, obs := range decisions {
		b.facts = append(b.facts, &obs.Facts)
	}
	b.listValues()
}

// takeCandidates sets the facts to the candidates of as many of the first decisions as keep
// the work within the fastest cache, and returns those decisions.
func (b *Bag) takeCandidates(decisions []*env.Observation) []*env.Observation {
	const enough = 64
	taken := 0
	for b.facts = b.facts[:0]; taken < len(decisions) && len(b.facts) < enough; taken++ {
		candidates := decisions[taken].Candidates
		for i := range candidates {
			b.facts = append(b.facts, &candidates[i])
		}
	}
	b.listValues()
	return decisions[:taken]
}

func (b *Bag) listValues() {
	b.count = 0
	if len(b.facts) == 0 || len(b.facts[0].Values) == 0 {
		return
	}
	b.count = len(b.facts[0].Values)
	stride := wholeTiles(b.count)
	b.values = zeros(b.values, wholeTiles(len(b.facts))*stride)
	for i, facts := range b.facts {
		copy(b.values[i*stride:], facts.Values)
	}
}

// Sum sets a row of out for each of the facts.
func (b *Bag) Sum(out, table []float32, width int) {
	for i, facts := range b.facts {
		kernels.Gather(out[i*width:][:width], table, facts.Features)
	}
	if b.count == 0 {
		return
	}
	values := kernels.Dense(b.values, min(wholeTiles(len(b.facts)), len(out)/width), wholeTiles(b.count))
	values.Cols = b.count
	kernels.MultiplyAdd(kernels.Dense(out, values.Rows, width), values,
		kernels.Dense(table[len(table)-b.count*width:], b.count, width))
}

// AddGradient adds to the table's gradient, given that of Sum's output.
func (b *Bag) AddGradient(table, out []float32, width int) {
	for i, facts := range b.facts {
		kernels.Scatter(table, out[i*width:][:width], facts.Features)
	}
	if b.count == 0 {
		return
	}
	values := kernels.Dense(b.values, len(b.facts), wholeTiles(b.count))
	b.sums = zeros(b.sums, values.Cols*width)
	kernels.MultiplyAdd(kernels.Dense(b.sums, values.Cols, width), values.T(), kernels.Dense(out, values.Rows, width))
	kernels.Add(table[len(table)-b.count*width:], b.sums)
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
