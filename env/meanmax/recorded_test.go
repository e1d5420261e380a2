package meanmax

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/shareddata"
)

const sample = "testdata/games.txt.gz"

// readTranscripts returns games that were recorded from CodinGame's referee, each as its lines.
func readTranscripts(t testing.TB, path string) (games [][]string) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range strings.Split("\n"+strings.TrimSpace(string(text)), "\ngame ")[1:] {
		games = append(games, strings.Split(game, "\n"))
	}
	return games
}

// replay takes the setup and the answers from a transcript, and fails at the first
// other line that it would write differently. It calls visit before each Step.
func replay(t testing.TB, lines []string, visit func(g env.Game)) {
	t.Helper()
	var setup env.Setup
	g, next := Spec().NewGame(), 1
	if _, err := fmt.Sscanf(lines[0], "league=%d seed=%d", &setup.League, &setup.Seed); err != nil || g.Reset(setup) != nil {
		t.Fatalf("cannot start %q", lines[0])
	}
	expect := func(line string) {
		if line != lines[next] {
			t.Fatalf("%s, turn %d: wrote %q, want %q", lines[0], g.Turn()+1, line, lines[next])
		}
		next++
	}
	for ; !g.Done(); g.Step() {
		for player := range Players {
			for line := range strings.Lines(string(g.AppendInput(nil, player))) {
				expect(fmt.Sprintf("<%d %s", player, strings.TrimSuffix(line, "\n")))
			}
		}
		for player := range Players {
			answer := make([]string, g.Lines(player))
			for i := range answer {
				answer[i] = lines[next][len(">0 "):]
				expect(fmt.Sprintf(">%d %s", player, answer[i]))
			}
			if g.Answer(player, answer) != nil {
				g.Forfeit(player)
			}
		}
		visit(g)
	}
	expect(fmt.Sprintf("end turns=%d score0=%d score1=%d score2=%d", g.Turn(), g.Score(0), g.Score(1), g.Score(2)))
}

func replayAll(t *testing.T, path string, want int) {
	t.Helper()
	games := readTranscripts(t, path)
	for _, game := range games {
		replay(t, game, func(env.Game) {})
	}
	if len(games) != want {
		t.Errorf("played %d games, want %d", len(games), want)
	}
}

// The sample has every league, forfeits, ties between collisions, and the games that a fused multiply-add changes.
func TestRecordedGames(t *testing.T) { replayAll(t, sample, 10) }

func TestEveryRecordedGame(t *testing.T) {
	replayAll(t, shareddata.Path(t, "meanmax/transcripts.txt.gz"), 80)
}

// recordedTurn is a position with the orders that were played in it.
type recordedTurn struct {
	state  State
	orders [][]Order
}

func recordedTurns(t testing.TB, path string) (turns []recordedTurn) {
	t.Helper()
	for _, game := range readTranscripts(t, path) {
		replay(t, game, func(g env.Game) {
			var turn recordedTurn
			turn.state.CopyFrom(g.State().(*State))
			for player := range Players {
				turn.orders = append(turn.orders, append([]Order(nil), g.Seat(player).(*Seat).Orders...))
			}
			turns = append(turns, turn)
		})
	}
	return turns
}

func TestStepAllocatesNothing(t *testing.T) {
	turns := recordedTurns(t, sample)
	var s State
	allocations := testing.AllocsPerRun(5, func() {
		for i := range turns {
			s.CopyFrom(&turns[i].state)
			s.Step(turns[i].orders, nil)
		}
	})
	if allocations > 0 {
		t.Errorf("%d steps made %v allocations", len(turns), allocations)
	}
}

// BenchmarkStep plays the recorded games of league 3 through, and copies only their first positions.
func BenchmarkStep(b *testing.B) {
	var turns []recordedTurn
	for _, turn := range recordedTurns(b, shareddata.Path(b, "meanmax/transcripts.txt.gz")) {
		if turn.state.League == 3 {
			turns = append(turns, turn)
		}
	}
	var s State
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		turn := &turns[i%len(turns)]
		if turn.state.Turn == 0 {
			s.CopyFrom(&turn.state)
		}
		s.Step(turn.orders, nil)
	}
}
