package training

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/broadside/broadside/train"
	"github.com/broadside/broadside/train/metrics"
)

// curveRows is the most evaluations that an exploiter's curve shows. The report has them all.
const curveRows = 12

// Describe says where the run stands.
func (p *Plan) Describe(summary train.Summary) string {
	job := &p.Job
	var text strings.Builder
	fmt.Fprintf(&text, "Trained for %d steps in all. The best model, from step %d, is %s\n",
		summary.Steps, summary.BestSteps, summary.BestPath)
	type point struct {
		steps int64
		score metrics.Score
	}
	var curve []point
	var parent point
	var stretch *metrics.Stretch
	_ = metrics.ScanFile(filepath.Join(job.Dir, metrics.FileName), func(r metrics.Record) { // the report names any damage
		if score := r.Scores[job.Settings.Exploit]; score.Games > 0 {
			curve = append(curve, point{r.Steps, score})
		}
		if score := r.Scores[metrics.Parent]; score.Games > 0 {
			parent = point{r.Steps, score}
		}
		stretch = cmp.Or(r.Stretch, stretch)
	})
	if len(curve) > 0 {
		fmt.Fprintf(&text, "The exploiter's score against %s:\n", job.Settings.Exploit)
		rows := min(len(curve), curveRows)
		for row := range rows {
			r := curve[row*(len(curve)-1)/max(rows-1, 1)]
			fmt.Fprintf(&text, "%12d steps  %s\n", r.steps, describeScore(r.score))
		}
	}
	if summary.Accuracy.Games > 0 {
		fmt.Fprintf(&text, "Its accuracy on the games held out is %s.\n", describeScore(summary.Accuracy))
	}
	if parent.score.Games > 0 {
		fmt.Fprintf(&text, "At step %d the score against the parent is %s.\n", parent.steps, describeScore(parent.score))
	}
	if stretch != nil {
		fmt.Fprintf(&text, "%v\n", stretch)
	}
	return text.String()
}

func describeScore(s metrics.Score) string {
	low, high := s.Interval()
	distinct := ""
	if s.Distinct > 0 {
		distinct = fmt.Sprintf(", %d distinct", s.Distinct)
	}
	return fmt.Sprintf("%.3f (95%% interval %.3f to %.3f, %d games%s)", s.Score, low, high, s.Games, distinct)
}
