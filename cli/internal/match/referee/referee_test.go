package referee

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/stats"
)

func newReferee() *Referee {
	return &Referee{Game: gamestest.Table[0], Setup: env.Setup{Seed: 7, League: 3}, Timeout: time.Minute}
}

func play(t *testing.T, r *Referee, first, second string) *Result {
	t.Helper()
	result, err := r.Play(t.Context(), []string{bottest.Command(t, first), bottest.Command(t, second)})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func finished(scores, ranks []int, faults ...string) *Result {
	game := replay.Replay{Setup: env.Setup{Seed: -1 << 63}, Scores: scores, Faults: faults}
	return &Result{Outcome: &series.Outcome{Replay: game, Places: stats.Places(ranks)}, Stderr: make([][]string, len(ranks))}
}

func TestFormatsForOtherNumbersOfSeats(t *testing.T) {
	failed := finished([]int{0}, []int{0}, "")
	failed.Places[0] = stats.Versus(-1)
	for _, c := range []struct {
		result             *Result
		scores, ranks, end string
	}{
		{failed, "0", "[0]", "0"},
		{finished([]int{4, 4, 9}, []int{1, 1, 0}, "", "", ""), "4 4 9", "[1,1,0]", "2 01"},
		{finished([]int{5, 8, 5, 1}, []int{0, 3, 0, 2}, "", "late", "", ""), "5 -1 5 1", "[0,3,0,2]", "02 3 1"},
		{finished([]int{9, 0, 0, 0}, []int{3, 2, 1, 0}, "", "", "", ""), "0 1 2 3", "[3,2,1,0]", "3 2 1 0"},
	} {
		for _, name := range Formats() {
			want := `"ranks":` + c.ranks
			if name == "brutaltester" {
				want = strings.ReplaceAll(c.scores+" seed=", " ", "\n")
			}
			if got, err := c.result.Format(name); err != nil || !strings.Contains(string(got), want) {
				t.Errorf("%s: got %s, %v\nwant %s", name, got, err, want)
			}
		}
		if got := c.result.EndLine(); got != "###End "+c.end+"\n" {
			t.Errorf("got %q, want %q", got, c.end)
		}
	}
}

func TestFormats(t *testing.T) {
	const seed = "-9223372036854775808"
	for _, c := range []struct {
		result                     *Result
		scores, ranks, errors, end string
	}{
		{finished([]int{44, 0}, []int{0, 1}, "", ""), "44\n0\n", "[0,1]", "[0,0]", "0 1"},
		{finished([]int{3, 9}, []int{1, 0}, "", ""), "3\n9\n", "[1,0]", "[0,0]", "1 0"},
		{finished([]int{5, 5}, []int{0, 0}, "", ""), "5\n5\n", "[0,0]", "[0,0]", "01"},
		{finished([]int{0, 80}, []int{1, 0}, "late", ""), "-1\n80\n", "[1,0]", "[1,0]", "1 0"},
		{finished([]int{0, 0}, []int{0, 0}, "late", "late"), "-1\n-1\n", "[0,0]", "[1,1]", "01"},
	} {
		a, b := c.result.Scores[0], c.result.Scores[1]
		want := map[string]string{
			"brutaltester": c.scores + "seed=" + seed,
			"psyleague": fmt.Sprintf(`{"errors":%s,"player_data":[{"final_score":%d},{"final_score":%d}],`+
				`"ranks":%s,"test_data":{"seed":%s}}`,
				c.errors, a, b, c.ranks, seed),
			"cgarena": fmt.Sprintf(`{"attributes":[{"name":"seed","player":null,"turn":null,"value":"%s"},`+
				`{"name":"final_score","player":0,"turn":null,"value":"%d"},`+
				`{"name":"final_score","player":1,"turn":null,"value":"%d"}],`+
				`"errors":%s,"ranks":%s}`, seed, a, b, c.errors, c.ranks),
		}
		for _, name := range Formats() {
			if got, err := c.result.Format(name); err != nil || string(got) != want[name]+"\n" {
				t.Errorf("%s: got %s, %v\nwant %s", name, got, err, want[name])
			}
		}
		if got := c.result.EndLine(); got != "###End "+c.end+"\n" {
			t.Errorf("got %q, want %q", got, c.end)
		}
	}
}

func TestStderrReachesTheLogAndTheMetadata(t *testing.T) {
	result := play(t, newReferee(), "crash", "notes")
	var log struct {
		Scores map[string]int
		Errors map[string][]*string
	}
	data, err := result.Log()
	if err == nil {
		err = json.Unmarshal(data, &log)
	}
	if err != nil || log.Scores["0"] != -1 || log.Scores["1"] <= 0 || len(log.Errors["1"]) != 2 {
		t.Fatalf("%s: %v", data, err)
	}
	if turns := log.Errors["0"]; len(turns) != 2 || turns[0] != nil || *turns[1] != "out of rum\n" {
		t.Errorf("%s", data)
	}
	game, players := result.metadata()
	want := []facts{{"sea": "calm", "seed": int64(7)}, {"final_score": 0},
		{"final_score": log.Scores["1"], "mood": `"<b>"`, "shots": 3.5}}
	if got := append([]facts{game}, players...); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAttributesAreReadAsCgarenaReadsThem(t *testing.T) {
	result := finished([]int{1, 0}, []int{0, 1}, "", "")
	result.Stderr[1] = []string{
		"[tdata] sea=very calm \r\n  [PData][10] rum =7\n[PDATA][9]rum= 8\n",
		"[PDATA][65536] rum = 1\n[PDATA] sum = a = b\n[PDATA] empty =\nsay [PDATA] no = 1\n",
	}
	var got []string
	for _, a := range result.attributes() {
		data, _ := json.Marshal([]any{a.Name, a.Player, a.Turn, a.Value})
		got = append(got, string(data))
	}
	want := []string{
		`["sea",null,null,"very calm"]`, `["seed",null,null,"-9223372036854775808"]`, `["final_score",0,null,"1"]`,
		`["final_score",1,null,"0"]`, `["rum",1,9,"8"]`, `["rum",1,10,"7"]`, `["sum",1,null,"a = b"]`,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheOldModeAsksTheMoverAlone(t *testing.T) {
	r, out := &Referee{Game: bottest.Turns()}, new(strings.Builder)
	result, err := r.Relay(t.Context(), strings.NewReader("###Start 2\n"+strings.Repeat("WAIT\n", 5)+"GO\n"), out)
	want := ""
	for _, mover := range bottest.Movers {
		want += fmt.Sprintf("###Input %d\n1\n1\n0\n###Output %[1]d 1\n", mover)
	}
	if err != nil || out.String() != want || result.EndLine() != "###End 1 0\n" {
		t.Errorf("got %v after\n%s", err, out)
	}
}

func TestAJavaScriptFileIsABot(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs node")
	}
	t.Chdir(t.TempDir())
	for name, source := range map[string]string{"good.js": "while (readline() + readline() + readline()) print('GO')",
		"bad.js": "{"} {
		if err := os.WriteFile(name, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	result, err := (&Referee{Game: bottest.Turns(), Timeout: time.Minute}).Play(t.Context(),
		[]string{"good.js", "bad.js"})
	if err != nil || result.Scores[0] != 2 ||
		!strings.Contains(result.Faults[1], "turn 3: could not start: bad.js does not build") {
		t.Errorf("got %+v and %v", result, err)
	}
}

func TestTimeLimitsAreTheArenasUnlessRaised(t *testing.T) {
	r := newReferee()
	if faults := play(t, r, "slow", "slow").Faults; faults[0]+faults[1] != "" {
		t.Errorf("with a minute a turn: %q", faults)
	}
	// A copy of the game with a long first turn keeps a busy machine from deciding the test.
	game := *r.Game
	game.Spec.FirstTurnLimit = time.Minute
	r.Game, r.Timeout = &game, time.Millisecond
	if faults := play(t, r, "slow", "silent").Faults; faults[0] != "turn 2: timed out: no answer within 50ms" ||
		faults[1] != faults[0] {
		t.Errorf("with a -timeout below the arena's: %q", faults)
	}
}

// relay plays the tester's side of the old mode, strictly, and returns the first input too.
func relay(t *testing.T, opening string, answer func(seat, count int) string) (result *Result, firstInput string) {
	t.Helper()
	refereeIn, toReferee := io.Pipe()
	fromReferee, refereeOut := io.Pipe()
	done := make(chan error)
	go func() {
		var err error
		result, err = newReferee().Relay(t.Context(), refereeIn, refereeOut)
		_, _ = refereeIn.Close(), refereeOut.Close()
		done <- err
	}()
	_, _ = io.WriteString(toReferee, opening)
	lines, asked := bufio.NewScanner(fromReferee), 0
	for ; lines.Scan(); asked++ {
		if want := fmt.Sprint("###Input ", asked%2); lines.Text() != want {
			t.Fatalf("got %q, want %q", lines.Text(), want)
		}
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "###") {
			if asked == 0 {
				firstInput += lines.Text() + "\n"
			}
		}
		var seat, count int
		if _, err := fmt.Sscanf(lines.Text(), "###Output %d %d", &seat, &count); err != nil || seat != asked%2 {
			t.Fatalf("got %q: %v", lines.Text(), err)
		}
		_, _ = io.WriteString(toReferee, answer(seat, count))
	}
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	return result, firstInput
}

func TestBothModesPlayTheSameGame(t *testing.T) {
	r := newReferee()
	r.Setup.Seed, r.Record = -42, true
	want := play(t, r, "wait", "crlf")
	got, input := relay(t, "\ufeff###Seed -42\r\n\n###Start 2\r\n",
		func(_, count int) string { return strings.Repeat("WAIT\r\n", count) })
	if input != want.Turns[0].Inputs[0] || got.EndLine() != "###End 01\n" || want.EndLine() != got.EndLine() ||
		got.Faults[0] != "" {
		t.Errorf("%q and %q after\n%s", got.EndLine(), got.Faults, input)
	}
}

func TestInTheOldModeOnlyTheBadBotForfeits(t *testing.T) {
	for _, line := range []string{"DANCE", "", "###End 0 1", "WAIT " + strings.Repeat("x", 200_000)} {
		for bad := range 2 {
			result, _ := relay(t, "###Start 2\n", func(seat, count int) string {
				if seat == bad {
					return strings.Repeat(line+"\n", count)
				}
				return strings.Repeat("WAIT\n", count)
			})
			if !result.Places[bad].Lost() || result.Faults[bad] == "" || result.Faults[1-bad] != "" {
				t.Errorf("%.20q from seat %d: results %v, faults %q", line, bad, result.Places, result.Faults)
			}
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestABrokenTesterIsAnError(t *testing.T) {
	text := strings.NewReader
	for want, in := range map[string]io.Reader{
		"stdin must bring":        text(""),
		`read "###Start 3"`:       text("###Start 3\n"),
		`the seed "x" is not`:     text("###Seed x\n"),
		"lost the tester while":   text("###Start 2\nWAI"),
		"sent a line without end": io.MultiReader(text("###Start 2\n"), zeros{}),
	} {
		if _, err := newReferee().Relay(t.Context(), in, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSet(t *testing.T) {
	var got env.Setup
	err := Set(&got, "seed=-9223372036854775808\r\nmineCount=6 barrelCount=99999999999\n")
	want := env.Setup{Seed: -1 << 63, Options: []env.Option{{Name: "mineCount", Value: 6},
		{Name: "barrelCount", Value: 1<<31 - 1}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range []string{"seed", "seed=", "seed=1.5", "seed=9223372036854775808"} {
		if Set(&got, bad) == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add("seed=1\nshipsPerPlayer=3 mineCount=-4 barrelCount=26")
	f.Fuzz(func(t *testing.T, parameters string) {
		r := newReferee()
		game := r.Game.Spec.NewGame()
		if Set(&r.Setup, parameters) == nil && game.Reset(r.Setup) == nil &&
			(game.Done() || game.Lines(0) != game.Lines(1)) {
			t.Errorf("%+v is no fair game", r.Setup)
		}
	})
}

func FuzzRelay(f *testing.F) {
	f.Add("###Seed 5\n###Start 2\n" + strings.Repeat("MOVE 3 4 hi\nFIRE 1 1\r\n", 9) + "x\nx\nx\nx\nx\nx\n")
	f.Fuzz(func(t *testing.T, stdin string) {
		var out strings.Builder
		result, err := newReferee().Relay(t.Context(), strings.NewReader(stdin), &out)
		if err == nil {
			out.WriteString(result.EndLine())
		}
		// Any other command would make the tester loop for ever.
		commands := strings.Count(out.String(), "###")
		pairs := strings.Count(out.String(), "###Output ")
		if commands != 2*pairs+strings.Count(out.String(), "###End ") {
			t.Errorf("wrote %q", out.String())
		}
	})
}

func FuzzMetadata(f *testing.F) {
	f.Add("[TDATA] a = b\n[PDATA] c = d\n[PDATA+] c = 1e308\n[PDATA+] c = 1e308\n[PDATA] \xff = \x00")
	f.Fuzz(func(t *testing.T, stderr string) {
		result := finished([]int{1, 0}, []int{0, 1}, "", "")
		result.Stderr[0] = []string{stderr}
		for _, name := range Formats()[1:] {
			if data, err := result.Format(name); err != nil || !json.Valid(data) {
				t.Errorf("%s: %s, %v", name, data, err)
			}
		}
	})
}
