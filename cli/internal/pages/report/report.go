// Package report writes a training run's report.html.
package report

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/pages/page"
	"github.com/broadside/broadside/cli/internal/pages/viewer"
	"github.com/broadside/broadside/train/metrics"
)

// FileName is the name of the report in a run folder.
const FileName = "report.html"

const (
	settingsFile = "settings.toml"
	bestFile     = "best.msgpack"
	titleEnd     = " · Broadside training"
)

var (
	//go:embed report.html
	markup string
	//go:embed report.css
	style string

	body       = page.Template(markup)
	reportFile = page.Kind("a run's report", titleEnd)
)

// contents is what the template shows.
type contents struct {
	Game     string
	Exploit  string // the agent that the run is a best response to, if any
	Notices  []string
	Figures  []figure
	Verdict  verdict
	Strength []page.Chart
	Counters []page.Chart
	Curves   []page.Chart
	Settings string
	Sample   *sample
}

type figure struct{ Name, Value string }

// Write builds the report from the run folder's files. A part whose file is
// missing is left out, and a damaged file is named in the page: the error is
// only for a report that could not be written, as when a user's file has its name.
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
	var run struct {
		Exploit, Yardstick string
		Opponents          []string
	}
	if toml.Unmarshal(settings, &run) == nil { // the page shows a damaged record as it is
		c.Exploit = run.Exploit
	}
	c.Sample, err = sampleGame(dir, game, c.Exploit)
	notice(err)
	c.Settings = strings.TrimSpace(string(settings))
	if len(records) > 0 {
		c.Figures, c.Curves = figures(records[len(records)-1]), curves(records)
		c.Verdict, c.Strength = judge(records, c.Exploit), strength(records)
		retitleForExploit(c.Strength, c.Exploit)
		c.Counters = counters(records, append([]string{run.Exploit, run.Yardstick}, run.Opponents...)...)
	}
	filled, err := page.Fill(body, c)
	if err != nil {
		return err
	}
	html, err := page.Document{
		Title: filepath.Base(dir) + titleEnd, Style: style, Body: filled,
		FramedScript: viewer.Script(game),
	}.Render()
	if err != nil {
		return err
	}
	return reportFile.Write(filepath.Join(dir, FileName), html)
}

func figures(last metrics.Record) []figure {
	return []figure{
		{"Steps", page.Number(float64(last.Steps))},
		{"Games", page.Number(float64(last.Games))},
		{"Updates", page.Number(float64(last.Updates))},
		{"Training time", duration(last.Seconds)},
	}
}

// duration spells a time in two units at most.
func duration(seconds float64) string {
	switch whole := int(seconds); {
	case whole < 60:
		return fmt.Sprintf("%.1f s", seconds)
	case whole < 3600:
		return fmt.Sprintf("%d min %d s", whole/60, whole%60)
	default:
		return fmt.Sprintf("%d h %d min", whole/3600, whole/60%60)
	}
}

// curves leaves out the measures that the run's method does not record.
func curves(records []metrics.Record) (charts []page.Chart) {
	type record = metrics.Record
	add := func(title, note string, value func(*record) float64, include ...float64) {
		var series page.Series
		for i := range records {
			series.Points = append(series.Points, page.Point{X: float64(records[i].Steps), Y: value(&records[i])})
		}
		if slices.ContainsFunc(series.Points, func(p page.Point) bool { return p.Y != 0 }) {
			charts = append(charts, page.Chart{Title: title, Note: note, Series: []page.Series{series}, Include: include})
		}
	}
	add("Policy loss", "PPO's clipped objective, negated, or the cross-entropy with a teacher's choices.",
		func(r *record) float64 { return r.PolicyLoss })
	add("Value loss", "The squared error of the value.", func(r *record) float64 { return r.ValueLoss }, 0)
	add("Explained variance", "1 if the value foretells the return exactly.",
		func(r *record) float64 { return max(r.ExplainedVariance, -1) }, 0, 1)
	add("Entropy", "Falls as the policy makes up its mind.", func(r *record) float64 { return r.Entropy }, 0)
	add("KL divergence", "From the policy that played or taught to the one that learns.",
		func(r *record) float64 { return r.KL }, 0)
	add("Clip fraction", "The share of decisions that PPO clipped.", func(r *record) float64 { return r.ClipFraction }, 0)
	add("Throughput", "Steps a second.", func(r *record) float64 { return r.StepsPerSecond }, 0)
	add("Game length", "The mean number of turns.", func(r *record) float64 { return r.GameTurns }, 0)
	add("Learning rate", "Adam's step size.", func(r *record) float64 { return r.LearningRate }, 0)
	add("Faults", "Games set aside because an outside bot crashed, timed out or broke the rules.",
		func(r *record) float64 { return float64(r.Faults) }, 0)
	return charts
}
