package forward

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/kernels"
)

// Scorer turns the output layer into the logits of candidates. A row of that layer has the scorer's units and then
// the value. Each candidate adds its own rows of a table to those units, which are rectified, weighted and summed.
type Scorer struct {
	bag           Bag
	units, slopes []float32 // a row for each candidate: the rectified units, and their gradient
	weights       []float32 // as the first column of a narrowest tile
	logits        []float32
}

// narrowest is the fewest columns that the kernels multiply in vectors.
const narrowest = 8

// Score sets a row of out for each decision: its candidates' logits, and in the last place its value.
func (s *Scorer) Score(out []float32, width int, in, table, weights []float32, decisions []*env.Observation) {
	s.bag.takeCandidates(decisions)
	n, rows := len(weights), wholeTiles(len(s.bag.facts))
	s.units = resize(s.units, rows*n)
	s.bag.Sum(s.units, table, n)
	rest := s.units
	for i, obs := range decisions {
		size := len(obs.Candidates) * n
		kernels.BiasClip(rest[:size], rest, in[i*(n+1):][:n], 0, models.ActivationLimit)
		rest = rest[size:]
	}

	s.weights, s.logits = zeros(s.weights, n*narrowest), zeros(s.logits, rows*narrowest)
	for unit, weight := range weights {
		s.weights[unit*narrowest] = weight
	}
	kernels.MultiplyAdd(kernels.Dense(s.logits, rows, narrowest), kernels.Dense(s.units, rows, n),
		kernels.Dense(s.weights, n, narrowest))
	rest = s.logits
	for i, obs := range decisions {
		for j := range obs.Candidates {
			out[i*width+j] = rest[j*narrowest]
		}
		out[(i+1)*width-1], rest = in[i*(n+1)+n], rest[len(obs.Candidates)*narrowest:]
	}
}

// Gradients holds those of Score's inputs.
type Gradients struct{ In, Table, Weights []float32 }

// Gradient sets them, given that of the last Score's output.
func (s *Scorer) Gradient(of Gradients, out []float32, width int, weights []float32, decisions []*env.Observation) {
	clear(of.In)
	clear(of.Weights)
	n, count := len(weights), len(s.bag.facts)
	s.logits, s.slopes = s.logits[:0], zeros(s.slopes, count*n)
	for i, obs := range decisions {
		s.logits = append(s.logits, out[i*width:][:len(obs.Candidates)]...)
		of.In[i*(n+1)+n] = out[(i+1)*width-1]
	}
	if count > 0 {
		kernels.Project(of.Weights, s.logits, s.units)
	}
	kernels.MultiplyAdd(kernels.Dense(s.slopes, count, n), kernels.Dense(s.logits, count, 1), kernels.Dense(weights, 1, n))
	at := 0
	for i, obs := range decisions {
		slopes := s.slopes[at:][:len(obs.Candidates)*n]
		kernels.BiasClipGradient(slopes, of.In[i*(n+1):][:n], slopes, s.units[at:], 0, models.ActivationLimit)
		at += len(slopes)
	}
	s.bag.Gradient(of.Table, s.slopes, n)
}
