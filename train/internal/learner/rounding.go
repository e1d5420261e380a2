package learner

import (
	"math"
	"slices"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nibble"
)

// pinWeights rounds the weights that lie within a share of half a step from a
// level. As the share rises to 1, those still free learn to make up for the others.
// A weight that is on a level stays pinned, so the steps are all the state there is.
func (l *Learner) pinWeights(share, bits float64) {
	s, width := l.state, l.shape.Hidden1
	table := s.Weights[:l.shape.Features*width]
	if len(s.Steps) != l.shape.Features {
		s.Steps = chooseSteps(table, s.Square, width, bits)
	}
	l.pins = append(l.pins[:0], models.FixedWeights(l.shape)...)
	for i, w := range table {
		step := nibble.Step(max(s.Steps[i/width], 1))
		// A row's outermost weights are pinned at once, since some are beyond the last level.
		level := step.Level(w)
		if math.Abs(step.Exact(w)-float64(level)) <= share/2 || level >= nibble.Highest || level <= -nibble.Highest {
			table[i] = step.Round(w)
			l.pins = append(l.pins, models.Fixed{Index: int32(i), Weight: table[i]})
		}
	}
	if bits > 0 && share >= 0.5 {
		l.pinHidden()
	}
}

// pinHidden rounds each unit of the second layer to 31 levels, which compress to 5 bits instead of 8.
func (l *Learner) pinHidden() {
	layer, start := models.Layers(l.shape, l.state.Weights)[models.Hidden], (l.shape.Features+l.shape.Values+1)*l.shape.Hidden1
	for unit := range layer.Outputs {
		var size float32
		for i := unit; i < len(layer.Matrix); i += layer.Outputs {
			size = max(size, layer.Matrix[i], -layer.Matrix[i])
		}
		for i := unit; i < len(layer.Matrix) && size > 0; i += layer.Outputs {
			layer.Matrix[i] = float32(math.Round(float64(layer.Matrix[i]/size*15))/15) * size
			l.pins = append(l.pins, models.Fixed{Index: int32(start + i), Weight: layer.Matrix[i]})
		}
	}
}

// Pin sets the pinned weights in another copy of the network, such as its running average.
func (l *Learner) Pin(weights []float32) {
	for _, p := range l.pins {
		weights[p.Index] = p.Weight
	}
}

// chooseSteps gives each row the finest step that spans it or, if bits is set, steps so coarse that a weight
// compresses to that many. A row's error costs as its mean squared gradient does, so the loss is least
// if its step goes as one over the root of that: rare features, and those that matter little, get few levels.
func chooseSteps(table, squares []float32, width int, bits float64) []int32 {
	var finest []int32
	var tolerances []float64
	for row := range slices.Chunk(table, width) {
		step, size := nibble.BestStep(row), max(slices.Max(row), -slices.Min(row))
		for step > 1 && step.Level(size) < nibble.Highest {
			step--
		}
		sum := 1e-12
		for _, square := range squares[len(finest)*width:][:width] {
			sum += float64(square)
		}
		finest, tolerances = append(finest, int32(step)), append(tolerances, 1/math.Sqrt(sum))
	}
	steps := slices.Clone(finest)
	for low, high := -20.0, 20.0; bits > 0 && high-low > 1e-3; {
		logScale := (low + high) / 2
		for i, tolerance := range tolerances {
			// Steps cost bits too, so they are a fifth apart. They are odd because Pack looks for that.
			step := math.Pow(1.2, math.Round(math.Log(max(math.Exp(logScale)*tolerance, float64(finest[i])))/math.Log(1.2)))
			steps[i] = max(int32(min(step, nibble.Widest)), finest[i]*5/6) | 1
		}
		if entropy(table, steps) > bits {
			low = logScale
		} else {
			high = logScale
		}
	}
	return steps
}

// entropy is the bits that a weight takes if, as in a submission, each pair of levels is a symbol.
func entropy(table []float32, steps []int32) (bits float64) {
	var counts [256]float64
	width := len(table) / len(steps)
	for i := 0; i < len(table); i += 2 {
		step := nibble.Step(steps[i/width])
		counts[step.Level(table[i])&15<<4|step.Level(table[i+1])&15]++
	}
	for _, count := range counts {
		if count > 0 {
			bits -= count * math.Log2(2*count/float64(len(table)))
		}
	}
	return bits / float64(len(table))
}
