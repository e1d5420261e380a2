package command

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/env"
)

func TestALeagueKeepsItsTermsAndPlayers(t *testing.T) {
	t.Chdir(t.TempDir())
	first, _ := succeed(t, "league rule random -games 4 -seed 9 -league 1 -timeout 1m")
	if again, _ := succeed(t, "league"); again != first {
		t.Errorf("got\n%s\nwant\n%s", again, first)
	}
	stdout, _ := succeed(t, "league flee -games 6 -json -results runs/caribbean.league")
	var table struct {
		League, Seed int
		Players      []struct{ Games int }
	}
	if err := json.Unmarshal([]byte(stdout), &table); err != nil || table.League != 1 || table.Seed != 9 ||
		len(table.Players) != 3 || table.Players[2].Games != 12 {
		t.Errorf("got %s, %v", stdout, err)
	}
	wantRefusal(t, "league -seed 2", exitFailure, "-league 1 -seed 9")
	wantRefusal(t, "league -drop hoard", exitUsage, `no player "hoard"`)
	wantRefusal(t, "league -drop rule nobody", exitUsage, `unknown agent "nobody"`)
	if after, _ := succeed(t, "league -json"); after != stdout {
		t.Errorf("refusals changed the league to %s", after)
	}
}

func TestLeagueRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	wantRefusal(t, "league", exitUsage, "two different players")
	wantRefusal(t, "league rule random -games 5", exitUsage, "even")
	wantRefusal(t, "league -game shadows bisect random", exitUsage, "two players")
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("the refusals left %v behind", left)
	}
	wantRefusal(t, "league rule", exitUsage, "two different players")
	wantRefusal(t, "league rule random -results .", exitFailure, "is a folder")
}

func TestALeagueRemembersItsOpeningsAndItsGames(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string][2]int{"-results a": {-1, 12}, "-results b -openings 5": {5, 12},
		"-results c -openings 0": {0, 2}} {
		succeed(t, "league -game uttt -timeout 1m -games 6 random random,seed=1 "+flags)
		stdout, _ := succeed(t, "league -game uttt -games 12 -json "+flags[:len("-results a")])
		var table struct {
			Openings int
			Players  []struct {
				Distinct int `json:"distinct_games"`
			}
		}
		if want[0] < 0 {
			want[0] = gamestest.Game("uttt").OpeningMoves(env.DefaultLeague)
		}
		if err := json.Unmarshal([]byte(stdout), &table); err != nil || table.Openings != want[0] ||
			table.Players[0].Distinct != want[1] {
			t.Errorf("%s: got %s, %v", flags, stdout, err)
		}
	}
	if stdout, _ := succeed(t, "league -game uttt -results c"); !strings.Contains(stdout, "2 distinct games of 12") {
		t.Errorf("got\n%s", stdout)
	}
	wantRefusal(t, "league -game uttt -results b -openings 4", exitFailure, "-openings 5")
}

func TestALeagueStopsForARebuiltBotAndStoresNothingOfIt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the bot is a shell script")
	}
	t.Chdir(t.TempDir())
	// The bot plays a pair, and is rebuilt as a broken one in its third game.
	script := `echo >> games; [ $(wc -l < games) -lt 3 ] || { echo exit > bot.sh; exit; }; exec ` +
		bottest.Command(t, "wait")
	if err := os.WriteFile("bot.sh", []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	args := []string{"league", "-workers", "1", "-timeout", "1m", "-json", "random", "exec:sh bot.sh"}
	if status := run(t.Context(), catalog.Builtin(), args, nil, &stdout, &stderr); status != exitFailure ||
		!strings.Contains(stderr.String(), "bot.sh has changed") {
		t.Fatalf("exit %d: %s", status, &stderr)
	}
	stored, _ := succeed(t, "league -json")
	var table struct{ Players []struct{ Games, Faults int } }
	if err := json.Unmarshal([]byte(stored), &table); err != nil || fmt.Sprint(table.Players) != "[{2 0} {2 0}]" {
		t.Errorf("got %s, %v", stored, err)
	}
}
