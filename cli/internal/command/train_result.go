package command

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train"
	"github.com/broadside/broadside/train/metrics"
)

// curveRows is the most evaluations that an exploiter's curve shows. The report has them all.
const curveRows = 12

// printTraining says where a run stands, and what to do next.
func (c *call) printTraining(job *train.Job, summary train.Summary) {
	c.printf("Trained for %d steps in all. The best model, from step %d, is %s\n",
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
		c.printf("The exploiter's score against %s:\n", job.Settings.Exploit)
		rows := min(len(curve), curveRows)
		for row := range rows {
			r := curve[row*(len(curve)-1)/max(rows-1, 1)]
			c.printf("%12d steps  %s\n", r.steps, describeTrainingScore(r.score))
		}
	}
	if summary.Accuracy.Games > 0 {
		c.printf("Its accuracy on the games held out is %s.\n", describeTrainingScore(summary.Accuracy))
	}
	if parent.score.Games > 0 {
		c.printf("At step %d the score against the parent is %s.\n", parent.steps, describeTrainingScore(parent.score))
	}
	if stretch != nil {
		c.printf("%v\n", stretch)
	}
	c.printf("Evaluate it, then export it:\n")
	for _, command := range []string{"eval", "export"} {
		c.printf("  %s\n", c.nextCommand(command, &job.Settings, summary.BestPath))
	}
}

func describeTrainingScore(s metrics.Score) string {
	low, high := s.Interval()
	distinct := ""
	if s.Distinct > 0 {
		distinct = fmt.Sprintf(", %d distinct", s.Distinct)
	}
	return fmt.Sprintf("%.3f (95%% interval %.3f to %.3f, %d games%s)", s.Score, low, high, s.Games, distinct)
}

// nextCommand is a command line that uses the model, in the way that this program was started.
func (c *call) nextCommand(command string, settings *train.Settings, model string) string {
	words := []string{c.program(), command}
	started := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	switch goRun := strings.Contains(os.Args[0], "go-build"); {
	case c.program() != "broadside" && goRun:
		words[0] = "go run ."
	case c.program() != "broadside":
		words[0] = shellWord(filepath.ToSlash(os.Args[0]))
	case (goRun || started == "train") && command == "export":
		words = []string{"go run ./cmd/export"}
	case goRun || started == "train":
		words[0] = "go run ./cmd/broadside"
	}
	if settings.Game != c.table.Names()[0] {
		words = append(words, "-game", settings.Game)
	}
	if settings.League != env.DefaultLeague {
		words = append(words, "-league", fmt.Sprint(settings.League))
	}
	if strings.HasPrefix(model, "-") {
		model = "./" + model
	}
	return strings.Join(append(words, shellWord(filepath.ToSlash(model))), " ")
}

var plainWord = regexp.MustCompile(`^[\w./:=,+@-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
