package viewer

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/cli/internal/replay/replaytest"
	"github.com/broadside/broadside/env"
)

func TestPageErrors(t *testing.T) {
	r := seaGame()
	if html, err := Page(r, Options{Model: untrained(tower())}); html != nil || err == nil {
		t.Errorf("another game's model gave %v", err)
	}
	for want, change := range map[string]func(*replay.Replay){
		"stops early, because turn 4 differs":      func(r *replay.Replay) { r.Turns[3].Answers[1][0] = "PORT" },
		"does not verify, because turn 10 differs": func(r *replay.Replay) { r.Scores[0]++ },
	} {
		r = seaGame()
		change(r)
		html, err := Page(r, Options{Model: untrained(r)})
		if !errors.As(err, new(*replay.Mismatch)) || !strings.Contains(string(html), want) {
			t.Errorf("a changed game gave %v, or a page that does not say %q", err, want)
		}
	}
}

func TestTheFullestPageIsUnder3MB(t *testing.T) {
	html := must(Page(fullGame(t)))
	t.Logf("%d bytes", len(html))
	if len(html) >= 3e6 || !File.Recognise(html) {
		t.Errorf("the page has %d bytes, or is not recognised", len(html))
	}
}

func TestTextShowsOnlyWhatThePlayerKnew(t *testing.T) {
	r := seaGame()
	r.Names[1], r.Turns[3].Answers[0][0] = "\x1b[2Jname", "MOVE 11 10 \x07\u202e"
	r.Turns[3].Stderr = []string{"", "depth 3\n\x1b[31mred\n"}
	for player, mines := range map[int]int{Everyone: 10, 0: 4} {
		text := must(Text(r, 4, player))
		if got := strings.Count(text, "*") - 1; got != mines { // one is in the legend
			t.Errorf("player %d is shown %d mines, want %d:\n%s", player, got, mines, text)
		}
		if strings.ContainsAny(text, "\x1b\x07\u202e") ||
			!strings.Contains(text, "A at 9 5, heading 0, speed 1, rum 97") ||
			!strings.Contains(text, "stderr:\n  depth 3\n") {
			t.Errorf("player %d is shown %q", player, text)
		}
	}
}

// picture is a turn's text without its heading and what follows the board.
func picture(text string) string {
	_, text, _ = strings.Cut(text, "\n")
	text, _, _ = strings.Cut(text, "\n\n")
	return strings.TrimSpace(text)
}

func TestADumpLooksAsThePlayerSawTheGame(t *testing.T) {
	r := replaytest.Play(t, "caribbean", fleets(2), "random", "random,seed=1")
	for player := range r.Names {
		dump := dumpOf(r, player)
		for turn := 1; turn <= len(r.Turns); turn += 5 {
			if got, want := picture(must(Text(dump, turn, Everyone))), picture(must(Text(r, turn, player))); got != want {
				t.Fatalf("turn %d of player %d's input shows\n%s\nwant\n%s", turn, player, got, want)
			}
		}
	}
}

func TestADumpsPageReadsEachTurnAFewTimes(t *testing.T) {
	const turns, turn = 400, "1\n2\n0 SHIP 5 5 0 0 100 1\n1 SHIP 5 15 0 0 100 0\n"
	row, seats := *gamestest.Game("caribbean"), 0
	newSeat := row.Spec.NewSeat
	row.Spec.NewSeat = func(league int) env.Seat {
		seats++ // each reads from the first turn
		return newSeat(league)
	}
	r := must(replay.Reader{Table: gamestest.Table, Game: &row, Dumps: true}.Read(strings.NewReader(strings.Repeat(turn, turns))))
	must(Page(r, Options{}))
	must(Text(r, turns, Everyone))
	if seats > 10 {
		t.Errorf("%d seats read the %d turns", seats, turns)
	}
}

func TestEveryGameHasAPageAndAText(t *testing.T) {
	for _, row := range slices.Concat(gamestest.Table, gamestest.Toys) {
		r := randomGame(row)
		for _, r := range []*replay.Replay{r, dumpOf(r, row.Spec.Players-1)} {
			if html := must(Page(r, withEverything(r, "policy", untrained(r)))); !strings.Contains(string(html),
				`"asked":"`) {
				t.Errorf("%s: the page has no advice", r.Game)
			}
			if text := must(Text(r, len(r.Turns), Everyone)); picture(text) == "" {
				t.Errorf("%s: the last turn is %q", r.Game, text)
			}
		}
	}
}
