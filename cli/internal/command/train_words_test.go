package command

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/broadside/broadside/train"
)

const briefTraining = " -time 1ns -workers 1 -opponents= -yardstick="

func TestASizeDoesNotChangeTheFeatureSet(t *testing.T) {
	t.Chdir(t.TempDir())
	_, stderr := trains(t, "-out run -hidden1 96"+briefTraining)
	if got := runSettings(t, "run").Features; got != "caribbean/2" {
		t.Errorf("the features are %s, and it says: %s", got, stderr)
	}
}

func TestAFileMeansWhatItsFlagsDo(t *testing.T) {
	t.Chdir(t.TempDir())
	saveSettings(t, "game = 'UTTT'\nleague = 1")
	trains(t, "-out flags -game uttt -league 1"+briefTraining)
	trains(t, "-out file -config my.toml"+briefTraining)
	if flags, file := runSettings(t, "flags"), runSettings(t, "file"); !reflect.DeepEqual(flags, file) {
		t.Errorf("the flags give %+v, and the file %+v", flags, file)
	}
}

func TestTrainsHelpHasTheGamesDefaults(t *testing.T) {
	for line, want := range map[string]string{
		"train -h": "48", "train -game uttt -h": "24", "train -h -game uttt": "24", "help train -game uttt": "24",
	} {
		_, help, _ := typed(t, line, "")
		if !regexp.MustCompile(`-hidden2 .*\n.*\(default ` + want + `\)`).MatchString(help) {
			t.Errorf("%s does not give hidden2 the default %s", line, want)
		}
	}
}

func TestTrainsHelpStartsWithWhatABeginnerNeeds(t *testing.T) {
	_, help, _ := typed(t, "train -h", "")
	first, _, _ := strings.Cut(help[strings.Index(help, "\n  -"):], "\n\n")
	saysAll(t, first, "-game ", "-time ", "-out ")
	if count := strings.Count(first, "\n  -"); count > 8 {
		t.Errorf("the first group has %d flags", count)
	}
	for _, field := range new(train.Settings).Fields() {
		if count := strings.Count(help, "\n  -"+flagName(field)+" "); count != 1 {
			t.Errorf("%s is listed %d times", field.Key, count)
		}
	}
}

func TestTrainPrintsNoEscapeCodeFromAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	saveSettings(t, `exploit = "rule\u000b"`+"\n"+`yardstick = "random\u0085"`)
	stdout, stderr := trains(t, "-out run -steps 1 -config my.toml"+tinyTraining)
	if strings.ContainsAny(stdout+stderr, "\v\u0085") {
		t.Errorf("it prints %q and %q", stdout, stderr)
	}
}
