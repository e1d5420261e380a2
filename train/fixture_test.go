package train

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/models"
)

var addFixture = flag.Bool("add-fixture", false, "write testdata/runN for the present format of the run state, if it is missing")

func fixture(version uint32) string { return filepath.Join("testdata", fmt.Sprint("run", version)) }

func TestARunOfEveryFormatContinues(t *testing.T) {
	if newest := fixture(stateFormat.Version); *addFixture && len(contents(newest)) == 0 {
		job := tinyJobIn(t, newest, shadows.Spec(), 1200)
		finish(t, job)
		succeed(t, os.Remove(job.file(".lock")))
		succeed(t, os.Remove(job.file("state-previous.msgpack")))
	}
	for version := uint32(1); version <= stateFormat.Version; version++ {
		job := Job{Spec: shadows.Spec(), Dir: t.TempDir()}
		if err := os.CopyFS(job.Dir, os.DirFS(fixture(version))); err != nil {
			t.Fatalf("%v; go test ./train -run EveryFormat -add-fixture writes the newest", err)
		}
		settings, found, err := RecordedSettings(job.Dir)
		succeed(t, err)
		if !found {
			t.Fatalf("%s holds no run", fixture(version))
		}
		checkpoint, st, records := must(models.Load(job.checkpoints()[0])), job.savedState(), job.records()
		// A field that has been renamed would come back empty.
		if !slices.Equal(checkpoint.Weights, st.Average) || checkpoint.Steps != st.Steps ||
			st.Learner.Updates != records[len(records)-1].Updates ||
			st.Games == 0 || st.Learner.Rand == 0 || st.Actors[0].Rand == 0 || st.Actors[0].Games[0].Seed == 0 ||
			len(st.Pending) == 0 || st.Champion.Score == 0 || st.NextEvaluation == 0 {
			t.Errorf("%s: the state is incomplete, or does not match the checkpoint and the metrics", fixture(version))
		}
		job.Settings = settings
		job.Settings.Steps = st.Steps + 500
		mention(t, finish(t, job), fmt.Sprintf("from step %d\n", st.Steps))
		if now := job.records(); len(now) <= len(records) || now[len(records)-1].Steps != st.Steps ||
			job.savedState().Steps < job.Settings.Steps {
			t.Errorf("%s: the run did not go on from its last record", fixture(version))
		}
	}
}
