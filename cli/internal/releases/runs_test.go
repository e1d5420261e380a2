package releases

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/BurntSushi/toml"
)

// run is a run folder, and the total of steps to which it is continued.
type run struct {
	folder string
	steps  int
}

func (r run) name() string { return r.folder }

func runsOf(r release) []run { return r.runs }

func (u user) settings(folder string) (values map[string]any) {
	must(u.T, toml.Unmarshal(read(u.T, u.dir, folder, "settings.toml"), &values))
	return values
}

// wantSettings lets the limits change, as they may at every start.
func (u user) wantSettings(was, is map[string]any) {
	u.Helper()
	for _, loss := range losses("", was, is, regexp.MustCompile(`^\.(time|steps|workers|save_every)$`)) {
		u.Errorf("the setting %s", loss)
	}
}

func records(t *testing.T, metrics []byte) (all []map[string]any) {
	for line := range bytes.Lines(metrics) {
		all = append(all, parseJSON(t, line).(map[string]any))
	}
	return all
}

func TestRunsContinue(t *testing.T) {
	forEachCase(t, runsOf, func(u user, r run) {
		settings := u.settings(r.folder)
		metrics := read(u.T, u.dir, r.folder, "metrics.jsonl")
		u.output(fmt.Sprintf("train -workers 1 -out %s -steps %d", r.folder, r.steps))
		u.wantSettings(settings, u.settings(r.folder))
		if aside, _ := filepath.Glob(filepath.Join(u.dir, r.folder, "*-original.*")); aside != nil {
			u.Errorf("the trainer did not know its own files, and made %v", aside)
		}

		more, kept := bytes.CutPrefix(read(u.T, u.dir, r.folder, "metrics.jsonl"), metrics)
		before, after := records(u.T, metrics), records(u.T, more)
		if !kept || len(after) == 0 {
			u.Fatalf("the old metrics were kept: %v; new records: %d", kept, len(after))
		}
		last, closing := before[len(before)-1], after[len(after)-1]
		for _, counter := range []string{"steps", "updates", "games"} {
			if number(u.T, after[0][counter]) < number(u.T, last[counter]) {
				u.Errorf("%s went back from %v to %v", counter, last[counter], after[0][counter])
			}
		}
		if number(u.T, closing["steps"]) < float64(r.steps) {
			u.Errorf("it stopped at step %v", closing["steps"])
		}
		for _, key := range []string{"best", "stretch", "scores"} { // each evaluation has its own
			delete(last, key)
		}
		for _, loss := range losses("", last, closing, regexp.MustCompile(``)) {
			u.Errorf("in the closing record of the metrics, %s", loss)
		}
	})
}

// A run writes a missing best model again from its state, which shows that the state's weights are read rightly.
func TestARunsStateHoldsItsBestModel(t *testing.T) {
	forEachCase(t, runsOf, func(u user, r run) {
		game := u.settings(r.folder)["game"]
		match := fmt.Sprintf("eval -json -timeout 1m -game %s -games 6 policy,model=%s", game, r.folder)
		if game != "shadows" {
			match += " random"
		}
		was := parseJSON(u.T, u.output(match))
		must(u.T, os.Remove(filepath.Join(u.dir, r.folder, "best.msgpack")))
		u.output("train -workers 1 -steps 1 -out " + r.folder)
		for _, loss := range losses("", was, parseJSON(u.T, u.output(match)), regexp.MustCompile(timings)) {
			u.Error(loss)
		}
	})
}

func TestSettingsFilesStartTheSameRun(t *testing.T) {
	forEachCase(t, runsOf, func(u user, r run) {
		u.output("train -config " + r.folder + "/settings.toml -out again -steps 300")
		u.wantSettings(u.settings(r.folder), u.settings("again"))
	})
}
