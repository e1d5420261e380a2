package command

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/broadside/broadside/cli/internal/training"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

// trainFlags are train's flags, but for those of a cluster.
type trainFlags struct {
	out, initial, teacher, config string
	settings                      *settingFlags
}

func runTrain(c *call) error {
	c.gameFlag()
	c.leagueFlag()
	var f trainFlags
	c.flags.StringVar(&f.out, "out", "", "the run `folder` (default runs/GAME); a run that is there is continued")
	c.flags.StringVar(&f.initial, "init", "", "start a new run from this `model`: a checkpoint, or builtin")
	c.flags.StringVar(&f.teacher, "teacher", "", "learn to play as this `model` does, whatever its size and feature set")
	c.flags.StringVar(&f.config, "config", "", "a TOML `file` of settings; flags override it")
	shareTraining := c.natsTrainingFlags()
	defaults, err := defaultSettings(c.table[0], env.DefaultLeague)
	if err != nil {
		return err
	}
	f.settings = defineSettingFlags(c.flags, defaults)
	if _, err := c.parse(0, 0); err != nil {
		return err
	}
	job, err := c.trainingJob(&f)
	if err != nil {
		return err
	}
	leave, err := shareTraining(&job)
	if err != nil {
		return err
	}
	defer leave()
	return c.train(&job)
}

func (c *call) train(job *train.Job) error {
	plan := training.Plan{Table: c.table, Game: c.game, Job: *job, Log: c.stderr}
	summary, err := plan.Run(c.context())
	if err != nil {
		return err
	}
	c.printf("%sEvaluate it, then export it:\n", plan.Describe(summary))
	for _, command := range []string{"eval", "export"} {
		c.printf("  %s\n", c.nextCommand(command, &job.Settings, summary.BestPath))
	}
	return nil
}

// trainingJob layers the settings: the defaults or the run's own, then the file, then the flags.
func (c *call) trainingJob(f *trainFlags) (job train.Job, err error) {
	var asked train.Settings
	text, err := readConfig(f.config, &asked)
	if err != nil {
		return job, err
	}
	if !c.given("game") && asked.Game != "" {
		if c.game, err = c.table.Lookup(asked.Game); err != nil {
			return job, fmt.Errorf("%s: %w", f.config, err)
		}
	}
	job.Dir = cmp.Or(f.out, c.game.RunFolder())
	recorded, continuing, err := train.RecordedSettings(job.Dir)
	if err != nil {
		return job, err
	}
	if continuing && !c.given("game") && asked.Game == "" {
		if c.game, err = c.table.Lookup(recorded.Game); err != nil {
			return job, err
		}
	}
	if job.Init, err = c.optionalModel(f.initial); err != nil {
		return job, err
	}
	if job.Teacher, err = c.optionalModel(f.teacher); err != nil {
		return job, err
	}
	job.Spec = c.game.Spec
	if continuing && recorded.Game == c.game.Spec.Name {
		job.Settings, job.Settings.Limits = recorded, train.DefaultLimits()
	} else {
		f.settings.apply(&asked)
		if job.Settings, err = c.newRunSettings(&job, &asked); err != nil {
			return job, err
		}
	}
	if err := job.Settings.ReadTOML(strings.NewReader(text)); err != nil {
		return job, err
	}
	job.Settings.Game = c.game.Spec.Name
	if c.given("league") {
		job.Settings.League = c.league
	}
	f.settings.apply(&job.Settings)
	respell(&job)
	if err := job.Check(); err != nil {
		return job, usagef("%v", err)
	}
	if job.Settings.Imitate != "" && c.given("nats") {
		return job, usagef("-imitate plays no training games, so it has no work for -nats")
	}
	return job, nil
}

// respell gives each setting that can be typed in several ways its one spelling.
func respell(job *train.Job) {
	var sets []string
	for _, set := range job.Spec.Sets() {
		sets = append(sets, set.Name)
	}
	s := &job.Settings
	s.Features, s.Method = setting.Spelled(s.Features, sets), strings.ToLower(s.Method)
	if s.Imitate != "" {
		s.Imitate = filepath.Clean(setting.Path(s.Imitate))
	}
}

func (c *call) optionalModel(ref string) (*models.Model, error) {
	if ref == "" {
		return nil, nil
	}
	return c.game.LoadModel(ref, c.stderr)
}
