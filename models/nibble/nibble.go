// Package nibble rounds a row of the first layer's weights to 4 bits each:
// a level from -8 to 7, times a step that the row shares.
package nibble

import (
	"math"
	"slices"

	"github.com/broadside/broadside/models/nn"
)

// The range of the levels.
const (
	Lowest  = -8
	Highest = 7
)

// Widest is the largest step that fits a byte. A wider one slows inference.
const Widest = 255

// Step is a row's spacing, in units of 1/nn.EmbeddingUnit.
type Step int64

// Exact is a weight as a number of steps.
func (s Step) Exact(weight float32) float64 { return float64(weight) * nn.EmbeddingUnit / float64(s) }

// Level is the nearest to a weight.
func (s Step) Level(weight float32) int64 {
	return int64(math.RoundToEven(min(max(s.Exact(weight), Lowest), Highest)))
}

// Round is the weight of the nearest level.
func (s Step) Round(weight float32) float32 {
	return float32(s.Level(weight)*int64(s)) / nn.EmbeddingUnit
}

// BestStep has the least squared error, and may clip the row's largest weights.
func BestStep(row []float32) Step {
	if step := exactStep(row); step > 0 {
		return step
	}
	size, widest := float64(max(slices.Max(row), -slices.Min(row)))*nn.EmbeddingUnit, float64(Widest)
	if size/11 > widest { // a step of one byte would clip too much
		widest = 1 << 11
	}
	best, leastError := Step(1), math.Inf(1)
	for levels := 6.5; levels <= 11; levels += 0.5 {
		step, squared := Step(math.RoundToEven(min(max(size/levels, 1), widest))), 0.0
		for _, w := range row {
			e := float64(float64(w)*nn.EmbeddingUnit) - float64(step.Level(w)*int64(step))
			squared += float64(e * e)
		}
		if squared < leastError {
			best, leastError = step, squared
		}
	}
	return best
}

// exactStep finds the step of a row that training has rounded to fewer levels, or returns 0. Such steps are odd,
// which tells them from round numbers that someone has set by hand. Those must pack as they always have.
func exactStep(row []float32) Step {
	var step, lowest, highest int64
	for _, w := range row {
		units := float64(w) * nn.EmbeddingUnit
		if units != math.Trunc(units) || math.Abs(units) > -Lowest*Widest {
			return 0
		}
		lowest, highest = min(lowest, int64(units)), max(highest, int64(units))
		for n := max(int64(units), -int64(units)); n != 0; {
			step, n = n, step%n
		}
	}
	if step%2 == 0 || step > Widest || lowest < Lowest*step || highest > Highest*step {
		return 0
	}
	return Step(step)
}
