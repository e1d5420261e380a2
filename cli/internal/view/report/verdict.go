package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/cli/internal/view/page"
	"github.com/broadside/broadside/train/metrics"
)

// verdict answers "is it still improving?".
type verdict struct{ Class, Answer, Reason string }

func judge(records []metrics.Record) verdict {
	stretch, ok := metrics.LastStretch(records)
	measure := "the policy's score"
	if !ok {
		stretch, ok = stretchFromScores(records)
		measure = "the mean score against the fixed opponents"
	}
	if !ok {
		return verdict{"", "Too early to say.", "The run has not had enough evaluations to compare."}
	}
	from, to := page.Number(float64(stretch.From)), page.Number(float64(stretch.To))
	reason := fmt.Sprintf("From step %s to %s, %s changed by %+.3f (95%% interval %+.3f to %+.3f).",
		from, to, measure, stretch.Gain, stretch.Low, stretch.High)
	switch {
	case stretch.Gained():
		return verdict{"gaining", "Yes.", reason}
	case stretch.High < 0:
		return verdict{"losing", "No: it lost ground.", reason}
	}
	return verdict{"stalled", "Not measurably.", reason}
}

// stretchFromScores serves the runs that measured no stretch, such as release 1's. It compares
// the last evaluation with the last in the run's first three quarters, or else with the first.
func stretchFromScores(records []metrics.Record) (metrics.Stretch, bool) {
	evaluations := slices.DeleteFunc(slices.Clone(records), func(r metrics.Record) bool { return len(r.Scores) == 0 })
	if len(evaluations) < 2 {
		return metrics.Stretch{}, false
	}
	from, to := evaluations[0], evaluations[len(evaluations)-1]
	for _, record := range evaluations {
		if record.Steps <= to.Steps/4*3 {
			from = record
		}
	}
	// The scores are independent, so the halves of their intervals add in squares.
	var count, gain, squares float64
	for name, late := range to.Scores {
		if early, ok := from.Scores[name]; ok && name != metrics.Champion {
			for _, score := range []metrics.Score{early, late} {
				low, high := score.Interval()
				squares += (high - low) * (high - low) / 4
			}
			count, gain = count+1, gain+late.Score-early.Score
		}
	}
	gain, margin := gain/count, math.Sqrt(squares)/count
	return metrics.Stretch{From: from.Steps, To: to.Steps, Gain: gain, Low: gain - margin, High: gain + margin}, count > 0
}
