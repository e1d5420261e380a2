package evaluation

import (
	"math"
	"slices"

	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/metrics"
)

// Landmark is an earlier policy, which shows what the run has gained since. The champion
// cannot: it is seldom far enough behind for a slow gain to be told from none.
type Landmark struct {
	Steps   int64        `msgpack:"steps"`
	Weights frame.Floats `msgpack:"weights"`
	// Its score by the run's sole measure, if that has one, with an interval.
	Score float64 `msgpack:"score"`
	Low   float64 `msgpack:"low"`
	High  float64 `msgpack:"high"`
}

// behind reports whether a quarter of the run has come since the landmark.
func (l *Landmark) behind(steps int64) bool { return 4*l.Steps <= 3*steps }

// landmark returns the one to measure from, or nil. A scheduled evaluation
// measures only from the newest, so a run does that a few dozen times at most.
func (e *evaluation) landmark() *Landmark {
	for i := range slices.Backward(e.Landmarks) {
		if l := &e.Landmarks[i]; l.behind(e.Steps) {
			return l
		} else if e.deadline.IsZero() {
			break
		}
	}
	return nil
}

// NewLandmark copies a policy, with its score by the run's sole measure.
func NewLandmark(steps int64, weights []float32, score metrics.Score) Landmark {
	return Landmark{steps, slices.Clone(weights), score.Score, score.Low, score.High}
}

// mark returns the landmarks to keep after a scheduled evaluation: the latest
// policy if it is time for that, and the landmark before it for the closing evaluation.
func (e *evaluation) mark(scores map[string]metrics.Score) []Landmark {
	n := len(e.Landmarks)
	if n > 0 && !e.Landmarks[n-1].behind(e.Steps) {
		return e.Landmarks
	}
	return append(slices.Clone(e.Landmarks[max(n-1, 0):]), NewLandmark(e.Steps, e.Latest, scores[e.measure]))
}

// stretch returns the gain since a landmark, or nil if that was not measured.
func (e *evaluation) stretch(scores map[string]metrics.Score) *metrics.Stretch {
	from, duel := e.landmark(), e.sinceLandmark
	if from == nil {
		return nil
	}
	s := &metrics.Stretch{From: from.Steps, To: e.Steps}
	if now := scores[e.measure]; now.Games > 0 && from.High > 0 {
		// Newcombe's interval for a difference. The two scores share their seeds, so it errs on the wide side.
		s.Gain = now.Score - from.Score
		s.Low = s.Gain - math.Hypot(now.Score-now.Low, from.High-from.Score)
		s.High = s.Gain + math.Hypot(now.High-now.Score, from.Score-from.Low)
		return s
	}
	if duel == nil || duel.score.Games == 0 {
		return nil
	}
	s.Gain, s.Low, s.High = duel.score.Score-0.5, duel.score.Low-0.5, duel.score.High-0.5
	return s
}
