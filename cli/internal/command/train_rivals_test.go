package command

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
)

func saysAll(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is missing from: %s", word, text)
		}
	}
}

func lastScores(t *testing.T, dir string) map[string]metrics.Score {
	t.Helper()
	records, err := metrics.ReadFile(dir + "/" + metrics.FileName)
	if err != nil || len(records) == 0 {
		t.Fatalf("%s has %d records (error %v)", dir, len(records), err)
	}
	return records[len(records)-1].Scores
}

func saveModel(t *testing.T, path string, model *models.Model, err error) {
	t.Helper()
	if err == nil {
		err = model.Save(path)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTrainPlaysTheModelThatIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, flag := range []string{"-yardstick", "-opponents", "-exploit"} {
		wantRefusal(t, "train -out none "+flag+" policy,model=x.msgpack", exitFailure, "x.msgpack")
	}
	strong, err := models.Builtin("caribbean/1")
	saveModel(t, "x.msgpack", strong, err)
	_, stderr := trains(t, "-out run -steps 300 -opponents x.msgpack -yardstick policy,model=x.msgpack"+tinyTraining+
		" -eval-games 8")
	saysAll(t, stderr, "x.msgpack plays as policy,model=x.msgpack")
	if err := os.Remove("x.msgpack"); err != nil {
		t.Fatal(err)
	}
	trains(t, "-out run -steps 600 -workers 1")
	for _, name := range []string{"x.msgpack", "policy,model=x.msgpack"} {
		if score := lastScores(t, "run")[name]; score.Games != 8 || score.Score > 0.13 {
			t.Errorf("a beginner scores %+v against %s", score, name)
		}
	}
}

func TestTrainReportsTheParentAndAnExploitersCurve(t *testing.T) {
	t.Chdir(t.TempDir())
	saveModel(t, "x.msgpack", untrained(caribbean.Spec()), nil)
	stdout, _ := trains(t, "-out run -steps 2000 -init x.msgpack -exploit rule"+tinyTraining)
	saysAll(t, stdout, "score against rule:\n", "steps  0.", "8 games", "against the parent is 0.", "The last stretch")
	if scores := lastScores(t, "run"); len(scores) != 2 {
		t.Errorf("the scores are %v", scores)
	}
	wantRefusal(t, "train -exploit rule -opponents flee", exitUsage, "no opponents")
	if status, _, stderr := typed(t, "train -exploit rule -teacher x.msgpack", ""); status != exitUsage {
		t.Errorf("an exploiter with a teacher gives status %d: %s", status, stderr)
	}
}

func TestTrainWarnsAtItsStart(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, stderr := trains(t, "-out fits -steps 1 -yardstick="+tinyTraining); strings.Contains(stderr, "warning") {
		t.Errorf("with the default pool it says: %s", stderr)
	}
	_, stderr := trains(t, "-out wide -time 1ns -hidden1 512 -opponents search")
	before, _, _ := strings.Cut(stderr, "starting a run")
	saysAll(t, before, "could not be exported", "does not fit", "search thinks by the clock")
}

func TestTrainPlaysOutsidePrograms(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the bots are shell scripts")
	}
	t.Chdir(t.TempDir())
	for name, script := range map[string]string{
		"first": "while read last && read n && read move; do\n" +
			"while [ $((n -= 1)) -gt 0 ]; do read other; done; echo $move; done",
		"dead": "echo no luck >&2; exit 3",
	} {
		if err := os.WriteFile(name, []byte("#!/bin/sh\n"+script+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	const flags = "-game uttt -method ppo -steps 400" + tinyTraining
	wantRefusal(t, "train -yardstick exec:./none "+flags, exitFailure, "./none")
	wantRefusal(t, "train -exploit exec:./first "+flags, exitFailure, "-imitate")
	_, stderr := trains(t, "-out run -opponents exec:./dead -yardstick exec:./first "+flags)
	saysAll(t, stderr, "against exec:./dead is set aside", "no luck")
	trains(t, "-out run -steps 800 -workers 1")
	if scores := lastScores(t, "run"); scores["exec:./first"].Games != 2 || scores["exec:./dead"].Games != 0 {
		t.Errorf("the scores are %v", scores)
	}
}

func TestTrainKeepsAUsersReport(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("report.html", []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, first := trains(t, "-game shadows -out . -steps 300"+tinyTraining)
	_, second := trains(t, "-out . -steps 600 -workers 1")
	saysAll(t, first, "kept as report-original.html")
	if kept, _ := os.ReadFile("report-original.html"); string(kept) != "mine" || strings.Contains(second, "so it is kept") {
		t.Errorf("it kept %.20q, and then said: %s", kept, second)
	}
}
