package train

import (
	"fmt"
	"math"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/learner"
)

// wildWeight is a root mean square at which a typical weight saturates the unit that it feeds. Sound runs stay under 1.
const wildWeight = models.ActivationLimit

// checkSound says how the run has diverged, if it has, given a round's statistics and the sum of the averaged weights.
func (t *trainer) checkSound(stats learner.Stats, weightSum float64) error {
	sign := ""
	for i, layer := range models.Layers(t.Settings.Shape(t.set), t.state.Learner.Weights) {
		if i == models.Embedding || i == models.Candidate {
			continue // they are large, and their rare features would hide the rest
		}
		var squares float64
		for _, w := range layer.Matrix {
			squares += float64(w) * float64(w)
		}
		if size := math.Sqrt(squares / float64(len(layer.Matrix))); size > wildWeight {
			sign = fmt.Sprintf("the %s layer's weights have grown to about %.3g, which saturates it", layer.Name, size)
		}
	}
	if entropy := stats.Entropy / float64(max(stats.Steps, 1)); entropy < -1e-3 {
		sign = "the logits are too large to give probabilities"
	}
	if total := weightSum + stats.PolicyLoss + stats.ValueError + stats.Entropy; math.IsNaN(total) || math.IsInf(total, 0) {
		sign = "the loss or the weights became NaN or infinite"
	}
	if sign == "" {
		return nil
	}
	return fmt.Errorf("training diverged at step %d: %s; the last save is untouched; "+
		"try a learning_rate below %v in a new folder", t.state.Steps, sign, t.Settings.LearningRate)
}
