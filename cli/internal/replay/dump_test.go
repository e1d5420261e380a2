package replay

import (
	"reflect"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

func randomGame(tb testing.TB, row *games.Game, seed int64) *Replay {
	tb.Helper()
	recipe, err := row.Recipe("random", games.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	players := make([]agents.Agent, row.Spec.Players)
	for i := range players {
		players[i] = recipe.New()
	}
	r, err := Record(row, env.Setup{Seed: seed, League: env.DefaultLeague}, []string{"a", "b", "c", "d"}[:len(players)], players)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func inputsOf(r *Replay, player int) (inputs []string) {
	for _, turn := range r.Turns {
		if turn.Moves(player) {
			inputs = append(inputs, turn.Inputs[player])
		}
	}
	return inputs
}

func dumpOf(row *games.Game, text string) (*Replay, error) {
	return Reader{Table: gamestest.Table, Game: row, Dumps: true}.Read(strings.NewReader(text))
}

func TestEveryGameVerifiesAsAFileAndAsALog(t *testing.T) {
	for _, row := range gamestest.Table {
		r := randomGame(t, row, 1)
		r.Opening = 1
		data, err := r.Encode()
		if err != nil {
			t.Fatal(err)
		}
		saved := mustRead(t, string(data))
		wantVerified(t, saved, len(r.Turns), r.Outcome())
		if saved.Opening != 1 {
			t.Errorf("%s: the opening is %d turns", r.Game, saved.Opening)
		}
		for _, got := range readLogs(t, r) {
			wantVerified(t, got, len(r.Turns), r.Outcome())
		}
	}
}

func TestADumpIsCutIntoItsTurns(t *testing.T) {
	for _, row := range gamestest.Table {
		for player := range row.Spec.Players {
			want := inputsOf(randomGame(t, row, 2), player)
			for _, text := range []string{
				strings.Join(want, ""),
				"\ufeff\r\n" + strings.ReplaceAll(strings.Join(want, "\n"), "\n", "\r\n") + "\r\n",
				strings.TrimSpace(strings.Join(want, "")),
				strings.ReplaceAll(strings.Join(want, ""), "\n", "\r"),
			} {
				r, err := dumpOf(row, text)
				if err != nil {
					t.Fatalf("%s, player %d: %v", row.Spec.Name, player, err)
				}
				if got := inputsOf(r, 0); !r.IsDump() || !reflect.DeepEqual(got, want) {
					t.Errorf("%s, player %d: read the turns %q, want %q", row.Spec.Name, player, got, want)
				}
			}
		}
	}
}

func TestADumpRecoversTheMinesThatTheBotLaid(t *testing.T) {
	row, laid := gamestest.Game("caribbean"), 0
	game := randomGame(t, row, 3)
	positions, _ := game.Positions()
	r, err := dumpOf(row, strings.Join(inputsOf(game, 1), ""))
	if err != nil {
		t.Fatal(err)
	}
	err = r.Follow(0, func(turn int, seat env.Seat) error {
		got, want := seat.(*caribbean.Seat).State, positions[turn-1].Seat(1).(*caribbean.Seat).State
		if got.Ships != want.Ships || got.Mines != want.Mines {
			t.Errorf("turn %d: the seat has the ships %v, want %v", turn, got.Ships, want.Ships)
		}
		laid += int(want.Ships[0].MineCooldown)
		caribbean.Answer(seat, [caribbean.FleetSize]caribbean.Order{{Action: caribbean.Mine}}) // which must not stand
		return nil
	})
	if err != nil || laid == 0 || r.Guessed() {
		t.Errorf("%v, with cooldowns that add up to %d", err, laid)
	}
}

func TestADumpSaysWhenItsAnswersAreGuessed(t *testing.T) {
	for text, want := range map[string]bool{"10 20\n5\n0 0\nDR\n": false, "10 20\n5\n0 0\nDR\nUL\n": true} {
		if r, err := dumpOf(gamestest.Game("shadows"), text); err != nil || r.Guessed() != want {
			t.Errorf("%q: guessed is not %v (error %v)", text, want, err)
		}
	}
}

func TestDumpRefusals(t *testing.T) {
	const turn = "1\n2\n0 SHIP 5 5 0 0 100 1\n1 SHIP 5 15 0 0 100 0\n"
	for text, want := range map[string]string{
		"<!doctype html>":                  "not a replay, an API log or a bot's input in caribbean: line 1",
		turn + "1\n2\n0 SHIP":              "cut short in turn 2, at line 7",
		turn + "\nthinking\n":              `line 6, in turn 2 of the input: read "thinking"`,
		strings.Repeat(turn, maxEntries+1): "at most 4096",
	} {
		if _, err := dumpOf(nil, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if r, err := dumpOf(nil, turn); err != nil {
		t.Error(err)
	} else if _, err := r.Play(nil); err == nil {
		t.Error("a dump verifies")
	}
}

func FuzzDump(f *testing.F) {
	for i, row := range gamestest.Table {
		f.Add(uint(i), strings.Join(inputsOf(randomGame(f, row, 1), 0)[:2], ""))
	}
	f.Fuzz(func(t *testing.T, game uint, text string) {
		if r, err := dumpOf(gamestest.Table[game%uint(len(gamestest.Table))], text); err == nil && r.IsDump() {
			if err := r.Follow(0, func(int, env.Seat) error { return nil }); err != nil {
				t.Errorf("a dump that opened cannot be followed: %v", err)
			}
		}
	})
}
