package command

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
)

func savesGames(t *testing.T, flags string) {
	t.Helper()
	if status, _, stderr := typed(t, "eval -workers 1 "+flags, ""); status != exitSuccess {
		t.Fatal(stderr)
	}
}

func TestTrainImitatesAPlayer(t *testing.T) {
	t.Chdir(t.TempDir())
	savesGames(t, "-save games -games 20 rule random")
	savesGames(t, "-save games/other -games 1 -game shadows random")
	savesGames(t, "-save games/wood -games 2 -league 1 rule random")
	saved, _ := filepath.Glob("games/*.json")
	whole, _ := os.ReadFile(saved[0])
	for name, data := range map[string][]byte{"games/cut.json": whole[:500], "games/.hidden": nil} {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const flags = tinyTraining + " -eval-every 10000 -learning-rate 0.01 -imitate games/ -imitate-only "
	stdout, stderr := trains(t, "-out rule -steps 20000"+flags+"RULE")
	saysAll(t, stderr, "skipping "+filepath.Join("games", "cut.json"), filepath.Join("games", "other"), "league 1",
		"files skipped: 4", "could not be mapped")
	saysAll(t, stdout, "accuracy on the games held out is 0.")
	trains(t, "-out random -steps 20000"+flags+"random")
	learned, chance := lastScores(t, "rule")[metrics.HeldOut], lastScores(t, "random")[metrics.HeldOut]
	if learned.Score < chance.Score+0.15 || learned.Games == 0 {
		t.Errorf("the accuracy is %+v on rule's moves, and %+v on random ones", learned, chance)
	}

	trains(t, "-out stopped -steps 9000"+flags+"RULE")
	trains(t, "-out stopped -steps 20000 -workers 1")
	if got := lastScores(t, "stopped")[metrics.HeldOut]; got != learned {
		t.Errorf("stopped and continued, the accuracy is %+v, not %+v", got, learned)
	}
	if left, _ := filepath.Glob("stopped/.examples*"); left != nil {
		t.Errorf("%q are left behind", left)
	}
	trains(t, "-out next -init rule -opponents rule/best.msgpack -yardstick= -steps 1"+tinyTraining)
}

func TestTrainImitatesOnlyTheWinner(t *testing.T) {
	t.Chdir(t.TempDir())
	savesGames(t, "-save games -games 4 policy,model=builtin random")
	read := func(only string) string {
		_, stderr := trains(t, "-steps 1 -imitate games -out run"+only+" -imitate-only="+only+tinyTraining)
		_, counts, _ := strings.Cut(stderr, "learning from")
		counts, _, _ = strings.Cut(counts, "starting")
		return counts
	}
	if winner := read("winner"); winner != read("policy,model=builtin") || winner == read("") {
		t.Errorf("of the winner it read%s", winner)
	}
}

func TestTrainRefusesAFolderWithNothingToImitate(t *testing.T) {
	t.Chdir(t.TempDir())
	wantRefusal(t, "train -imitate games", exitFailure, "games")
	if err := os.Mkdir("games", 0o777); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, "train -imitate games", exitFailure, "games has no usable game")
	savesGames(t, "-save games -games 2 rule random")
	wantRefusal(t, "train -imitate games -imitate-only ruler", exitFailure, `"ruler", but there are "random", "rule"`)
	wantRefusal(t, "train -imitate-only winner", exitUsage, "needs a folder")
	if _, err := os.Stat("runs/caribbean/state.msgpack"); err == nil {
		t.Error("a run was started")
	}
}

func TestCopiesOfAGameAreNeverOnBothSidesOfTheSplit(t *testing.T) {
	t.Chdir(t.TempDir())
	savesGames(t, "-game uttt -save games -games 60 -openings 0 policy,model=builtin policy,model=builtin")
	stdout, stderr := trains(t, "-game uttt -out run -steps 1 -imitate games"+tinyTraining)
	saysAll(t, stderr, "60 games, of which 1 distinct", "too few games to hold one out")
	if strings.Contains(stdout, "accuracy") {
		t.Errorf("of one game it says: %s", stdout)
	}
}

func TestAnImitationGoesOnWithTheGamesAsTheyAreNow(t *testing.T) {
	t.Chdir(t.TempDir())
	savesGames(t, "-save games -games 8 rule rule")
	trains(t, "-out run -steps 9000 -imitate games"+tinyTraining+" -eval-every 4000 -learning-rate 0.01")
	savesGames(t, "-save games/more -games 100 -seed 2 random random,seed=1")
	trains(t, "-out run -steps 30000 -workers 1")
	// No policy scores as much on random moves as the first ones did on rule's.
	if best, err := models.Load("run/best.msgpack"); err != nil || best.Steps < 10_000 {
		t.Errorf("the best model is still the one for the old games (error %v)", err)
	}

	if err := os.Rename("games", "moved"); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, "train -out run", exitFailure, "-imitate")
	trains(t, "-out run -steps 31000 -workers 1 -imitate moved")
	if folder := runSettings(t, "run").Imitate; folder != "moved" {
		t.Errorf("the run looks for its games in %s", folder)
	}
}

// siteReplay is a short game of Troll Farm as the site serves it, in which only the better rated player moves.
const siteReplay = `{"refereeInput": "seed=1", "scores": [19, -2], "agents": [{"index": 0, "score": 30.5}, {"index": 1, "score": 12}],
"frames": [{"agentId": -1}, {"agentId": 0, "stdout": "PICK 0 PLUM\n"}, {"agentId": 1, "stdout": "WAIT\n"},
{"agentId": 0, "stdout": "DROP 0\n"}, {"agentId": 1, "stdout": "WAIT\n"},
{"agentId": 0, "stdout": "WAIT\n"}, {"agentId": 1, "stdout": "resign\n"}]}`

func TestTrainImitatesTheSidesAboveARating(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("games", 0o777), os.WriteFile("games/1.json", []byte(siteReplay), 0o666)); err != nil {
		t.Fatal(err)
	}
	const flags = tinyTraining + " -game trollfarm -steps 100 -imitate games -imitate-rating "
	decisions := regexp.MustCompile(`\((\d+) decisions\)`)
	var counts []int
	for _, rating := range []string{"0", "12", "12.5"} {
		_, stderr := trains(t, "-out run"+rating+flags+rating)
		count, _ := strconv.Atoi(decisions.FindStringSubmatch(stderr)[1])
		counts = append(counts, count)
	}
	if counts[0] != counts[1] || counts[2] >= counts[1] {
		t.Errorf("the ratings 0, 12 and 12.5 leave %v decisions", counts)
	}
	_, _, stderr := typed(t, "train -out none"+flags+"31", "")
	saysAll(t, stderr, "the highest rating is 30.5")
}
