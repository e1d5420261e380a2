package replay

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/internal/testkit/shareddata"
)

// asLogs rewrites a game in the API's two forms.
func asLogs(tb testing.TB, r *Replay) (text, object string) {
	tb.Helper()
	options := []string{fmt.Sprint("seed=", r.Setup.Seed)}
	for _, option := range r.Setup.Options {
		options = append(options, fmt.Sprintf("%s=%d", option.Name, option.Value))
	}
	text = "game 7\noptions: " + strings.Join(options, "\n    ") + "\nagents:\n"
	var agents []any
	for player, name := range r.Names {
		text += fmt.Sprintf("  %d %s (me, agent_id -1)\n", player, name)
		agents = append(agents, map[string]any{"index": player, "name": name})
	}
	text += "frame 0\n  referee: ready\n"
	frames := []any{map[string]any{"frame": 0}}
	for _, turn := range r.Turns {
		for player := range r.Names {
			if !turn.Moves(player) {
				continue
			}
			text += fmt.Sprintf("frame %d agent %d\n", len(frames), player)
			frame := map[string]any{"frame": len(frames), "agent": player}
			for name, value := range map[string][]string{"stdout": turn.Answers[player],
				"stderr": lines(turn.StderrOf(player))} {
				if len(value) > 0 {
					text += "  " + name + ": " + strings.Join(value, "\n      ") + "\n"
					frame[name] = strings.Join(value, "\n")
				}
			}
			frames = append(frames, frame)
		}
	}
	text += "result\n  scores:"
	for player, score := range r.Scores {
		text += fmt.Sprintf(" %d=%d", player, score)
	}
	data, err := json.Marshal(map[string]any{
		"game_id": 7, "game_options": strings.Join(options, "\n"), "agents": agents, "frames": frames, "scores": r.Scores,
	})
	if err != nil {
		tb.Fatal(err)
	}
	return text + "\n  ranking (agent indexes, winner first): 0 1\n", string(data)
}

// readLogs reads a game back from every form of log.
func readLogs(t *testing.T, r *Replay) map[string]*Replay {
	t.Helper()
	text, object := asLogs(t, r)
	all := map[string]*Replay{}
	for form, file := range map[string]string{
		"text": text, "JSON": object,
		"wrapped text": "status: done\n" + text,
		"wrapped JSON": `{"test_game_id": 3, "status": "done", "log": ` + object + "}",
		"CR text":      strings.ReplaceAll(text, "\n", "\r"),
		"CR text, LF":  strings.ReplaceAll(text, "\n", "\r") + "\n",
		"Windows text": "\ufeff\r\n" + strings.ReplaceAll(strings.ReplaceAll(text, "\nframe", "\n\nframe"), "\n", "\r\n"),
	} {
		got, err := Reader{Table: gamestest.Table, Game: r.Row, League: &r.Setup.League}.Read(strings.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		all[form] = got
	}
	return all
}

func TestALogGivesTheWholeGame(t *testing.T) {
	want := mustRead(t, fileText(t, ownFile))
	want.Names[1] = "Old (but bold) salt"
	want.Turns[2].Stderr = []string{"", "frame 9 agent 0\n\n  stdout: indented\n"}
	for form, got := range readLogs(t, want) {
		wantVerified(t, got, 10, "Pélican wins")
		got.fromSite = false
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives\n%+v\nwant\n%+v", form, got, want)
		}
	}
}

func TestTheSharedLogsAreTheArenaGame(t *testing.T) {
	want := mustRead(t, fileText(t, shareddata.Path(t, "arena/two-ships.json")))
	for _, name := range []string{"api-log.txt", "api-log.json"} {
		got := mustRead(t, fileText(t, shareddata.Path(t, "../cases/"+name)))
		wantVerified(t, got, 83, "player1 wins")
		if !reflect.DeepEqual(got.Turns, want.Turns) {
			t.Errorf("%s has other turns than the site's replay", name)
		}
	}
}

func TestALogThatDisagreesOpensAndDoesNotVerify(t *testing.T) {
	for _, c := range []struct {
		change func(*Replay)
		turn   int
		detail string
	}{
		{func(r *Replay) { r.Scores[0]++ }, 10, "recorded as 181, and the rules give 180"},
		{func(r *Replay) { r.Turns = r.Turns[:6] }, 6, "not over"},
		{func(r *Replay) { r.Turns = append(r.Turns, r.Turns[9]) }, 10, "goes on"},
		{func(r *Replay) { r.Turns[3].Answers[0][0] = "DANCE" }, 4, "player 0 would forfeit"},
	} {
		r := mustRead(t, fileText(t, ownFile))
		c.change(r)
		for _, got := range readLogs(t, r) {
			wantMismatch(t, got, c.turn, c.detail)
		}
	}
}

func TestForfeitsInALog(t *testing.T) {
	for answer, fault := range map[string]string{"": late, "WAIT": late, "WAIT\nJUMP": `invalid order "JUMP"`} {
		for _, otherPlays := range []bool{false, true} {
			r := mustRead(t, fileText(t, ownFile))
			r.Turns, r.Scores = r.Turns[:4], []int{-1, 194}
			r.Turns[3].Answers[0] = lines(answer)
			if !otherPlays {
				r.Turns[3].Inputs[1], r.Turns[3].Answers[1] = "", nil
			}
			for form, got := range readLogs(t, r) {
				wantVerified(t, got, 4, "Albatross wins")
				if !strings.HasPrefix(got.Faults[0], fault) ||
					got.Faults[1] != "" {
					t.Errorf("%s: the faults are %q, want %q", form, got.Faults, fault)
				}
			}
		}
	}
}

func TestLogRefusals(t *testing.T) {
	text, object := asLogs(t, mustRead(t, fileText(t, ownFile)))
	edit := func(old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for _, c := range []struct{ text, want string }{
		{text[:len(text)/2], "cut short"},
		{object[:len(object)/2], "cut short"},
		{"status: pending\n", `status is "pending"`},
		{`{"test_game_id": 3, "status": "running"}`, `status is "running"`},
		{"game 1\nresult\n  fail_cause: compilation\n", "compilation"},
		{edit("seed=", "seed=x"), "want a whole number"},
		{edit("seed=", "sown="), "no seed"},
		{edit("frame 1 agent 0", "frame 1 agent 1"), "frame 1 is agent 1's"},
		{edit("frame 1 agent 0", "frame one"), `want "frame N"`},
		{edit("stdout: ", "stdout: 4 4"), "none of this program's games"},
		{edit("0=180", "1=180"), "one score for each agent"},
		{edit("0=180", "0=1.5"), "whole number"},
		{edit("0=180", "0=180 2=1 3=1 4=1"), "5 scores"},
		{"game 1\n" + strings.Repeat("frame 1\n", maxEntries+1), "at most 4096"},
	} {
		if _, err := Read(strings.NewReader(c.text), gamestest.Table[:3]); err == nil ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzLog(f *testing.F) {
	r, err := Load(ownFile, gamestest.Table)
	if err != nil {
		f.Fatal(err)
	}
	text, object := asLogs(f, r)
	fuzzFrom(f, text, object)
}
