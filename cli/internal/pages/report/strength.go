package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/broadside/broadside/cli/internal/pages/page"
	"github.com/broadside/broadside/train/metrics"
)

// ownCharts has the scores that are not drawn among those against fixed opponents.
var ownCharts = []struct {
	key, id, title, note string
	include              []float64
}{
	{metrics.Solo, "solo", "Share of games that the model solves", "", []float64{0, 1}},
	{metrics.HeldOut, "accuracy", "Accuracy on held-out games",
		"The share of the saved moves that the policy repeats, in games that it has not learned from.", []float64{0, 1}},
	{metrics.Parent, "parent", "Score against the parent",
		"The parent is the model that the run started from. Above 0.5, the run has improved on it.", []float64{0.4, 0.6}},
	{metrics.Champion, "champion", "Score against the best so far",
		"“Best so far” is the best checkpoint of this run before that evaluation, so this opponent keeps changing. " +
			"A score near 0.5 means that the policy is as strong as that checkpoint, and not that it is weak.",
		[]float64{0.4, 0.6}},
}

// strength charts the evaluations, with the one that made the best checkpoint flagged.
func strength(records []metrics.Record) (charts []page.Chart) {
	series, fewest := map[string]page.Series{}, map[string]int{}
	flag := page.Flag{Label: "best checkpoint: the start"}
	for _, record := range records {
		if record.Best {
			flag = page.Flag{X: float64(record.Steps), Label: "best checkpoint: " + page.Number(float64(record.Steps))}
		}
		for name, score := range record.Scores {
			low, high := score.Interval()
			series[name] = page.Series{
				Name:      name,
				Points:    append(series[name].Points, page.Point{X: float64(record.Steps), Y: score.Score}),
				Intervals: append(series[name].Intervals, page.Interval{Low: low, High: high}),
			}
			if least, ok := fewest[name]; !ok || score.Games < least {
				fewest[name] = score.Games
			}
		}
	}
	across := []float64{0, float64(records[len(records)-1].Steps)}
	for _, own := range ownCharts {
		if s, ok := series[own.key]; ok {
			s.Name = ""
			charts = append(charts, page.Chart{
				ID: own.id, Title: own.title, Note: own.note, Series: []page.Series{s}, Include: own.include,
			})
			delete(series, own.key)
		}
	}
	if len(series) > 0 {
		fixed := page.Chart{ID: "opponents", Title: "Score of the model, by opponent", Include: []float64{0, 1}}
		least := math.MaxInt
		for _, name := range slices.Sorted(maps.Keys(series)) {
			fixed.Series, least = append(fixed.Series, series[name]), min(least, fewest[name])
		}
		fixed.Note = fmt.Sprintf("A win counts 1 and a draw ½, against each other player. "+
			"Each point is at least %d games.", least)
		charts = slices.Insert(charts, 0, fixed)
	}
	for i := range charts {
		charts[i].Flag, charts[i].Across = flag, across
		if i == 0 {
			charts[i].Note += " Shading and bars are 95% intervals." +
				" Every chart runs over steps: the policy's decisions."
		}
	}
	return charts
}

// retitleForExploit says what an exploiter's one score means.
func retitleForExploit(charts []page.Chart, target string) {
	if target != "" && len(charts) > 0 && charts[0].ID == "opponents" {
		charts[0].Title = "The exploiter's score"
		charts[0].Note = "A lower bound on how beatable the agent is: a longer run may find more, " +
			"so compare agents at equal steps. " + charts[0].Note
	}
}
