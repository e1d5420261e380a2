package command

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/view/report"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

func runTrain(c *call) error {
	c.gameFlag()
	c.leagueFlag()
	out := c.flags.String("out", "", "the run `folder` (default runs/GAME); a run that is there is continued")
	initial := c.flags.String("init", "", "start a new run from this `model`: a checkpoint, or builtin")
	config := c.flags.String("config", "", "a TOML `file` of settings; flags override it")
	shareTraining := c.natsTrainingFlags()
	defaults, err := defaultSettings(c.table[0])
	if err != nil {
		return err
	}
	flags := defineSettingFlags(c.flags, defaults)
	if _, err := c.parse(0, 0); err != nil {
		return err
	}
	job, err := c.trainingJob(*out, *initial, *config, flags)
	if err != nil {
		return err
	}
	leave, err := shareTraining(&job)
	if err != nil {
		return err
	}
	defer leave()
	// gorgonia allocates its products afresh, and with so small a heap the collector would never rest.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	views := &runViews{call: c, dir: job.Dir}
	job.Saved = views.saved
	summary, err := train.Run(c.context(), job)
	if err != nil {
		return err
	}
	if views.refresh(); views.warning == "" {
		c.logf("the run's report is %s\n", filepath.Join(job.Dir, report.FileName))
	}
	c.printf("Trained for %d steps in all. The best model, from step %d, is %s\n", summary.Steps, summary.BestSteps, summary.BestPath)
	c.printf("Evaluate it, then export it:\n")
	for _, command := range []string{"eval", "export"} {
		c.printf("  %s\n", c.nextCommand(command, &job.Settings, summary.BestPath))
	}
	return nil
}

// defaultSettings lays what the game's catalog entry says over the trainer's own defaults.
func defaultSettings(game *games.Game) (train.Settings, error) {
	settings := train.DefaultSettings(game.Spec)
	settings.Opponents, settings.Yardstick = game.Pool, game.Yardstick
	if err := settings.ReadTOML(strings.NewReader(game.Training)); err != nil {
		return settings, fmt.Errorf("the catalog's Training for %s: %w", game.Spec.Name, err)
	}
	return settings, nil
}

// trainingJob layers the settings: the defaults or the run's own, then the file, then the flags.
func (c *call) trainingJob(out, initial, config string, flags *settingFlags) (job train.Job, err error) {
	var fromFile train.Settings
	text, err := readConfig(config, &fromFile)
	if err != nil {
		return job, err
	}
	if !c.given("game") && fromFile.Game != "" {
		if c.game, err = c.table.Lookup(fromFile.Game); err != nil {
			return job, fmt.Errorf("%s: %w", config, err)
		}
	}
	job.Dir = cmp.Or(out, c.game.RunFolder())
	recorded, continuing, err := train.RecordedSettings(job.Dir)
	if err != nil {
		return job, err
	}
	if continuing && !c.given("game") && fromFile.Game == "" {
		if c.game, err = c.table.Lookup(recorded.Game); err != nil {
			return job, err
		}
	}
	if initial != "" {
		if job.Init, err = c.game.LoadModel(initial, c.stderr); err != nil {
			return job, err
		}
	}
	job.Spec, job.Log = c.game.Spec, c.stderr
	if job.Settings, err = defaultSettings(c.game); err != nil {
		return job, err
	}
	if continuing && recorded.Game == c.game.Spec.Name {
		job.Settings, job.Settings.Limits = recorded, train.DefaultLimits()
	} else if job.Init != nil {
		job.Settings.Adopt(job.Spec, job.Init)
	}
	if err := job.Settings.ReadTOML(strings.NewReader(text)); err != nil {
		return job, err
	}
	job.Settings.Game = c.game.Spec.Name
	if c.given("league") {
		job.Settings.League = c.league
	}
	flags.apply(&job.Settings)
	if err := job.Settings.Check(job.Spec); err != nil {
		return job, usagef("%v", err)
	}
	job.Agent = builtInAgents(c.game)
	return job, nil
}

func builtInAgents(game *games.Game) func(string, *models.Model) (func() agents.Agent, error) {
	return func(text string, model *models.Model) (func() agents.Agent, error) {
		recipe, err := game.WithModel(text, model)
		if err != nil {
			return nil, err
		}
		return recipe.New, nil
	}
}

// nextCommand is a command line that uses the model, in the way that this program was started.
func (c *call) nextCommand(command string, settings *train.Settings, model string) string {
	words := []string{"broadside", command}
	if program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"); program == "train" || strings.Contains(os.Args[0], "go-build") {
		words = []string{"go run ./cmd/broadside", command}
		if command == "export" {
			words = []string{"go run ./cmd/export"}
		}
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
