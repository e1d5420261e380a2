package metrics

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// version1 has every field by the name that was promised.
const version1 = `{"version":1,"steps":2,"updates":3,"games":4,"seconds":5,"steps_per_second":6,"learning_rate":7,"policy_loss":8,"value_loss":9,` +
	`"entropy":10,"kl":11,"clip_fraction":12,"explained_variance":13,"game_turns":14,"stale_steps":15,"lag":16,"scores":{"rule":{"score":0.5,"games":17}},"best":true}` + "\n"

func TestVersion1KeepsItsNames(t *testing.T) {
	want := Record{
		Version: 1, Steps: 2, Updates: 3, Games: 4, Seconds: 5, StepsPerSecond: 6, LearningRate: 7, PolicyLoss: 8, ValueLoss: 9,
		Entropy: 10, KL: 11, ClipFraction: 12, ExplainedVariance: 13, GameTurns: 14, StaleSteps: 15, Lag: 16,
		Scores: map[string]Score{"rule": {Score: 0.5, Games: 17}}, Best: true,
	}
	if got, err := Read(strings.NewReader(version1)); err != nil || !reflect.DeepEqual(got, []Record{want}) {
		t.Errorf("read %+v (error %v)", got, err)
	}
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		name, text string
		records    int
		problem    string
	}{
		{"empty", "", 0, "<nil>"},
		{"a line being written", version1 + version1[:40], 1, "<nil>"},
		{"no last newline", version1 + strings.TrimSpace(version1), 2, "<nil>"},
		{"saved on Windows", "\ufeff" + strings.ReplaceAll(version1+"\n"+version1, "\n", "\r\n"), 2, "<nil>"},
		{"a later field", `{"version":1,"novel":[1]}` + "\n", 1, "<nil>"},
		{"damaged", version1 + version1[:40] + "\n" + version1, 1, "metrics.jsonl: line 2"},
		{"newer", version1 + `{"version":2}` + "\n", 1, "line 2 has version 2"},
		{"foreign", `{"loss":1}` + "\n", 0, "line 1 has version 0"},
		{"a long line", strings.Repeat("x", maxLine+1), 0, "line 1 is unreadable or over"},
		{"many lines", strings.Repeat("\n", maxRecords+1), 0, "there are over"},
		{"deep", `{"a":` + strings.Repeat("[", 100_000) + "\n", 0, "line 1"},
	} {
		path := filepath.Join(t.TempDir(), FileName)
		if err := os.WriteFile(path, []byte(c.text), 0o666); err != nil {
			t.Fatal(err)
		}
		if records, err := ReadFile(path); len(records) != c.records || !strings.Contains(fmt.Sprint(err), c.problem) {
			t.Errorf("%s: %d records and error %v, want %d and %s", c.name, len(records), err, c.records, c.problem)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(version1 + version1[:30]))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, _ := Read(bytes.NewReader(data))
		for _, record := range records {
			line, err := record.Line()
			if err != nil {
				t.Fatal(err)
			}
			if again, err := Read(bytes.NewReader(line)); err != nil || len(again) != 1 ||
				again[0].Steps != record.Steps || len(again[0].Scores) != len(record.Scores) {
				t.Errorf("%s reads back as %v (error %v)", line, again, err)
			}
		}
	})
}
