// Package report writes a training run's report.html.
package report

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/internal/view/page"
	"github.com/broadside/broadside/internal/view/viewer"
	"github.com/broadside/broadside/train/metrics"
)

// FileName is the name of the report in a run folder.
const FileName = "report.html"

const (
	settingsFile = "settings.toml"
	bestFile     = "best.msgpack"
)

var (
	//go:embed report.html
	markup string
	//go:embed report.css
	style string

	body = page.Template(markup)
)

// contents is what the template shows.
type contents struct {
	Game     string
	Notices  []string
	Figures  []figure
	Strength page.Chart
	Curves   []page.Chart
	Settings string
	Sample   *sample
}

type figure struct{ Name, Value string }

// Write builds the report from the run folder's files. A part whose file is
// missing is left out, and a damaged file is named in the page: the error is
// only for a report that could not be written.
func Write(dir string, game *games.Game) error {
	c := contents{Game: game.Spec.Name}
	notice := func(err error) {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			c.Notices = append(c.Notices, err.Error())
		}
	}
	records, err := readHistory(filepath.Join(dir, metrics.FileName))
	notice(err)
	settings, err := os.ReadFile(filepath.Join(dir, settingsFile))
	notice(err)
	c.Sample, err = sampleGame(filepath.Join(dir, bestFile), game)
	notice(err)
	c.Settings = strings.TrimSpace(string(settings))
	if len(records) > 0 {
		c.Figures, c.Strength, c.Curves = figures(records[len(records)-1]), strength(records), curves(records)
	}
	if game.Spec.Players == 1 {
		c.Strength.Title = "Share of games that the bare policy solves"
	}
	filled, err := page.Fill(body, c)
	if err != nil {
		return err
	}
	html, err := page.Document{
		Title: filepath.Base(dir) + " · Broadside training", Style: style, Body: filled,
		FramedScript: viewer.Script(game),
	}.Render()
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, FileName), html)
}

func figures(last metrics.Record) []figure {
	return []figure{
		{"Steps", page.Number(float64(last.Steps))},
		{"Games", page.Number(float64(last.Games))},
		{"Updates", page.Number(float64(last.Updates))},
		{"Training time", (time.Duration(last.Seconds) * time.Second).String()},
	}
}

func strength(records []metrics.Record) page.Chart {
	chart := page.Chart{Title: "Score of the bare policy, by opponent", Include: []float64{0, 1}}
	points, fewest := map[string][]page.Point{}, 0
	for _, record := range records {
		for name, score := range record.Scores {
			points[name] = append(points[name], page.Point{X: float64(record.Steps), Y: score.Score})
			if fewest == 0 || score.Games < fewest {
				fewest = score.Games
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(points)) {
		chart.Series = append(chart.Series, page.Series{Name: name, Points: points[name]})
	}
	chart.Note = fmt.Sprintf("A win counts 1 and a draw ½. Each point is at least %d games. Every chart runs over steps: decisions, one for each unit each turn.", fewest)
	return chart
}

func curves(records []metrics.Record) []page.Chart {
	curve := func(title, note string, value func(*metrics.Record) float64, include ...float64) page.Chart {
		var series page.Series
		for i := range records {
			series.Points = append(series.Points, page.Point{X: float64(records[i].Steps), Y: value(&records[i])})
		}
		return page.Chart{Title: title, Note: note, Series: []page.Series{series}, Include: include}
	}
	return []page.Chart{
		curve("Policy loss", "PPO's clipped objective, negated.", func(r *metrics.Record) float64 { return r.PolicyLoss }),
		curve("Value loss", "The squared error of the value.", func(r *metrics.Record) float64 { return r.ValueLoss }, 0),
		curve("Explained variance", "1 if the value foretells the return exactly.", func(r *metrics.Record) float64 { return max(r.ExplainedVariance, -1) }, 0, 1),
		curve("Entropy", "Falls as the policy makes up its mind.", func(r *metrics.Record) float64 { return r.Entropy }, 0),
		curve("KL divergence", "From the policy that played to the one that learns.", func(r *metrics.Record) float64 { return r.KL }, 0),
		curve("Clip fraction", "The share of decisions that PPO clipped.", func(r *metrics.Record) float64 { return r.ClipFraction }, 0),
		curve("Throughput", "Steps a second.", func(r *metrics.Record) float64 { return r.StepsPerSecond }, 0),
		curve("Game length", "The mean number of turns.", func(r *metrics.Record) float64 { return r.GameTurns }, 0),
		curve("Learning rate", "Adam's step size.", func(r *metrics.Record) float64 { return r.LearningRate }, 0),
	}
}
