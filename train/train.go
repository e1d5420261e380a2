// Package train improves a policy and value network, by self-play against a pool of agents and
// its own past, or from another model or saved games, in a folder that it can continue from.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/rundir"
	"github.com/broadside/broadside/train/metrics"
	"github.com/broadside/broadside/train/settings"
)

// DefaultTime is how long Run trains if neither a time nor a number of steps is set.
const DefaultTime = 5 * time.Minute

// Settings describe a run. Start from DefaultSettings.
type Settings = settings.Settings

// Limits are the settings that may change whenever a run is continued.
type Limits = settings.Limits

// DefaultSettings returns plain self-play against the run's own past, with no scripted opponents.
func DefaultSettings(spec env.Spec) Settings { return settings.Default(spec) }

// DefaultLimits uses every core, and sets neither a time nor a number of steps.
func DefaultLimits() Limits { return settings.DefaultLimits() }

// Job is one stretch of training.
type Job struct {
	Spec     env.Spec
	Dir      string // the run folder; a run that is already there is continued
	Settings Settings
	// Init is the model that a new run starts from, or nil; see Settings.Adopt. If it has another
	// feature set, the weights of the inputs and actions that the two share by name are carried over.
	Init *models.Model
	// Teacher is a model of any size or feature set that a new run learns to copy, or nil. The run keeps it.
	Teacher *models.Model
	// Resolve finds the agents that Settings.Opponents, Yardstick and Exploit name. It may be nil if they name none.
	Resolve Resolver
	// Recordings yields a function that opens each of the games that Settings.Imitate names. Those are called
	// concurrently. One that fails is skipped and its error logged, so that should name the game.
	Recordings iter.Seq[func() (Recording, error)]
	// Log is told of progress, unless nil.
	Log io.Writer
	// Saved is called after each save, unless nil.
	Saved func()
	// Remote has the training games played by Workers. If it is nil they are played here.
	Remote Remote
	// MaxLag is the most updates by which a Remote's experience may be behind when it is collected.
	MaxLag int64

	set env.FeatureSet // the one that Settings.Features names
}

// Summary says where a run stands.
type Summary struct {
	Steps     int64
	BestPath  string
	BestSteps int64 // when the best model was taken
	// Accuracy is the best model's on the games that an imitation now holds out, if there are any.
	Accuracy metrics.Score
}

// Run trains until a limit is reached or ctx is cancelled, and then saves.
// Cancelling is not an error.
func Run(ctx context.Context, job Job) (Summary, error) {
	if err := job.Check(); err != nil {
		return Summary{}, err
	}
	if job.Settings.Time == 0 && job.Settings.Steps == 0 {
		job.Settings.Time = DefaultTime
	}
	dir, err := rundir.Open(job.Dir, job.logf)
	if err != nil {
		return Summary{}, err
	}
	defer dir.Close()
	t := newTrainer(job, new(state))
	t.dir = dir
	defer t.examples.close()
	if err := t.open(ctx); err != nil {
		return Summary{}, err
	}
	if err := t.train(ctx); err != nil {
		return Summary{}, err
	}
	return t.summary()
}

func (t *trainer) summary() (Summary, error) {
	summary := Summary{Steps: t.state.Steps, BestPath: t.dir.BestPath(), BestSteps: t.bestSteps}
	if t.Settings.Imitate == "" {
		return summary, nil
	}
	best, err := t.readBest()
	if err == nil {
		summary.Accuracy, err = t.accuracy(best)
	}
	return summary, err
}

// RecordedSettings returns the settings of the run in a folder, and whether there is one.
func RecordedSettings(dir string) (Settings, bool, error) {
	var st state
	if found, _, err := rundir.ReadState(dir, stateFormat, &st); !found || err != nil {
		return Settings{}, false, err
	}
	recorded, err := st.settings()
	return recorded, true, err
}

// Check says what is wrong with the game, the settings or the way that they are combined. Run starts with it.
func (j *Job) Check() error {
	if err := j.Spec.Validate(); err != nil {
		return err
	}
	if err := j.Settings.Check(j.Spec); err != nil {
		return err
	}
	switch s := &j.Settings; {
	case j.MaxLag < 0:
		return errors.New("Job.MaxLag is negative")
	case j.Teacher != nil && (s.Imitate != "" || s.Exploit != ""):
		return errors.New("a run with a teacher can neither imitate nor exploit: do one, then the other with -init")
	case j.Teacher != nil && len(s.Exploiters) > 0:
		return errors.New("a run with a teacher only copies it, so it takes no exploiters")
	case j.Remote != nil && s.Imitate != "":
		return errors.New("a run that imitates plays no training games, so it has no work for a cluster")
	}
	return nil
}

// settle fills in what the Settings leave open. ownSet is the feature set of a run that continues, or "".
func (j *Job) settle(ownSet string) (err error) {
	s := &j.Settings
	j.set, err = j.Spec.FeatureSet(cmp.Or(s.Features, ownSet))
	s.Features, s.Method = j.set.Name, cmp.Or(s.Method, settings.PPO)
	return err
}

func (j *Job) logf(format string, args ...any) {
	if j.Log != nil {
		_, _ = fmt.Fprintln(j.Log, terminal.Printable(fmt.Sprintf(format, args...)))
	}
}
