package features

import (
	"math"

	"github.com/broadside/broadside/env"
)

// input is one of a sample's inputs that is not 0.
type input struct {
	index int
	value float64
}

// related measures how well the other groups predict a group. It fits linear models in the even
// games, of a few random sums of the group's inputs and of their squares, and returns the best R² in the odd games.
func (s *survey) related(g group) (best float64) {
	own, others, size := s.split(g)
	dice := env.Rand(1)
	for try := range 4 {
		weights, targets := make([]float64, g.Size), make([]float64, len(own))
		for i := range weights {
			weights[i] = float64(2*dice.Float32() - 1)
		}
		for i := range targets {
			targets[i] = math.Pow(dot(weights, own[i]), float64(1+try%2))
		}
		best = max(best, s.explained(others, size, targets))
	}
	return best
}

// split lists the inputs of each sample's position and of one of its candidates: the group's, numbered
// within it, and the rest, numbered below size. The rest also have the magnitudes of their real values.
func (s *survey) split(g group) (own, others [][]input, size int) {
	own, others = make([][]input, len(s.samples)), make([][]input, len(s.samples))
	dice := env.Rand(1)
	for i, sample := range s.samples {
		size = 0
		add := func(facts env.Facts, in env.Inputs, holdsGroup bool) {
			for _, feature := range facts.Features {
				if holdsGroup && !g.Real && g.has(feature) {
					own[i] = append(own[i], input{int(feature) - g.Start, 1})
				} else {
					others[i] = append(others[i], input{size + int(feature), 1})
				}
			}
			for j, value := range facts.Values {
				at, v := size+in.Features+2*j, float64(value)
				if holdsGroup && g.Real && g.has(uint16(j)) {
					own[i] = append(own[i], input{j - g.Start, v})
				} else if v != 0 {
					others[i] = append(others[i], input{at, v}, input{at + 1, math.Abs(v)})
				}
			}
			size += in.Features + 2*in.Values
		}
		add(sample.Facts, s.set.Inputs, !g.candidate)
		if n := len(sample.Candidates); n > 0 {
			add(sample.Candidates[dice.Intn(n)], s.set.Candidate, g.candidate)
		}
	}
	return own, others, size
}

// explained fits by normalised least mean squares, and returns the squared correlation of the predictions with the targets.
func (s *survey) explained(inputs [][]input, size int, targets []float64) float64 {
	weights, mean := make([]float64, size), 0.0
	for _, target := range targets {
		mean += target / float64(len(targets))
	}
	for _, rate := range []float64{0.5, 0.2, 0.1, 0.02} {
		for i, row := range inputs {
			if s.samples[i].game%2 == 1 {
				continue
			}
			norm := 1.0
			for _, in := range row {
				norm += in.value * in.value
			}
			step := rate * (targets[i] - mean - dot(weights, row)) / norm
			for _, in := range row {
				weights[in.index] += step * in.value
			}
		}
	}
	var n, x, y, xx, yy, xy float64
	for i, row := range inputs {
		if s.samples[i].game%2 == 1 {
			guess, truth := dot(weights, row), targets[i]-mean
			n, x, y, xx, yy, xy = n+1, x+guess, y+truth, xx+guess*guess, yy+truth*truth, xy+guess*truth
		}
	}
	covariance, variances := n*xy-x*y, (n*xx-x*x)*(n*yy-y*y)
	if covariance <= 0 || variances < 1e-12 {
		return 0
	}
	return min(covariance*covariance/variances, 1)
}

func dot(weights []float64, inputs []input) (sum float64) {
	for _, in := range inputs {
		sum += weights[in.index] * in.value
	}
	return sum
}
