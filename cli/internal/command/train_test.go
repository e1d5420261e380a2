package command

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
	"github.com/broadside/broadside/train/metrics"
)

const tinyTraining = " -workers 1 -hidden1 32 -hidden2 8 -batch 128 -actors 2 -actor-games 4 -actor-steps 128 -eval-every 1000 -eval-games 2"

func trains(t *testing.T, flags string) (stdout, stderr string) {
	t.Helper()
	status, stdout, stderr := typed(t, "train "+flags, "")
	if status != exitSuccess {
		t.Fatalf("train %s: status %d: %s", flags, status, stderr)
	}
	return stdout, stderr
}

func runSettings(t *testing.T, dir string) train.Settings {
	t.Helper()
	settings, found, err := train.RecordedSettings(dir)
	if !found || err != nil {
		t.Fatalf("no run in %s (error %v)", dir, err)
	}
	return settings
}

func saveSettings(t *testing.T, text string) {
	t.Helper()
	if err := os.WriteFile("my.toml", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTrainEndsWithCommandsThatWork(t *testing.T) {
	t.Chdir(t.TempDir())
	stdout, _ := trains(t, "-game shadows -steps 300"+tinyTraining)
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	const model = " -game shadows runs/shadows/best.msgpack"
	if n := len(lines); !strings.HasSuffix(lines[n-2], "eval"+model) || !strings.HasSuffix(lines[n-1], "export"+model) {
		t.Fatalf("it ends with %q", lines)
	}
	for _, line := range []string{"eval" + model + " -games 1", "export" + model} {
		if status, _, stderr := typed(t, line, ""); status != exitSuccess {
			t.Errorf("%s: %s", line, stderr)
		}
	}
	settings := runSettings(t, "runs/shadows")
	if got := (&call{table: gamestest.Table}).nextCommand("eval",
		&settings, "-it's; mine"); !strings.HasSuffix(got, ` './-it'\''s; mine'`) {
		t.Errorf("an odd path gives %s", got)
	}
}

func TestTrainPutsFlagsOverTheFileOverTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	saveSettings(t, "game = 'shadows'\nseed = 5\nclip = 0.125\ntime = '1ns'\nreward = {bits = 3, win = 4}")
	trains(t, "-out run -config my.toml -seed 6 -reward win=7 -steps 300"+tinyTraining)
	first := runSettings(t, "run")
	if s := first; s.Game != "shadows" || s.Seed != 6 || s.Clip != 0.125 || s.Time != 0 || s.Reward["bits"] != 3 ||
		s.Reward["win"] != 7 || s.Reward["jumps"] == 0 {
		t.Errorf("recorded %+v", s)
	}
	if _, stderr := trains(t, "-out run -steps 600 -save-every 1h"); !strings.Contains(stderr, "continuing") {
		t.Errorf("the second start says: %s", stderr)
	}
	trains(t, "-out copy -config run/settings.toml")
	for _, dir := range []string{"run", "copy"} {
		s := runSettings(t, dir)
		s.Limits = first.Limits
		if !reflect.DeepEqual(s, first) {
			t.Errorf("%s has %+v", dir, s)
		}
	}
	wantRefusal(t, "train -out run -config my.toml", exitFailure, "seed is 6 there, not 5")
	wantRefusal(t, "train -out run -game caribbean", exitFailure, "game is shadows there")

	trains(t, "-game shadows -out next -init run -steps 1 -eval-games 2 -actors 1")
	if s := runSettings(t, "next"); s.Hidden2 != 8 || s.Reward["win"] != 7 {
		t.Errorf("-init did not bring the model's shape and reward: %+v", s)
	}
}

func TestTrainFlagsReplaceTheOpponents(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string]string{
		"-opponents=": "[]", "-opponents rule -opponents random,seed=2": "[rule random,seed=2]",
	} {
		dir := fmt.Sprint(len(flags))
		trains(t, flags+" -yardstick= -time 1ns -out "+dir+tinyTraining)
		if got := fmt.Sprint(runSettings(t, dir).Opponents); got != want {
			t.Errorf("%s gives %s", flags, got)
		}
	}
}

func TestTrainRefusesBadInputInOneLine(t *testing.T) {
	t.Chdir(t.TempDir())
	saveSettings(t, "sede = 1")
	wantRefusal(t, "train -config my.toml", exitUsage, `my.toml: unknown setting "sede"`)
	wantRefusal(t, "train -config none.toml", exitFailure, "none.toml")
	wantRefusal(t, "train -init my.toml", exitFailure, "my.toml")
	wantRefusal(t, "train -out my.toml/run", exitFailure, "my.toml")
	wantRefusal(t, "train -steps -1", exitUsage, "steps is -1")
	wantRefusal(t, "train -reward win", exitUsage, "NAME=WEIGHT")
	wantRefusal(t, "train -opponents nobody", exitUsage, "nobody")
}

func TestTrainKeepsItsViewsCurrentOrWarnsOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("run/report.html", 0o777); err != nil {
		t.Fatal(err)
	}
	const flags = "-game shadows -out run -save-every 1ns" + tinyTraining
	if _, stderr := trains(t, flags+" -steps 1500"); strings.Count(stderr, "warning") != 1 ||
		strings.Contains(stderr, "report is") {
		t.Errorf("with an unwritable report it says: %s", stderr)
	}
	if err := os.Remove("run/report.html"); err != nil {
		t.Fatal(err)
	}
	trains(t, flags+" -steps 3000")
	if _, err := os.Stat("run/report.html"); err != nil {
		t.Error(err)
	}
	records, _ := metrics.ReadFile("run/" + metrics.FileName)
	files, _ := filepath.Glob("run/events.out.tfevents.*")
	if len(files) != 1 {
		t.Fatalf("the event files are %q", files)
	}
	if events, _ := os.ReadFile(files[0]); strings.Count(string(events), "policy_loss") != len(records) || len(records) < 10 {
		t.Errorf("%d events for %d records", strings.Count(string(events), "policy_loss"), len(records))
	}
}

// ctrlC interrupts this process at the first line of progress.
type ctrlC struct{ pressed bool }

func (c *ctrlC) Write(line []byte) (int, error) {
	if c.pressed || !strings.Contains(string(line), "entropy") {
		return len(line), nil
	}
	c.pressed = true
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return 0, err
	}
	return len(line), self.Signal(os.Interrupt)
}

func TestTrainSavesOnCtrlC(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot interrupt itself")
	}
	t.Chdir(t.TempDir())
	var stdout strings.Builder
	status := run(t.Context(), catalog.Builtin(),
		strings.Fields("train -game shadows -out run -time 1h -save-every 1h"+tinyTraining), nil, &stdout, new(ctrlC))
	checkpoints, _ := filepath.Glob("run/checkpoint-*")
	if status != exitSuccess || len(checkpoints) != 1 || !strings.Contains(stdout.String(), "export") {
		t.Fatalf("status %d, checkpoints %q, output %s", status, checkpoints, &stdout)
	}
	model, err := models.Load(checkpoints[0])
	if err != nil || model.Steps == 0 {
		t.Fatalf("the checkpoint is untrained (error %v)", err)
	}
	if _, stderr := trains(t, "-out run -steps 1"); !strings.Contains(stderr, fmt.Sprintf("from step %d\n", model.Steps)) {
		t.Errorf("after a stop at step %d it says: %s", model.Steps, stderr)
	}
}
