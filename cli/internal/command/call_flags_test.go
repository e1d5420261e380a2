package command

import (
	"flag"
	"fmt"
	"strings"
	"testing"
)

func TestFlagsAsPeopleTypeThem(t *testing.T) {
	t.Setenv("HOME", "/sweet")
	t.Setenv("USERPROFILE", "/sweet")
	for line, want := range map[string]string{
		"-games 010":             "games=10",
		"-games=5k -steps 10M":   "games=5000 steps=10000000",
		"--steps=1e7 -games -1":  "games=-1 steps=10000000",
		"-Games 1_000":           "games=1000",
		"-time 5min":             "time=5m0s",
		"-learning_rate 3e-4":    "learning-rate=0.0003",
		"-json - -out=~/run ~/x": "json=true out=/sweet/run - /sweet/x",
		"-json=No -out -- a":     "json=false out=-- a",
		"a -- -json":             "a -json",
		"-time 50":               `invalid value "50" for flag -time: it needs a unit: write 50ms, 50s or 50m`,
		"-games 1.5":             `invalid value "1.5" for flag -games: want a whole number, such as 500, 5k, 10M or 1e7`,
		"-learning-rate 0,1":     `invalid value "0,1" for flag -learning-rate: want a number without a comma, such as 0.1`,
		"-games":                 "flag needs an argument: -games",
		"-gaems 3":               "flag provided but not defined: -gaems",
		"---games 3":             "bad flag syntax: ---games",
		"a -help":                flag.ErrHelp.Error(),
	} {
		set := flag.NewFlagSet("", flag.ContinueOnError)
		set.Int("games", 0, "")
		set.Int64("steps", 0, "")
		set.Duration("time", 0, "")
		set.Float64("learning-rate", 0, "")
		set.Bool("json", false, "")
		set.String("out", "", "")
		operands, err := readFlags(set, strings.Fields(line))
		var words []string
		set.Visit(func(f *flag.Flag) { words = append(words, fmt.Sprintf("%s=%v", f.Name, f.Value)) })
		got := strings.Join(append(words, operands...), " ")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestCommandsReadWhatWasMeant(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"Eval -game Shadows -games 010 -timeout 1min -json Bisect":      `"games":10,`,
		"eval -game shadows -games 1 -timeout 1m -json builtin,iters=2": `"games":1,`,
		"export -game shadows -o - builtin":                             "func main()",
	} {
		if status, stdout, stderr := typed(t, line, ""); status != exitSuccess || !strings.Contains(stdout, want) {
			t.Errorf("%s: exit %d, stdout %.300q, stderr %q; want %q", line, status, stdout, stderr, want)
		}
	}
}

func TestAnErrorCannotCommandTheTerminal(t *testing.T) {
	wantRefusal(t, "replay \x1b]0;title\x07.json", exitFailure, "�]0;title�.json")
}
