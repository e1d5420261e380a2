// Package train improves a policy and value network by PPO self-play, against a
// pool of scripted agents and its own past, in a folder that it can continue from.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/rundir"
)

// DefaultTime is how long Run trains if neither a time nor a number of steps is set.
const DefaultTime = 5 * time.Minute

// Job is one stretch of training.
type Job struct {
	Spec     env.Spec
	Dir      string // the run folder; a run that is already there is continued
	Settings Settings
	// Init is the model that a new run starts from, or nil.
	Init *models.Model
	// Agent makes the agents that Settings.Opponents and Settings.Yardstick
	// name. One that needs a network should play with the model.
	Agent func(name string, model *models.Model) (func() agents.Agent, error)
	// Log is told of progress, unless nil.
	Log io.Writer
	// Saved is called after each save, unless nil.
	Saved func()
	// Remote has the training games played by Workers. If it is nil they are played here.
	Remote Remote
	// MaxLag is the most updates by which a Remote's experience may be behind when it is collected.
	MaxLag int64
}

// Summary says where a run stands.
type Summary struct {
	Steps     int64
	BestPath  string
	BestSteps int64 // when the best model was taken
}

// Run trains until a limit is reached or ctx is cancelled, and then saves.
// Cancelling is not an error.
func Run(ctx context.Context, job Job) (Summary, error) {
	start := time.Now()
	if err := job.Settings.Check(job.Spec); err != nil {
		return Summary{}, err
	}
	job.settle()
	if job.MaxLag < 0 {
		return Summary{}, errors.New("Job.MaxLag is negative")
	}
	if job.Settings.Time == 0 && job.Settings.Steps == 0 {
		job.Settings.Time = DefaultTime
	}
	if job.Agent == nil {
		job.Agent = func(string, *models.Model) (func() agents.Agent, error) { return nil, errors.New("Job.Agent is nil") }
	}
	dir, err := rundir.Open(job.Dir)
	if err != nil {
		return Summary{}, err
	}
	defer dir.Close()
	t := &trainer{Job: job, dir: dir, start: start}
	if err := t.open(); err != nil {
		return Summary{}, err
	}
	if err := t.train(ctx); err != nil {
		return Summary{}, err
	}
	return Summary{Steps: t.state.Steps, BestPath: dir.BestPath(), BestSteps: t.bestSteps}, nil
}

// RecordedSettings returns the settings of the run in a folder, and whether there is one.
func RecordedSettings(dir string) (Settings, bool, error) {
	var st state
	if found, _, err := rundir.ReadState(dir, stateFormat, &st); !found || err != nil {
		return Settings{}, false, err
	}
	settings, err := st.settings()
	return settings, true, err
}

// settle fills in what checked Settings leave open, and gives the Spec the run's feature set.
func (j *Job) settle() {
	j.Spec, _ = j.Settings.view(j.Spec) // Check has tried it
	j.Settings.Features, j.Settings.Method = j.Spec.FeatureSet, cmp.Or(j.Settings.Method, methodPPO)
}

func (j *Job) logf(format string, args ...any) {
	if j.Log != nil {
		_, _ = fmt.Fprintf(j.Log, format+"\n", args...)
	}
}
