package command

import (
	"encoding/json"
	"os"
	"testing"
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
	if err := json.Unmarshal([]byte(stdout), &table); err != nil || table.League != 1 || table.Seed != 9 || len(table.Players) != 3 || table.Players[2].Games != 12 {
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
