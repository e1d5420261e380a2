package caribbean

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
	"github.com/broadside/broadside/internal/testkit/shareddata"
)

func readGzip(tb testing.TB, path string) string {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	reader, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func parseHeader(t testing.TB, line string) (setup env.Setup) {
	for _, field := range strings.Fields(line)[1:] {
		name, text, _ := strings.Cut(field, "=")
		value, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		switch name {
		case "league":
			setup.League = int(value)
		case "seed":
			setup.Seed = value
		default:
			setup.Options = append(setup.Options, env.Option{Name: name, Value: int(value)})
		}
	}
	return setup
}

// replayTranscripts plays the referee's recorded games and returns how many there were.
func replayTranscripts(t *testing.T, path string) (games int) {
	lines := strings.Split(strings.TrimSpace(readGzip(t, path)), "\n")
	block := func(prefix string) (texts []string) {
		for ; strings.HasPrefix(lines[0], prefix); lines = lines[1:] {
			texts = append(texts, lines[0][len(prefix):])
		}
		return texts
	}
	for ; len(lines) > 0; lines = lines[1:] {
		header := lines[0]
		lines = lines[1:]
		g := start(t, parseHeader(t, header))
		for !g.Done() {
			for p, prefix := range []string{"<0 ", "<1 "} {
				if got, want := string(g.AppendInput(nil, p)), strings.Join(block(prefix), "\n")+"\n"; got != want {
					t.Fatalf("%s, turn %d, player %d reads\n%swant\n%s", header, g.Turn(), p, got, want)
				}
			}
			for p, prefix := range []string{">0 ", ">1 "} {
				if err := g.Answer(p, block(prefix)); err != nil {
					t.Fatalf("%s, turn %d: %v", header, g.Turn(), err)
				}
			}
			g.Step()
		}
		if got := fmt.Sprintf("end turns=%d score0=%d score1=%d", g.Turn(), g.Score(0), g.Score(1)); got != lines[0] {
			t.Fatalf("%s: got %q, want %q", header, got, lines[0])
		}
		games++
	}
	return games
}

func TestSampleOfRecordedGames(t *testing.T) {
	if games := replayTranscripts(t, "testdata/games.txt.gz"); games != 13 {
		t.Errorf("played %d games, want 13", games)
	}
}

func TestAllRecordedGames(t *testing.T) {
	games := 0
	for league := range 4 {
		games += replayTranscripts(t, shareddata.Path(t, fmt.Sprintf("transcripts/league%d.txt.gz", league)))
	}
	if games != 721 {
		t.Errorf("played %d games, want 721", games)
	}
}

func TestRecordedMoveTable(t *testing.T) {
	cases := 0
	for line := range strings.Lines(readGzip(t, shareddata.Path(t, "move-table.txt.gz"))) {
		var x, y int
		var ship Ship
		var orders string
		if _, err := fmt.Sscan(line, &x, &y, &ship.Heading, &ship.Speed, &orders); err != nil {
			t.Fatal(err)
		}
		ship.Centre = hex.At(x, y)
		for i := range orders {
			if got := "WFBPS"[ship.Steer(i%hex.Width, i/hex.Width)]; got != orders[i] {
				t.Fatalf("%+v at %d,%d: MOVE %d %d gives %c, want %c", ship, x, y, i%hex.Width, i/hex.Width, got, orders[i])
			}
			cases++
		}
	}
	if cases != 2799468 {
		t.Errorf("checked %d cases, want 2799468", cases)
	}
}
