package train

import (
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
)

// twoSaves is a run whose newest state and the one before it have both trained.
func twoSaves(t testing.TB) Job {
	job := tinyJob(t, shadows.Spec(), 600)
	finish(t, job)
	job.Settings.Steps = 1800
	finish(t, job)
	job.Settings.Steps = 2500
	return job
}

func write(t testing.TB, path string, data []byte) { succeed(t, os.WriteFile(path, data, 0o666)) }

func TestADamagedNewestStateFallsBackAndSaysSo(t *testing.T) {
	whole := tinyJob(t, shadows.Spec(), 2500)
	finish(t, whole)
	for name, damage := range map[string]func([]byte) []byte{
		"empty":     func([]byte) []byte { return nil },
		"cut":       func(b []byte) []byte { return b[:len(b)/2] },
		"one bit":   func(b []byte) []byte { b[len(b)/2] ^= 1; return b },
		"zeros":     func(b []byte) []byte { clear(b); return b },
		"oversized": func(b []byte) []byte { b[11] = 0xff; return b },
	} {
		t.Run(name, func(t *testing.T) {
			job := twoSaves(t)
			damaged := damage(must(os.ReadFile(job.file("state.msgpack"))))
			write(t, job.file("state.msgpack"), damaged)
			if _, found, err := RecordedSettings(job.Dir); !found || err != nil {
				t.Fatalf("found is %v, with error %v", found, err)
			}
			mention(t, finish(t, job), job.file("state.msgpack"), "falling back", "continuing")
			sameRun(t, job, whole)
			if kept, ok := contents(job.Dir)["state.damaged"]; !ok || kept != string(damaged) {
				t.Error("the damaged file was not kept")
			}
		})
	}
}

func TestWhatAKillLeavesIsTidiedUp(t *testing.T) {
	whole, job := tinyJob(t, shadows.Spec(), 2500), twoSaves(t)
	finish(t, whole)
	succeed(t, os.Rename(job.file("state.msgpack"), job.file("state-previous.msgpack")))
	write(t, job.file(".partial-x.tmp"), []byte("half a state"))
	unsaved := append(must(metrics.Record{Steps: 2400}.Line()), `{"version":1,"ste`...)
	write(t, job.file(metrics.FileName), append(must(os.ReadFile(job.file(metrics.FileName))), unsaved...))
	finish(t, job)
	sameRun(t, job, whole)
	if _, err := os.Stat(job.file(".partial-x.tmp")); err == nil {
		t.Error("the temporary file is still there")
	}
}

func TestADamagedBestModelOrMetricsDoNotStopTheRun(t *testing.T) {
	job := twoSaves(t)
	write(t, job.file("best.msgpack"), []byte("BSCK"))
	succeed(t, os.Truncate(job.file(metrics.FileName), 500))
	mention(t, finish(t, job), "best.msgpack", "writing it again", "metrics.jsonl has been cut")
	must(models.Load(job.file("best.msgpack")))
	if records := job.records(); records[len(records)-1].Steps != job.savedState().Steps {
		t.Error("the metrics did not go on")
	}
}

func TestAFolderThatCannotBeContinuedIsLeftAlone(t *testing.T) {
	job := twoSaves(t)
	newer := stateFormat
	newer.Version++
	succeed(t, newer.WriteFile(job.file("state.msgpack"), job.savedState()))
	refuse(t, job, "state.msgpack", "newer Broadside")

	write(t, job.file("state.msgpack"), nil)
	write(t, job.file("state-previous.msgpack"), []byte("notes"))
	refuse(t, job, "state.msgpack", "state-previous.msgpack", "-init")

	succeed(t, os.Remove(job.file("state.msgpack")))
	succeed(t, os.Remove(job.file("state-previous.msgpack")))
	refuse(t, job, "has models but no state.msgpack")

	job.Dir = t.TempDir()
	write(t, job.file(metrics.FileName), []byte("another program's\n"))
	refuse(t, job, "has a metrics.jsonl but no state.msgpack")

	job.Dir = job.file(metrics.FileName)
	refuse(t, job, "cannot make the run folder")
}

func TestASecondTrainerIsRefused(t *testing.T) {
	first := tinyJob(t, shadows.Spec(), 300)
	second, tries := first, 0
	first.Saved = func() {
		tries++
		refuse(t, second, second.Dir, "in use by another trainer")
	}
	finish(t, first)
	if tries == 0 {
		t.Error("Saved was not called")
	}
	finish(t, second)
}

func TestConflictsAreNamed(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 1)
	finish(t, job)
	term := job.Spec.Terms[0].Name
	for text, words := range map[string][]string{
		"seed = 77":                   {"seed is", "not 77"},
		"league = 1":                  {"league is 3 there, not 1"},
		"hidden1 = 64\nbatch = 64":    {"hidden1 is 32 there, not 64", "batch is 128 there, not 64"},
		"opponents = []":              {"opponents is [rule policy] there"},
		"reward." + term + " = 0.125": {"reward", term, "0.125"},
	} {
		changed := job
		succeed(t, changed.Settings.ReadTOML(strings.NewReader(text)))
		refuse(t, changed, words...)
	}
	other := tinyJob(t, shadows.Spec(), 1)
	other.Dir = job.Dir
	refuse(t, other, "game is caribbean there, not shadows")
	job.Settings.Features = "caribbean/2"
	refuse(t, job, "features is caribbean/1 there, not caribbean/2")
	job.Spec.FeatureSets, job.Settings.Features = job.Spec.FeatureSets[:1], ""
	refuse(t, job, "cannot continue", `no feature set "caribbean/1"`)
}

func TestSettingsThatNameNoFeatureSetMeanTheRunsOwn(t *testing.T) {
	for _, recorded := range []string{"", `features = ""`} {
		job := tinyJob(t, caribbean.Spec(), 1)
		finish(t, job)
		st := job.savedState()
		st.Settings = strings.Replace(st.Settings, `features = "caribbean/1"`, recorded, 1)
		succeed(t, stateFormat.WriteFile(job.file("state.msgpack"), st))
		if s, _, err := RecordedSettings(job.Dir); err != nil || s.Features != "caribbean/1" ||
			strings.Contains(st.Settings, "caribbean/1") {
			t.Errorf("the run's set is %q (error %v)", s.Features, err)
		}
		job.Settings.Features, job.Settings.Steps = "", 600
		mention(t, finish(t, job), "continuing")
		if st := job.savedState(); st.FeatureSet != "caribbean/1" || st.Steps < 600 {
			t.Errorf("the run is at step %d of %s", st.Steps, st.FeatureSet)
		}
	}
}

func TestASettingThatARunLacksIsNoObstacle(t *testing.T) {
	job := twoSaves(t)
	st := job.savedState()
	st.Settings = strings.Replace(st.Settings, "decay_steps = 1000000\n", "", 1)
	succeed(t, stateFormat.WriteFile(job.file("state.msgpack"), st))
	recorded, _, err := RecordedSettings(job.Dir)
	succeed(t, err)
	if strings.Contains(st.Settings, "decay_steps") ||
		recorded.DecaySteps != DefaultSettings(job.Spec).DecaySteps {
		t.Errorf("decay_steps is %d, not its default", recorded.DecaySteps)
	}
	job.Settings.DecaySteps = 4321
	finish(t, job)
	job.Settings.DecaySteps++
	refuse(t, job, "decay_steps is 4321 there")
}

// poisoned is a game whose reward turns to NaN on demand.
type poisoned struct {
	env.Game
	on *bool
}

func (g poisoned) Measure(player int, terms []float32) {
	g.Game.Measure(player, terms)
	if *g.on {
		terms[0] = float32(math.NaN())
	}
}

func TestANaNStopsTheRunAndLeavesItsFiles(t *testing.T) {
	whole := tinyJob(t, shadows.Spec(), 2500)
	finish(t, whole)
	// With frequent saves the NaN is first met in experience that waits to be saved, and otherwise in the loss.
	for _, every := range []time.Duration{1, time.Hour} {
		job, on := twoSaves(t), true
		job.Spec.NewGame = func() env.Game { return poisoned{shadows.Spec().NewGame(), &on} }
		job.Settings.SaveEvery = every
		before := contents(job.Dir)
		_, err := Run(t.Context(), job)
		mention(t, fmt.Sprint(err), "finite", "untouched")
		after := contents(job.Dir)
		maps.DeleteFunc(after, func(name, _ string) bool { return !strings.HasSuffix(name, ".msgpack") })
		for name := range after {
			if before[name] != after[name] {
				t.Errorf("saving every %v: %s changed", every, name)
			}
		}
		on = false
		finish(t, job)
		sameRun(t, job, whole)
	}
}

func TestDivergingWeightsNeverReachAFile(t *testing.T) {
	for _, rate := range []float64{100, 1e6, 1e38} {
		job := tinyJob(t, shadows.Spec(), 1e5)
		job.Settings.LearningRate, job.Settings.SaveEvery = rate, 1
		_, err := Run(t.Context(), job)
		mention(t, fmt.Sprint(err), "diverged", "learning_rate")
		for _, path := range append(job.checkpoints(), job.file("best.msgpack")) {
			must(models.Load(path))
		}
		succeed(t, job.savedState().fits(&job))
	}
}

func TestTheFolderStaysBounded(t *testing.T) {
	job, saves := tinyJob(t, shadows.Spec(), 8000), 0
	job.Settings.SaveEvery, job.Settings.EvalEvery, job.Saved = 1, 1e9, func() { saves++ }
	finish(t, job)
	all := job.checkpoints()
	if len(all) > 24 || saves <= 24 || must(models.Load(all[len(all)-1])).Steps != job.savedState().Steps {
		t.Errorf("%d saves left %q", saves, all)
	}
}

// FuzzState gives each body a good checksum. Whatever is then accepted must train without a panic.
func FuzzState(f *testing.F) {
	job := tinyJob(f, shadows.Spec(), 600)
	finish(f, job)
	seed := job.savedState()
	weights := seed.Average
	// Weights would soak up nearly every mutation, so they are left out and put back.
	seed.Learner.Weights, seed.Learner.Mean, seed.Learner.Square, seed.Average, seed.Champion.Weights = nil, nil, nil, nil, nil
	seed.Landmarks = nil
	f.Add(must(stateFormat.Marshal(seed))[frame.HeaderSize:])
	f.Add([]byte("\x81\xa7pending\xdd\xff\xff\xff\xff"))
	f.Add([]byte("\x81\xa1x" + strings.Repeat("\x91", 1000)))
	f.Fuzz(func(t *testing.T, body []byte) {
		st := new(state)
		data, err := stateFormat.Marshal(msgpack.RawMessage(body))
		if err != nil || stateFormat.Unmarshal(data, st) != nil {
			return
		}
		if st.Average == nil {
			st.Learner.Weights, st.Learner.Mean, st.Learner.Square, st.Average, st.Champion.Weights = weights,
				make([]float32, len(weights)), make([]float32, len(weights)), weights, weights
		}
		if st.fits(&job) != nil {
			return
		}
		job := job
		job.Dir, job.Settings.Steps = t.TempDir(), st.Steps+1
		succeed(t, stateFormat.WriteFile(job.file("state.msgpack"), st))
		if _, err := Run(context.Background(), job); err == nil {
			succeed(t, job.savedState().fits(&job))
		}
	})
}

func TestARunWhoseSettingsCouldNotBeReadBackDoesNotStart(t *testing.T) {
	job := tinyJob(t, caribbean.Spec(), 1)
	job.Settings.Opponents = slices.Repeat([]string{"rule"}, 3000)
	refuse(t, job, "over 16384 bytes")
}
