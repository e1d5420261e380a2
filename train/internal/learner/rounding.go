package learner

import (
	"math"
	"slices"

	"github.com/broadside/broadside/internal/nibble"
)

// pin is a first-layer weight that has been rounded as a submission will have it, and stays so.
type pin struct {
	index  int32
	weight float32
}

// pinWeights rounds the weights that lie within a share of half a step from a
// level. As the share rises to 1, those still free learn to make up for the others.
// A weight that is on a level stays pinned, so the steps are all the state there is.
func (l *Learner) pinWeights(share float64) {
	s, width := l.state, l.shape.Hidden1
	table := s.Weights[:l.shape.Features*width]
	if len(s.Steps) != l.shape.Features {
		s.Steps = s.Steps[:0]
		for row := range slices.Chunk(table, width) {
			step, size := nibble.BestStep(row), max(slices.Max(row), -slices.Min(row))
			for step > 1 && step.Level(size) < nibble.Highest {
				step--
			}
			s.Steps = append(s.Steps, int32(step))
		}
	}
	l.pins = l.pins[:0]
	for i, w := range table {
		step := nibble.Step(max(s.Steps[i/width], 1))
		// A row's outermost weights are pinned at once, since Pack finds the step again by them.
		level := step.Level(w)
		if math.Abs(step.Exact(w)-float64(level)) <= share/2 || level >= nibble.Highest || level <= -nibble.Highest {
			table[i] = step.Round(w)
			l.pins = append(l.pins, pin{int32(i), table[i]})
		}
	}
}

// Pin sets the pinned weights in another copy of the network, such as its running average.
func (l *Learner) Pin(weights []float32) {
	for _, p := range l.pins {
		weights[p.index] = p.weight
	}
}
