package forward

import (
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/kernels"
)

// Scorer turns the output layer into the logits of candidates. A row of that layer has the scorer's units and then
// the value. Each candidate adds its own rows of a table to those units, which are rectified, weighted and summed.
type Scorer struct {
	bag     Bag
	units   []float32 // rectified, in a row for each candidate
	weights []float32 // as the first column of a narrowest tile
	// These serve the candidates that are in the bag.
	logits, slopes, sums []float32
}

// narrowest is the fewest columns that the kernels multiply in vectors.
const narrowest = 8

// Score sets a row of out for each decision: its candidates' logits, and in the last place its value.
func (s *Scorer) Score(out []float32, width int, in, table, weights []float32, decisions []*env.Observation) {
	n := len(weights)
	s.weights, s.units = zeros(s.weights, n*narrowest), s.units[:0]
	for unit, weight := range weights {
		s.weights[unit*narrowest] = weight
	}
	for len(decisions) > 0 {
		part := s.bag.takeCandidates(decisions)
		rows := wholeTiles(len(s.bag.facts))
		s.units = slices.Grow(s.units, rows*n)
		units := s.units[len(s.units):][:rows*n]
		s.bag.Sum(units, table, n)
		rest := units
		for i, obs := range part {
			size := len(obs.Candidates) * n
			kernels.BiasClip(rest[:size], rest, in[i*(n+1):][:n], 0, models.ActivationLimit)
			rest = rest[size:]
		}
		s.logits = zeros(s.logits, rows*narrowest)
		kernels.MultiplyAdd(kernels.Dense(s.logits, rows, narrowest), kernels.Dense(units, rows, n),
			kernels.Dense(s.weights, n, narrowest))
		rest = s.logits
		for _, obs := range part {
			for i := range obs.Candidates {
				out[i] = rest[i*narrowest]
			}
			out[width-1] = in[n]
			out, in, rest = out[width:], in[n+1:], rest[len(obs.Candidates)*narrowest:]
		}
		s.units, decisions = s.units[:len(s.units)+len(s.bag.facts)*n], decisions[len(part):]
	}
}

// Gradients holds those of Score's inputs.
type Gradients struct{ In, Table, Weights []float32 }

// Gradient sets them, given that of the last Score's output.
func (s *Scorer) Gradient(of Gradients, out []float32, width int, weights []float32, decisions []*env.Observation) {
	clear(of.In)
	clear(of.Table)
	clear(of.Weights)
	n, in, units := len(weights), of.In, s.units
	s.sums = resize(s.sums, n)
	for len(decisions) > 0 {
		part := s.bag.takeCandidates(decisions)
		count, rows := len(s.bag.facts), wholeTiles(len(s.bag.facts))
		s.logits, s.slopes = zeros(s.logits, rows), zeros(s.slopes, rows*n)
		rest := s.logits
		for i, obs := range part {
			rest = rest[copy(rest, out[:len(obs.Candidates)]):]
			in[i*(n+1)+n], out = out[width-1], out[width:]
		}
		kernels.Project(s.sums, s.logits[:count], units)
		kernels.Add(of.Weights, s.sums)
		kernels.MultiplyAdd(kernels.Dense(s.slopes, rows, n), kernels.Dense(s.logits, rows, 1), kernels.Dense(weights, 1, n))
		rest = s.slopes
		for _, obs := range part {
			size := len(obs.Candidates) * n
			kernels.BiasClipGradient(rest[:size], in[:n], rest, units, 0, models.ActivationLimit)
			rest, in, units = rest[size:], in[n+1:], units[size:]
		}
		s.bag.AddGradient(of.Table, s.slopes, n)
		decisions = decisions[len(part):]
	}
}
