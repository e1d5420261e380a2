package command

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/internal/testkit/shareddata"
)

func TestRefereeTakesTheTestersArgumentsAndKeepsStderrClear(t *testing.T) {
	log := filepath.Join(t.TempDir(), "game1.json")
	bots := []string{"-p1", bottest.Command(t, "noisy"), "-p2", bottest.Command(t, "crlf")}
	for _, seed := range []string{"-d seed=-7 -s", "-seed -7"} {
		stdout, stderr := succeed(t, "referee -timeout 1m "+seed, append(bots, "-l", log)...)
		if data, _ := os.ReadFile(log); stdout != "0\n0\nseed=-7\n" || stderr != "" || !json.Valid(data) {
			t.Errorf("%s: stdout %q, stderr %q, log %.80q", seed, stdout, stderr, data)
		}
	}
}

func TestRefereeSucceedsWhenABotFails(t *testing.T) {
	for format, want := range map[string]string{"brutaltester": "\n-1\nseed=1\n", "psyleague": `"errors":[0,1]`,
		"cgarena": `"errors":[0,1]`} {
		stdout, stderr := succeed(t, "referee -timeout 1m -seed 1 -p2 no-such-bot -format "+format, "-p1",
			bottest.Command(t, "wait"))
		if !strings.Contains(stdout, want) || !strings.Contains(stderr, "player 2 forfeits on turn 1: could not start") {
			t.Errorf("%s: stdout %q, stderr %q", format, stdout, stderr)
		}
	}
}

func TestRefereeSavesTheLossesOfOneBotInEitherSeat(t *testing.T) {
	good, bad := bottest.Command(t, "wait"), bottest.Command(t, "nonsense")
	for flags, want := range map[string]int{"": 2, "-losses": 1, "-losses-of nonsense": 2, "-losses-of no-such-bot": 0} {
		dir := t.TempDir()
		succeed(t, "referee -timeout 1m -seed 3 "+flags, "-save", dir, "-p1", good, "-p2", bad)
		succeed(t, "referee -timeout 1m -seed 3 "+flags, "-save", dir, "-p1", bad, "-p2", good)
		saved, _ := filepath.Glob(filepath.Join(dir, "*"))
		if len(saved) != want {
			t.Errorf("%q saved %q, want %d files", flags, saved, want)
		}
		for _, path := range saved {
			succeed(t, "replay -verify", path)
		}
	}
}

func TestRefereeWithoutBotsSpeaksTheOldMode(t *testing.T) {
	status, stdout, stderr := typed(t, "referee -league 1", "###Seed 4\n###Start 2\nWAIT\nDANCE\n")
	if status != exitSuccess || !strings.HasPrefix(stdout, "###Input 0\n1\n") ||
		!strings.HasSuffix(stdout, "###Output 1 1\n###End 0 1\n") {
		t.Errorf("exit %d:\n%s%s", status, stdout, stderr)
	}
}

func TestRefereeRepeatsArenaGamesFromTheirParameters(t *testing.T) {
	for _, name := range []string{"arena/two-ships.json", "arena/three-ships.json"} {
		game, err := replay.Load(shareddata.Path(t, name), gamestest.Table)
		if err != nil {
			t.Fatal(err)
		}
		args, stdin := []string{"referee"}, "###Start 2\n"
		for _, item := range strings.Split(game.Setting(), ", ")[1:] { // after the league
			args = append(args, "-d", strings.Replace(item, " ", "=", 1))
		}
		for _, turn := range game.Turns {
			stdin += strings.Join(append(turn.Answers[0], turn.Answers[1]...), "\n") + "\n"
		}
		status, stdout, stderr := typed(t, strings.Join(args, " "), stdin)
		end := map[bool]string{true: "###End 0 1\n", false: "###End 1 0\n"}[game.Scores[0] > game.Scores[1]]
		if status != exitSuccess || stderr != "" || strings.Count(stdout, "###Input 0") != len(game.Turns) ||
			!strings.HasSuffix(stdout, end) {
			t.Errorf("%s: exit %d, %q, and stdout ends %q", name, status, stderr, stdout[max(0, len(stdout)-40):])
		}
	}
}

func TestRefereeRefusals(t *testing.T) {
	for line, cause := range map[string]string{
		"-p1 a":                     "both -p1 and -p2",
		"-p1 a -p2 b -format xml":   `unknown format "xml"`,
		"-format psyleague":         "need the bots",
		"-p1 a -p2 b -d wind=3":     `unknown option "wind"`,
		"-p1 a -p2 b -seed 1.5":     "INTEGER",
		"-p1 a -p2 b -timeout -1s":  "negative",
		"-p1 a -p2 b -losses-of a":  "needs -save",
		"-p1 a -p2 b -game shadows": "-p1 alone",
		"-p1 a -p2 b -p3 c":         "two players",
		"-p1 a -p4 b":               "two players",
		"-p1 a -p2 'b":              "unfinished quote",
	} {
		wantRefusal(t, "referee "+line, exitUsage, cause)
	}
	wantRefusal(t, "referee", exitFailure, "###Start 2")
}

func TestTheLogReplacesOnlyALog(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, text := range []string{"package main\n", `{"scores": {}, "errors": {}}`} {
		if err := os.WriteFile("mine", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		wantRefusal(t, "referee -p1 a -p2 b -l mine", exitFailure, "mine exists and is not a log")
		if after, _ := os.ReadFile("mine"); string(after) != text {
			t.Errorf("%q became %q", text, after)
		}
	}
}
