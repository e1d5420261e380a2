package command

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/match/tournament"
	"github.com/broadside/broadside/cli/internal/match/tune"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/train/metrics"
)

// asToys, as its first argument, makes the test binary a program that has the toy games.
const asToys = "-as-toys"

func init() {
	if len(os.Args) > 1 && os.Args[1] == asToys {
		os.Exit(Main(toyCatalog(), os.Args[2:]))
	}
}

func toyCatalog() (games catalog.Catalog) {
	for _, spec := range toys.All() {
		games = append(games, catalog.New(spec, catalog.Source{ImportPath: toys.Path, Files: toys.Files}))
	}
	return games
}

// toy runs commands on one of the toy games, in a folder of its own.
type toy struct {
	*testing.T
	spec env.Spec
}

func forEachToy(t *testing.T, test func(toy), specs ...env.Spec) {
	for _, spec := range specs {
		t.Run(spec.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			test(toy{t, spec})
		})
	}
}

func forEachCrowd(t *testing.T, test func(toy)) { forEachToy(t, test, toys.Darts(), toys.Knockout()) }

// feed runs a command that must succeed. Only line is split at spaces.
func (g toy) feed(stdin, line string, more ...string) string {
	g.Helper()
	var out, errs strings.Builder
	args := append(strings.Fields(line+" -game "+g.spec.Name), more...)
	if status := run(g.Context(), toyCatalog(), args, strings.NewReader(stdin), &out, &errs); status != exitSuccess {
		g.Fatalf("%s: exit %d: %s", line, status, &errs)
	}
	return out.String()
}

func (g toy) run(line string, more ...string) string { g.Helper(); return g.feed("", line, more...) }

func (g toy) decode(into any, line string, more ...string) {
	g.Helper()
	if err := json.Unmarshal([]byte(g.run(line+" -json -timeout 1m", more...)), into); err != nil {
		g.Fatal(err)
	}
}

// program is the command of an outside bot.
func (g toy) program(agent string) string {
	self, err := os.Executable()
	if err != nil {
		g.Fatal(err)
	}
	return fmt.Sprintf(`"%s" %s bot -game %s %s`, self, asToys, g.spec.Name, agent)
}

const skilled = "search,model=none,iters=40,depth=1"

func TestEvalSeatsThreeAndFour(t *testing.T) {
	forEachCrowd(t, func(g toy) {
		for _, opponents := range [][]string{{"random"}, {"random", "random", "random"}, {"exec:" + g.program("random")}} {
			var r series.Report
			g.decode(&r, fmt.Sprintf("eval -games %d -save games random", g.spec.Players), opponents...)
			if r.Score != 0.5 || r.MeanRank != float64(g.spec.Players+1)/2 || r.Games != g.spec.Players {
				g.Errorf("equal players against %q: %+v", opponents, r.Standing)
			}
		}
		var r series.Report
		g.decode(&r, "eval -games 24 "+skilled+" random random,seed=1")
		if r.Score < 0.7 {
			g.Errorf("a search against random moves: %+v", r.Standing)
		}
		g.run("replay -verify games")
	})
}

func TestALeagueSeatsThreeAndFour(t *testing.T) {
	forEachCrowd(t, func(g toy) {
		var table tournament.Table
		g.decode(&table, fmt.Sprintf("league -results equal -games %d random", g.spec.Players), "exec:"+g.program("random"))
		for _, row := range table.Players {
			if row.Score != 0.5 || row.Elo != table.Players[0].Elo || row.Games != g.spec.Players {
				g.Errorf("one of two equal players has %+v", row)
			}
		}
		g.decode(&table, "league -results mixed -games 24 random "+skilled+" random,seed=1")
		if best := table.Players[0]; best.Name != skilled || best.Score < 0.6 || best.MeanRank >= table.Players[1].MeanRank {
			g.Errorf("the best player is %+v", best)
		}
	})
}

func TestTuneSeatsThreeAndFour(t *testing.T) {
	forEachCrowd(t, func(g toy) {
		var r tune.Report
		g.decode(&r, "tune -games 240 -vary ms=1..9 "+skilled) // iters overrides ms, so all the players are equal
		if !r.Finished || r.Closing.Score != 0.5 || r.Closing.Gain != 0 || r.Closing.Games%g.spec.Players != 0 {
			g.Errorf("a key that changes nothing gives %+v", r.Closing)
		}
	})
}

func TestRefereeSeatsThreeAndFour(t *testing.T) {
	forEachCrowd(t, func(g toy) {
		bots := []string{"-p1", "no-such-bot"}
		for seat := 2; seat <= g.spec.Players; seat++ {
			bots = append(bots, fmt.Sprint("-p", seat), g.program(skilled))
		}
		var result struct{ Ranks, Errors []int }
		err := json.Unmarshal([]byte(g.run("referee -timeout 1m -seed 1 -format psyleague -save games", bots...)), &result)
		if err != nil || len(result.Ranks) != g.spec.Players || result.Ranks[0] != g.spec.Players-1 ||
			fmt.Sprint(result.Errors[:3]) != "[1 0 0]" {
			g.Errorf("got %+v (error %v)", result, err)
		}
		g.run("replay -verify games")

		// In the old mode the first player forfeits, and the others play on alike.
		tester := fmt.Sprintf("###Seed 1\n###Start %d\nnonsense\n", g.spec.Players) + strings.Repeat("0\n", g.spec.Players*g.spec.MaxTurns)
		said := g.feed(tester, "referee")
		_, end, _ := strings.Cut(said, "###End ")
		if strings.Count(said, "###Input 0") != 1 || !strings.HasSuffix(end, " 0\n") ||
			len(strings.Join(strings.Fields(end), "")) != g.spec.Players {
			g.Errorf("the referee said:\n%s", said)
		}
	})
}

const trainsBriefly = "train -workers 1 -hidden1 32 -hidden2 8 -actors 2 -actor-games 2 -actor-steps 128 -batch 128 " +
	"-eval-games 2 -steps 600 "

func (g toy) scores(dir string) map[string]metrics.Score { return lastScores(g.T, dir) }

func TestEveryToyTrainsAndIsReported(t *testing.T) {
	forEachToy(t, func(g toy) {
		g.run(trainsBriefly + "-out run -yardstick random -opponents random,seed=1")
		if score := g.scores("run")["random"]; score.Games != g.spec.Players {
			g.Errorf("the score is %+v", score)
		}
		if page, _ := os.ReadFile(filepath.Join("run", "report.html")); !strings.Contains(string(page), "<iframe") {
			g.Error("the report has no sample game")
		}
		g.run("eval -games 12 -timeout 1m -save games policy,model=run random")
		g.run(trainsBriefly + "-out copy -imitate games")
		g.run(trainsBriefly + "-out exploit -exploit run")
		if score := g.scores("exploit")["run"]; score.Games < 8 {
			g.Errorf("the exploiter's score is %+v", score)
		}
	}, toys.All()...)
}

func TestGamesThatGoOnAfterAForfeitAreImitated(t *testing.T) {
	forEachToy(t, func(g toy) {
		g.run("referee -timeout 1m -seed 1 -save games -p1 no-such-bot", "-p2", g.program("random"), "-p3", g.program("random"))
		g.run(trainsBriefly + "-out copy -imitate games") // it fails if its only game is skipped
	}, toys.Darts())
}

func TestEvalShowsEachSidesCounters(t *testing.T) {
	var r series.Report
	stdout, _ := succeed(t, "eval -json -timeout 1m -games 6 rule flee")
	if err := json.Unmarshal([]byte(stdout), &r); err != nil || len(r.Counters) == 0 || r.Counters[0].Name != "shots" {
		t.Fatalf("got %s (error %v)", stdout, err)
	}
	shots := r.Counters[0].Means
	text, _ := succeed(t, "eval -timeout 1m -games 6 rule flee")
	saysAll(t, text, "shots  mines laid", fmt.Sprintf("\n%7.2f  ", shots[0]), fmt.Sprintf("\n%7.2f  ", shots[1]))
	if shots[0] <= 0 || shots[0] == shots[1] {
		t.Errorf("the players fire %v shots a game", shots)
	}
}
