package train

import (
	"math"
	"slices"

	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/metrics"
)

// landmark is an earlier policy, which shows what the run has gained since. The champion
// cannot: it is seldom far enough behind for a slow gain to be told from none.
type landmark struct {
	Steps   int64        `msgpack:"steps"`
	Weights frame.Floats `msgpack:"weights"`
	// Its score by the run's sole measure, if that has one, with an interval.
	Score float64 `msgpack:"score"`
	Low   float64 `msgpack:"low"`
	High  float64 `msgpack:"high"`
}

// behind reports whether a quarter of the run has come since the landmark.
func (l *landmark) behind(steps int64) bool { return 4*l.Steps <= 3*steps }

// landmark returns the one to measure from, or nil. A scheduled evaluation
// measures only from the newest, so a run does that a few dozen times at most.
func (e *evaluation) landmark() *landmark {
	for i := range slices.Backward(e.state.Landmarks) {
		if l := &e.state.Landmarks[i]; l.behind(e.state.Steps) {
			return l
		} else if e.deadline.IsZero() {
			break
		}
	}
	return nil
}

// markLandmark keeps the latest policy if it is time to, and the landmark before it for the closing evaluation.
func (t *trainer) markLandmark(scores map[string]metrics.Score) {
	st := t.state
	if n := len(st.Landmarks); n == 0 || st.Landmarks[n-1].behind(st.Steps) {
		score := scores[t.soleMeasure()]
		latest := landmark{st.Steps, slices.Clone(st.Average), score.Score, score.Low, score.High}
		st.Landmarks = append(st.Landmarks[max(n-1, 0):], latest)
	}
}

// stretch returns the gain since a landmark, or nil if that was not measured.
func (t *trainer) stretch(from *landmark, duel *match, scores map[string]metrics.Score) *metrics.Stretch {
	if from == nil {
		return nil
	}
	s := &metrics.Stretch{From: from.Steps, To: t.state.Steps}
	if now := scores[t.soleMeasure()]; now.Games > 0 && from.High > 0 {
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
