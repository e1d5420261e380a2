package uttt

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// replayTranscripts plays games recorded from CodinGame's referee, and returns how many there were.
func replayTranscripts(t *testing.T, path string) int {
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
	games := strings.Split("\n"+strings.TrimSpace(string(text)), "\ngame ")[1:]
	for _, recorded := range games {
		if played := replayTranscript(t, recorded); played != recorded {
			t.Fatalf("played\n%s\nwant\n%s", played, recorded)
		}
	}
	return len(games)
}

// replayTranscript takes the setup and the answers from a transcript, and writes the rest anew.
func replayTranscript(t *testing.T, recorded string) string {
	var setup env.Setup
	g, scores := spec.NewGame(), [2]int{}
	if _, err := fmt.Sscanf(recorded, "level=%d seed=%d", &setup.League, &setup.Seed); err != nil || g.Reset(setup) != nil {
		t.Fatalf("cannot start %.50q", recorded)
	}
	lines := strings.Split(recorded, "\n")
	played, turns := lines[0]+"\n", 0
	for _, line := range lines {
		if line[0] != '>' || g.Done() {
			continue
		}
		mover := g.State().(*Match).Mover()
		for _, input := range strings.Split(strings.TrimSpace(string(g.AppendInput(nil, mover))), "\n") {
			played += fmt.Sprintf("<%d %s\n", mover, input)
		}
		played += fmt.Sprintf(">%d %s\n", mover, line[3:])
		turns++
		if g.Answer(mover, []string{line[3:]}) != nil {
			g.Forfeit(mover)
			scores[mover] = -1
		}
		g.Step()
	}
	for player, score := range scores {
		if score == 0 {
			scores[player] = g.Score(player)
		}
	}
	if !g.Done() {
		return played
	}
	return played + fmt.Sprintf("end turns=%d score0=%d score1=%d", turns, scores[0], scores[1])
}

func TestRecordedGames(t *testing.T) {
	if n := replayTranscripts(t, "testdata/games.txt.gz"); n != 12 {
		t.Errorf("played %d games, want 12", n)
	}
}
