package train

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/learner"
	"github.com/broadside/broadside/train/internal/selfplay"
	"github.com/broadside/broadside/train/settings"
)

var stateFormat = frame.Format{Name: "run state", Magic: "BSRN", Version: 2, MaxSize: 192 << 20}

// state is everything that the rest of a run depends on.
type state struct {
	Settings   string `msgpack:"settings"` // as TOML
	FeatureSet string `msgpack:"feature_set"`
	// Origin identifies the model that the run started from, or is 0 if it started from scratch.
	Origin      uint32 `msgpack:"origin"`
	OriginSteps int64  `msgpack:"origin_steps"`

	// The run keeps the models that it was given, as checkpoints. Format 1 has none of these.
	Parent  frame.Raw[uint8] `msgpack:"parent"`
	Teacher frame.Raw[uint8] `msgpack:"teacher"`
	Rivals  []keptRival      `msgpack:"rivals"`

	Steps       int64   `msgpack:"steps"`
	Games       int64   `msgpack:"games"`
	Seconds     float64 `msgpack:"seconds"`
	MetricsSize int64   `msgpack:"metrics_size"` // the bytes of metrics.jsonl that belong to this state

	Learner learner.State     `msgpack:"learner"`
	Average frame.Floats      `msgpack:"average"` // of the weights; this is what checkpoints hold
	Actors  []selfplay.State  `msgpack:"actors"`
	Pending []*selfplay.Batch `msgpack:"pending"` // played, and next to be learned from

	Pool           pool                  `msgpack:"pool"`
	Champion       evaluation.Champion   `msgpack:"champion"`
	NextEvaluation int64                 `msgpack:"next_evaluation"`
	Landmarks      []evaluation.Landmark `msgpack:"landmarks"` // the last two

	// Taught identifies the saved games that an imitation has learned from, which it may never hold out.
	Taught frame.Uint64s `msgpack:"taught,omitempty"`
}

// newState also returns what the user should know of how the run starts.
func newState(job *Job) (st *state, notes []string, err error) {
	s := &job.Settings
	rng := env.Rand(s.Seed)
	start := models.New(job.Spec, job.set, s.Hidden1, s.Hidden2, rng.Uint64())
	if s.Shallow {
		start.MakeShallow()
	}
	st = &state{FeatureSet: job.set.Name, NextEvaluation: s.EvalEvery / 2}
	if job.Init != nil {
		var note string
		if start.Weights, note, err = job.startingWeights(); err != nil {
			return nil, nil, err
		} else if note != "" {
			notes = append(notes, note)
		}
		st.Origin, st.OriginSteps = evaluation.Fingerprint(job.Init), job.Init.Steps
		if st.Parent, err = job.Init.Encode(); err != nil {
			return nil, nil, err
		}
		if job.meetsItsPast() {
			st.Pool.add(0, start, s.PastPolicies)
		}
	}
	if job.Teacher != nil {
		if st.Teacher, err = job.Teacher.Encode(); err != nil {
			return nil, nil, fmt.Errorf("the teacher: %w", err)
		}
	}
	st.Learner = learner.NewState(slices.Clone(start.Weights), rng.Uint64())
	st.Average = slices.Clone(start.Weights)
	st.Champion = evaluation.Champion{Weights: slices.Clone(start.Weights)}
	st.Landmarks = []evaluation.Landmark{{Weights: start.Weights}}
	for range s.Actors {
		st.Actors = append(st.Actors, selfplay.NewState(s.ActorGames, rng.Uint64()))
	}
	return st, notes, nil
}

func (st *state) evaluationDue() bool { return st.Steps >= st.NextEvaluation && st.Steps > 0 }

// settings returns the run's own settings. One that came after the run's
// release, and so is not among them, takes its default.
func (st *state) settings() (Settings, error) {
	return st.settingsOver(DefaultSettings(env.Spec{}))
}

func (st *state) settingsOver(s Settings) (Settings, error) {
	s.Reward = nil // a table would be merged, and a term that is left out weighs 0
	// A release 1 run names none of these, and any other value would make it another run.
	s.Features, s.Method, s.Exploit, s.Imitate = "", settings.PPO, "", ""
	s.Stages, s.Exploiters = nil, nil // nor does a release 2 run name these
	if err := s.ReadTOML(strings.NewReader(st.Settings)); err != nil {
		return s, fmt.Errorf("the run's recorded settings: %w", err)
	}
	s.Features = cmp.Or(s.Features, st.FeatureSet)
	return s, nil
}

// fits says why the job cannot continue this state.
func (st *state) fits(job *Job) error {
	recorded, err := st.settingsOver(job.Settings) // what the run lacks cannot conflict
	if err != nil {
		return err
	}
	if s := &job.Settings; len(st.Parent) == 0 && job.Init != nil && s.DecaySteps-recorded.DecaySteps == job.Init.Steps &&
		job.Init.Steps > 0 {
		// The program has called Adopt, which left these alone when the run began in release 1.
		s.LearningRate, s.DecaySteps, s.Averaging = recorded.LearningRate, recorded.DecaySteps, recorded.Averaging
	}
	if recorded.Imitate != "" && job.Settings.Imitate != "" {
		recorded.Imitate = job.Settings.Imitate // the games may move
	}
	conflicts := job.Settings.Conflicts(&recorded)
	if recorded.Game != job.Settings.Game {
		conflicts = conflicts[:1] // the rest follow from it
	}
	if job.Init != nil && evaluation.Fingerprint(job.Init) != st.Origin {
		conflicts = append(conflicts, "it did not start from the model given as init")
	}
	if job.Teacher != nil {
		if kept, err := models.Decode(st.Teacher); err != nil || evaluation.Fingerprint(kept) != evaluation.Fingerprint(job.Teacher) {
			conflicts = append(conflicts, "it did not start with the model given as teacher")
		}
	}
	if len(conflicts) > 0 {
		return fmt.Errorf("%s; keep its settings, or train into another folder", strings.Join(conflicts, "; "))
	}
	return st.check(job)
}

// check guards against a file that has a good checksum and yet makes no sense.
func (st *state) check(job *Job) error {
	shape := job.Settings.Shape(job.set)
	networks := [][]float32{st.Learner.Weights, st.Learner.Mean, st.Learner.Square, st.Average, st.Champion.Weights}
	for _, l := range st.Landmarks {
		networks = append(networks, l.Weights)
	}
	for _, weights := range networks {
		if len(weights) != models.WeightCount(shape) {
			return errors.New("its weights do not match its settings")
		}
	}
	lacksGames := func(a selfplay.State) bool { return len(a.Games) != job.Settings.ActorGames }
	if min(st.Steps, st.OriginSteps, st.MetricsSize, st.Learner.Updates, st.Champion.Steps, int64(st.Pool.ExploiterCount)) < 0 ||
		len(st.Actors) != job.Settings.Actors || slices.ContainsFunc(st.Actors, lacksGames) {
		return errors.New("its counts do not match its settings")
	}
	for _, batch := range st.Pending {
		if err := batch.Check(job.set); err != nil {
			return err
		}
	}
	return nil
}
