package release1

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

// Players are named twice over: when a league is made, and when it is continued.
const (
	builtinPlayers = "rule flee hoard,seed=2 random beam,iters=2 heuristic,iters=1,rum=2.5 planner,depth=1 " +
		"policy,model=caribbean/best.msgpack caribbean/best.msgpack,iters=2,depth=2 search,model=none,iters=2,depth=2"
	outsidePlayers = "random waiter.go exec:./waiter.sh"
)

// makers are the commands with which release 1 made testdata/stored.
var makers = []struct{ makes, line string }{
	{"caribbean", "train -config settings.toml -out caribbean -steps 6000"},
	{"shadows", "train -game shadows -out shadows -hidden1 32 -hidden2 8 -actors 2 -actor-games 2 -actor-steps 128 " +
		"-batch 128 -steps 200000 -eval-every 100000 -eval-games 20 -workers 1"},
	{"games", "eval -games 2 -seed 3 -save games policy,model=caribbean rule"},
	{"towers", "eval -game shadows -games 1 -save towers policy,model=shadows"},
	{"builtin.league", "league -results builtin.league -games 2 -timeout 1m " + builtinPlayers},
	{"outside.league", "league -results outside.league -games 2 -timeout 1m " + outsidePlayers},
}

func TestTheStoredFilesAreThere(t *testing.T) {
	for _, maker := range makers {
		path := filepath.Join("testdata", "stored", maker.makes)
		if _, err := os.Stat(path); err == nil {
			continue
		} else if *record == "" {
			t.Fatal(err)
		}
		u := newUser(t)
		u.output(maker.line)
		made := filepath.Join(u.dir, maker.makes)
		for _, spare := range []string{".lock", "report.html", "state-previous.msgpack"} {
			_ = os.Remove(filepath.Join(made, spare)) // only a run has them
		}
		must(t, os.Rename(made, path))
	}
}

func TestCheckpointsPlayTheSameGames(t *testing.T) {
	u := newUser(t)
	for game, replay := range map[string]string{"caribbean": "games/game-00001.json", "shadows": "towers/game-00001.json"} {
		input := u.output("replay -stdin -player 0 " + replay)
		u.wantText(game+"-input.txt", input)
		for name, keys := range map[string]string{"-answers.txt": "", "-samples.txt": ",sample=true,seed=5"} {
			answers, _ := u.run("bot -game "+game+" policy,model="+game+"/best.msgpack"+keys, input)
			u.wantText(game+name, answers)
		}
		if source := u.output("export -o - -game " + game + " " + game); !bytes.Contains(source, []byte("func main()")) {
			t.Errorf("%s exports as %.200q", game, source)
		}
	}
}

func TestReplaysVerifyAndShow(t *testing.T) {
	u := newUser(t)
	for _, replay := range []string{"games/game-00001.json", "games/game-00002.json", "towers/game-00001.json"} {
		u.output("replay -verify " + replay)
		if page := u.output("replay -o - " + replay); !bytes.Contains(page, []byte("policy,model=")) {
			t.Errorf("the page of %s does not name its player", replay)
		}
	}
	u.wantText("asked.txt", u.output("replay -turn 5 -player 1 -ask rule games/game-00001.json"))
}

func (u user) settings(path string) (values map[string]any) {
	must(u.T, toml.Unmarshal(read(u.T, u.dir, path), &values))
	return values
}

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
	for run, steps := range map[string]string{"caribbean": "9000", "shadows": "203000"} {
		t.Run(run, func(t *testing.T) {
			u := newUser(t)
			settings, metrics := u.settings(run+"/settings.toml"), read(t, u.dir, run, "metrics.jsonl")
			u.output("train -workers 1 -out " + run + " -steps " + steps)
			u.wantSettings(settings, u.settings(run+"/settings.toml"))

			more, kept := bytes.CutPrefix(read(t, u.dir, run, "metrics.jsonl"), metrics)
			before, after := records(t, metrics), records(t, more)
			if !kept || len(after) == 0 {
				t.Fatalf("the old metrics were kept: %v; new records: %d", kept, len(after))
			}
			last, first := before[len(before)-1], after[0]
			for _, counter := range []string{"steps", "updates", "games"} {
				if number(t, first[counter]) < number(t, last[counter]) {
					t.Errorf("%s went back from %v to %v", counter, last[counter], first[counter])
				}
			}
			delete(last, "best") // only some evaluations have it
			for _, loss := range losses("", last, after[len(after)-1], regexp.MustCompile(``)) {
				t.Errorf("in the closing record of the metrics, %s", loss)
			}
		})
	}
}

func number(t *testing.T, value any) float64 {
	x, err := value.(interface{ Float64() (float64, error) }).Float64()
	must(t, err)
	return x
}

func TestSettingsFilesStartTheSameRun(t *testing.T) {
	u := newUser(t)
	want := u.settings("caribbean/settings.toml")
	u.output("train -config caribbean/settings.toml -out again -steps 300")
	u.wantSettings(want, u.settings("again/settings.toml"))
}

// league checks that a league's table is as it was, and that every player is still there to play more games.
func (u user) league(file, players string) {
	line := "league -json -workers 1 -results " + file + " "
	for _, named := range []string{"", players} {
		table, log := u.run(line+named, nil)
		u.wantJSON(file+".json", table, nothing)
		if strings.Contains(log, "plays no more") {
			u.Errorf("a player was not recognised:\n%s", log)
		}
	}
	rows := parseJSON(u.T, u.output(line+"-games 4")).(map[string]any)["players"].([]any)
	if len(rows) != len(strings.Fields(players)) || slices.ContainsFunc(rows, func(row any) bool {
		return number(u.T, row.(map[string]any)["games"]) != float64(4*(len(rows)-1))
	}) {
		u.Errorf("with 4 games for each pairing, the table is %v", rows)
	}
}

func TestALeagueKeepsItsResultsAndKnowsItsPlayers(t *testing.T) {
	newUser(t).league("builtin.league", builtinPlayers)
}

func TestALeagueKnowsItsOutsideBots(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("one bot is a shell script")
	}
	newUser(t).league("outside.league", outsidePlayers)
}
