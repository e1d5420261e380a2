package command

import (
	"context"
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/bisect"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/rule"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/match/tune"
	"github.com/broadside/broadside/env"
)

// ClumsyConfig describes an agent that plays whole games at random unless Aim is near 70.
type ClumsyConfig struct {
	Aim    int     `key:"aim" max:"100"`
	Unused float64 `key:"unused"`
}

var clumsyGames func() // told of each game

func clumsy(controls env.Controls, config ClumsyConfig, skilled agents.Agent) agents.Agent {
	if clumsyGames != nil {
		clumsyGames()
	}
	if config.Aim < 55 || config.Aim > 85 {
		return random.New(controls, random.Defaults())
	}
	return skilled
}

func NewClumsySailor(controls env.Controls, c ClumsyConfig) agents.Agent {
	return clumsy(controls, c, rule.New(rule.Defaults()))
}

func NewClumsyKnight(controls env.Controls, c ClumsyConfig) agents.Agent {
	return clumsy(controls, c, bisect.New(bisect.Defaults()))
}

// tuneClumsy runs tune in a program that has the clumsy agents.
func tuneClumsy(ctx context.Context, t *testing.T, line string) (status int, report tune.Report, stderr string) {
	t.Helper()
	sea, tower := catalog.Caribbean(), catalog.Shadows()
	sea.Agents = append(sea.Agents, catalog.Encoded("clumsy", "for tests", NewClumsySailor, ClumsyConfig{Aim: 30}))
	tower.Agents = append(tower.Agents, catalog.Encoded("clumsy", "for tests", NewClumsyKnight, ClumsyConfig{Aim: 30}))
	var out, errs strings.Builder
	status = run(ctx, catalog.Catalog{sea, tower}, strings.Fields("tune -json -timeout 1m "+line), nil, &out, &errs)
	if err := json.Unmarshal([]byte(out.String()), &report); err != nil {
		t.Fatalf("%s: exit %d, stdout %q, stderr %q", line, status, &out, &errs)
	}
	return status, report, errs.String()
}

func TestTuneFindsAndProvesAGain(t *testing.T) {
	for line, want := range map[string]struct{ games, closing int }{
		"-games 200 -vary aim=0..100 clumsy":                           {200, 40},
		"-games 300 -vary AIM=0..100 unused=0..1 clumsy random flee":   {300, 30},
		"-game shadows -games 400 -vary aim=0..100,unused=0..1 clumsy": {400, 40},
	} {
		status, r, stderr := tuneClumsy(t.Context(), t, line)
		if aim := r.Keys[0].Tuned; status != exitSuccess || aim < 55 || aim > 85 || r.Keys[0].Untuned != 30 ||
			!strings.HasPrefix(r.Agent, "clumsy,aim=") || !r.Finished || r.Games != want.games ||
			r.Closing.Games != want.closing || r.Closing.Verdict != tune.Better {
			t.Errorf("%s: exit %d, %+v with %+v\n%s", line, status, r, r.Closing, stderr)
		}
	}
}

func TestTuneClaimsNothingForAnIdleKeyWithAnyWorkers(t *testing.T) {
	const line = "-games 40 -vary unused=0..1 clumsy,aim=70 -workers "
	_, one, _ := tuneClumsy(t.Context(), t, line+"1")
	_, two, _ := tuneClumsy(t.Context(), t, line+"2")
	two.Late, two.Closing.Late = one.Late, one.Closing.Late // these depend on the machine's load
	if !reflect.DeepEqual(one, two) || one.Closing.Verdict != tune.Unproven {
		t.Errorf("got %+v and %+v, with %+v", one, two, one.Closing)
	}
}

func TestAnInterruptedTuningReportsItsBest(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	games := 0
	clumsyGames = func() {
		games++
		if games == 250 {
			interrupt()
		}
	}
	defer func() { clumsyGames = nil }()
	status, r, stderr := tuneClumsy(ctx, t, "-game shadows -games 1000 -workers 1 -vary aim=0..100 clumsy")
	if status != exitFailure || r.Finished || r.Closing != nil || r.Keys[0].Tuned <= 40 ||
		!strings.Contains(stderr, "of 1000 games: interrupted") {
		t.Errorf("exit %d, %+v\n%s", status, r, stderr)
	}
}

// jumper solves a tower by bisection if its argument is over 6, and otherwise stays where it is.
const jumper = `read w h; read n; read x y; a=0; b=$((w-1)); c=0; d=$((h-1))
while read way; do
	case $way in *U*) d=$((y-1));; *D*) c=$((y+1));; *) c=$y; d=$y;; esac
	case $way in *L*) b=$((x-1));; *R*) a=$((x+1));; *) a=$x; b=$x;; esac
	if [ "$1" -gt 6 ]; then x=$(((a+b)/2)); y=$(((c+d)/2)); fi
	echo $x $y
done
`

func TestTuneGivesAnOutsideBotItsValues(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the bot is a shell script")
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("jumper.sh", []byte(jumper), 0o666); err != nil {
		t.Fatal(err)
	}
	tuned := func(bot string) (int, string, string) {
		var out, errs strings.Builder
		args := append(strings.Fields("tune -game shadows -games 120 -timeout 1m -vary skill=0..10@4"), bot)
		return run(t.Context(), catalog.Builtin(), args, nil, &out, &errs), out.String(), errs.String()
	}
	status, stdout, stderr := tuned("exec:sh jumper.sh {skill}")
	last := stdout[strings.LastIndex(strings.TrimSpace(stdout), "\n")+1:]
	if status != exitSuccess || !strings.HasPrefix(stdout, "exec:sh jumper.sh 4, ") ||
		!strings.Contains(stdout, "The gain is real") ||
		!regexp.MustCompile(`^exec:sh jumper.sh ([789]|10)\n$`).MatchString(last) {
		t.Errorf("exit %d:\n%s\n%s", status, stdout, stderr)
	}
	if status, _, stderr := tuned("exec:false {skill}"); status != exitFailure ||
		!strings.Contains(stderr, "never gave a valid answer") {
		t.Errorf("a dead bot: exit %d:\n%s", status, stderr)
	}
}

func TestTuneOnWorkersGivesTheSameResult(t *testing.T) {
	s := newNATSSite(t)
	s.start("worker -workers 1")
	const line = "tune -game shadows -games 40 -timeout 1m -json -vary depth=1..4 -vary explore=0..1 builtin,iters=2"
	if _, here, _ := typed(t, line, ""); withoutLate(here) != withoutLate(s.finish(line)) ||
		!strings.Contains(here, `"agent":"builtin,iters=2,depth=`) {
		t.Errorf("the workers' result is not %s", here)
	}
}

func TestTunePrintsTheCommandThatExportsByTheClock(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "tune -game shadows -games 8 -timeout 1m -vary depth=1..4 search,ITERS=2,model=none"
	stdout, _ := succeed(t, line)
	want := `\n  go run \./cmd/(export -game shadows search,model=none,depth=(\d))\n\nsearch,ITERS=2,model=none,depth=(\d)\n$`
	found := regexp.MustCompile(want).FindStringSubmatch(stdout)
	if found == nil || found[2] != found[3] {
		t.Fatalf("got\n%s", stdout)
	}
	succeed(t, found[1])
}

func TestTuneRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, cause := range map[string]string{
		"search":                                      "nothing to tune",
		"-vary prior=0..1 stray=0..1":                 "nothing to tune",
		"-vary prior search":                          "want KEY=LOW..HIGH",
		"-vary prior=1..0 search":                     "LOW must be less than HIGH",
		"-vary greedy=0..1 search":                    `no numeric key "greedy": want ms, iters, `,
		"-vary stray=0..2 search":                     `stray cannot be "2": want a number from 0 to 1`,
		"-vary depth=1.5..3 search":                   "want a whole number",
		"-vary ms=1..2 -vary MS=1..3 search":          "names ms twice",
		"-vary a=0..1 exec:bot":                       "where its command says {a}",
		"-vary a=0..1 bot.go":                         "where its command says {a}",
		"-vary a=0..1 -nats x exec:{a}":               "outside program",
		"-vary seed=0..9 -games 7 rule":               "-games must be from 8",
		"-vary seed=0..9 rule nobody":                 `unknown agent "nobody"`,
		"-game shadows -vary a=0..1 bisect":           "no numeric key to vary",
		"-game shadows -vary seed=0..9 random random": "takes no opponent",
	} {
		wantRefusal(t, "tune "+line, exitUsage, cause)
	}
}
