package report

import (
	"slices"

	"github.com/broadside/broadside/cli/internal/pages/page"
	"github.com/broadside/broadside/train/metrics"
)

// counters charts each of the game's counters in the evaluations against one opponent. That is
// the first of those preferred that the last evaluation met, or else the first that it lists.
func counters(records []metrics.Record, preferred ...string) (charts []page.Chart) {
	var latest []metrics.Counter
	for _, record := range records {
		if len(record.Counters) > 0 {
			latest = record.Counters
		}
	}
	if latest == nil {
		return nil
	}
	preferred = append(preferred, latest[0].Against)
	against := preferred[slices.IndexFunc(preferred, func(name string) bool {
		return slices.ContainsFunc(latest, func(c metrics.Counter) bool { return c.Against == name })
	})]
	for _, last := range latest {
		if last.Against == against {
			charts = append(charts, counterChart(records, last))
		}
	}
	return charts
}

func counterChart(records []metrics.Record, last metrics.Counter) page.Chart {
	own, other := page.Series{Name: "policy"}, page.Series{Name: last.Against}
	for _, record := range records {
		for _, c := range record.Counters {
			if c.Name == last.Name && c.Against == last.Against {
				own.Points = append(own.Points, page.Point{X: float64(record.Steps), Y: c.Policy})
				other.Points = append(other.Points, page.Point{X: float64(record.Steps), Y: c.Opponent})
			}
		}
	}
	chart := page.Chart{
		Title: last.Name, Note: "The mean in one game.", Series: []page.Series{own},
		Include: []float64{0}, Across: []float64{0, float64(records[len(records)-1].Steps)},
	}
	if last.Against != metrics.Solo {
		chart.Series = append(chart.Series, other)
	}
	return chart
}
