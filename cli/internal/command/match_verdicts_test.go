package command

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/greedy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// runIn runs a command line in a program that has only the given game.
func runIn(t *testing.T, game catalog.Game, line string, more ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	args := append(strings.Fields(line), more...)
	status = run(t.Context(), catalog.Catalog{game}, args, strings.NewReader(""), &out, &errs)
	return status, out.String(), errs.String()
}

// MoodyConfig describes an agent that plays one fixed, weak game in most pairs, and new, strong games in the others.
type MoodyConfig struct{}

var moodyGames atomic.Uint64

func NewMoody(controls env.Controls, _ MoodyConfig) agents.Agent {
	game := moodyGames.Add(1) - 1
	if game/2%5 < 3 {
		return random.New(controls, random.Defaults())
	}
	config := greedy.Defaults()
	config.Seed = game
	return greedy.New(config)
}

func TestRepeatedLossesCountInATestAndInARating(t *testing.T) {
	t.Chdir(t.TempDir())
	game := catalog.UTTT()
	game.Agents = append(game.Agents, catalog.Encoded("moody", "for tests", NewMoody, MoodyConfig{}))
	const players = " -openings 0 -workers 1 -timeout 1m -json moody random,seed=1"

	moodyGames.Store(0)
	_, stdout, _ := runIn(t, game, "eval -sprt -elo1 120 -games 1500"+players)
	if r := decodeEval(t, stdout); r.Score > 0.45 || r.Distinct > r.Games/2 || r.SPRT.Verdict != "H0" {
		t.Errorf("got %s", stdout)
	}

	moodyGames.Store(0)
	_, stdout, _ = runIn(t, game, "league -games 100"+players)
	var table struct {
		Players []struct{ Elo, Score float64 }
	}
	if err := json.Unmarshal([]byte(stdout), &table); err != nil || table.Players[0].Score < 0.55 {
		t.Errorf("the best rating is not the best score's: %s, %v", stdout, err)
	}
}

func TestABotThatNeverAnswersIsAFailure(t *testing.T) {
	t.Chdir(t.TempDir())
	for kind, cause := range map[string]string{"dead": "no such harbour", "usage": "invalid order"} {
		bot := "exec:" + bottest.Command(t, kind)
		for _, args := range [][]string{
			{"eval", "rule", bot},
			{"eval", bot, "rule", "-games", "1", "-json"},
			{"eval", "-sprt", "rule", bot},
			{"league", "rule", bot},
			{"tune", "-vary", "seed=0..9", "-games", "100", "random", "rule", bot},
		} {
			status, stdout, stderr := runIn(t, catalog.Caribbean(), args[0]+" -timeout 1m", args[1:]...)
			_, last, _ := strings.Cut(stderr, "never gave a valid answer")
			if status != exitFailure || !strings.Contains(last, cause) || strings.Contains(stdout, "score") {
				t.Errorf("%q: exit %d:\n%s%s", args, status, stdout, stderr)
			}
		}
	}
}

func TestALeagueKeepsNothingOfABotThatNeverAnswers(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "league -games 4 -timeout 1m"
	before, _ := succeed(t, line+" rule random")
	if status, _, _ := runIn(t, catalog.Caribbean(), line, "exec:"+bottest.Command(t, "dead")); status != exitFailure {
		t.Errorf("exit %d", status)
	}
	if after, _ := succeed(t, line); after != before {
		t.Errorf("got\n%s\nwant\n%s", after, before)
	}
}

var lateCounts = regexp.MustCompile(`"late":\d+|\nLate answers.*\n(.+\n)+`)

// withoutLate leaves out of a report what depends on the machine's load.
func withoutLate(report string) string { return lateCounts.ReplaceAllString(report, "") }

// tardy takes over a millisecond for each answer.
type tardy struct{ agents.Agent }

func NewTardy(controls env.Controls, config random.Config) agents.Agent {
	return tardy{random.New(controls, config)}
}

func (a tardy) Decide(seat env.Seat) {
	time.Sleep(2 * time.Millisecond)
	a.Agent.Decide(seat)
}

func TestLeagueAndTuneReportLateAnswers(t *testing.T) {
	t.Chdir(t.TempDir())
	game := catalog.New(toys.Darts())
	game.Spec.FirstTurnLimit, game.Spec.TurnLimit = time.Millisecond, time.Millisecond
	game.Agents = append(game.Agents, catalog.Encoded("tardy", "for tests", NewTardy, random.Defaults()))
	for line, want := range map[string]string{
		"league -games 3 tardy random":               `would forfeit on CodinGame:\n +[1-9]\d*  tardy`,
		"league -games 3 tardy random -json":         `"late":[1-9]`,
		"tune -games 12 -vary seed=0..9 tardy":       `[1-9]\d* of the tuned agent's answers were late`,
		"tune -games 12 -vary seed=0..9 tardy -json": `"closing":.*"late":[1-9]`,
	} {
		if _, stdout, stderr := runIn(t, game, line+" -timeout 1m"); !regexp.MustCompile(want).MatchString(stdout) {
			t.Errorf("%s:\n%s%s", line, stdout, stderr)
		}
	}
}

func TestLongOpeningsDoNotFailMidway(t *testing.T) {
	stdout, _ := succeed(t, "eval -game uttt -games 200 -openings 70 -timeout 1m -json random random")
	if r := decodeEval(t, stdout); r.Games != 200 || r.Openings != 70 {
		t.Errorf("got %s", stdout)
	}
}

// bottomless is Stones with a pile that never shrinks.
type bottomless struct{ toys.StonesState }

func (s *bottomless) Step([][]toys.Take, *env.Rand) { s.Mover = 1 - s.Mover }

// patient never has a decision to take, and so takes one stone.
type patient struct{}

func (patient) Next(*bottomless, *env.Plan[toys.Take]) (int, bool)          { return 0, false }
func (patient) Observe(*bottomless, *env.Plan[toys.Take], *env.Observation) {}
func (patient) Choose(*bottomless, *env.Plan[toys.Take], int)               {}

func TestAGameThatItsRulesNeverEndEndsAtMaxTurns(t *testing.T) {
	t.Chdir(t.TempDir())
	spec := toys.Stones()
	spec.MaxTurns, spec.FeatureSets = 30, []env.FeatureSet{env.Encode[bottomless, toys.Take, patient](spec.FeatureSets[1])}
	game := catalog.New(env.Define(spec, env.Hooks[bottomless, toys.Take]{}))
	for line, want := range map[string]string{
		"eval -games 2 random random":          `"draws":2,"score":0.5,.*"turns":\[28,28\]`,
		"league -games 2 random random,seed=1": `"draws":2`,
		"tune -games 8 -vary seed=0..9 random": `"finished":true.*"wins":0,"losses":0`,
	} {
		_, stdout, stderr := runIn(t, game, line+" -json -timeout 1m -workers 1")
		if !regexp.MustCompile(want).MatchString(stdout) {
			t.Errorf("%s: %s%s", line, stdout, stderr)
		}
	}
	var stdout, stderr strings.Builder
	tester := strings.NewReader("###Start 2\n" + strings.Repeat("1\n", 100))
	run(t.Context(), catalog.Catalog{game}, []string{"referee"}, tester, &stdout, &stderr)
	if said := stdout.String(); strings.Count(said, "###Input") != 30 || !strings.HasSuffix(said, "###End 01\n") {
		t.Errorf("referee: %s%s", said, &stderr)
	}
}
