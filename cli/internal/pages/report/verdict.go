package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/pages/page"
	"github.com/broadside/broadside/train/metrics"
)

// verdict answers "is it still improving?". Against ends the question.
type verdict struct{ Class, Against, Answer, Reason string }

// judge takes the agent that the run exploits, or "".
func judge(records []metrics.Record, exploit string) verdict {
	stretch, measured := metrics.LastStretch(records)
	names := []string{"its own policy of step " + page.Number(float64(stretch.From))}
	if !measured {
		stretch, names = stretchFromScores(records)
	}
	if names == nil {
		return verdict{Answer: "Too early to say.", Reason: "The run has not had enough evaluations to compare."}
	}
	scored := func(key string) bool {
		return slices.ContainsFunc(records, func(r metrics.Record) bool { return r.Scores[key].Games > 0 })
	}
	against, measure := "against "+strings.Join(names, " and "), "the policy's score"
	switch {
	case scored(metrics.HeldOut):
		against, measure = "on the held-out games", "the accuracy"
	case scored(metrics.Solo):
		against, measure = "on its own", "the share of games that it solves"
	case measured && exploit != "":
		against = "against " + exploit
	case len(names) > 1:
		measure = "the mean score"
	}
	from, to := page.Number(float64(stretch.From)), page.Number(float64(stretch.To))
	reason := fmt.Sprintf("From step %s to %s, %s changed by %+.3f (95%% interval %+.3f to %+.3f).",
		from, to, measure, stretch.Gain, stretch.Low, stretch.High)
	switch {
	case stretch.Gained():
		return verdict{"gaining", against, "Yes.", reason}
	case stretch.High < 0:
		return verdict{"losing", against, "No: it lost ground.", reason}
	}
	return verdict{"stalled", against, "Not measurably.", reason}
}

// stretchFromScores serves the runs that measured no stretch, such as release 1's. It compares
// the last evaluation with the last in the run's first three quarters, or else with the first.
// It also names the scores that it compared.
func stretchFromScores(records []metrics.Record) (stretch metrics.Stretch, names []string) {
	evaluations := slices.DeleteFunc(slices.Clone(records), func(r metrics.Record) bool { return len(r.Scores) == 0 })
	if len(evaluations) < 2 {
		return stretch, nil
	}
	from, to := evaluations[0], evaluations[len(evaluations)-1]
	for _, record := range evaluations {
		if record.Steps <= to.Steps/4*3 {
			from = record
		}
	}
	// The scores are independent, so the halves of their intervals add in squares.
	var gain, squares float64
	for _, name := range slices.Sorted(maps.Keys(to.Scores)) {
		late := to.Scores[name]
		if early, ok := from.Scores[name]; ok && name != metrics.Champion {
			for _, score := range []metrics.Score{early, late} {
				low, high := score.Interval()
				squares += (high - low) * (high - low) / 4
			}
			names, gain = append(names, name), gain+late.Score-early.Score
		}
	}
	count := float64(len(names))
	gain, margin := gain/count, math.Sqrt(squares)/count
	return metrics.Stretch{From: from.Steps, To: to.Steps, Gain: gain, Low: gain - margin, High: gain + margin}, names
}
