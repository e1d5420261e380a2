package trollfarm

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/shareddata"
)

func readTranscripts(t *testing.T, path string) []string {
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
	return strings.Split("\n"+strings.TrimSpace(string(text)), "\ngame ")[1:]
}

// playTranscript takes the setup and the answers from a transcript, and writes the rest anew.
// On the way it checks that a seat which is told nothing comes to the referee's position.
func playTranscript(t *testing.T, recorded []string) []string {
	setup := env.Setup{Options: []env.Option{{Name: OptionContestEnding, Value: 1}}}
	if _, err := fmt.Sscanf(recorded[0], "league=%d seed=%d contestEnding=1", &setup.League, &setup.Seed); err != nil {
		t.Fatal(err)
	}
	game, played := start(t, setup), []string{recorded[0]}
	seats := []env.Seat{spec.NewSeat(env.AnyLeague), spec.NewSeat(env.AnyLeague)}
	for !game.Done() {
		for player, seat := range seats {
			input := string(game.AppendInput(nil, player))
			for _, line := range strings.Split(strings.TrimSuffix(input, "\n"), "\n") {
				played = append(played, fmt.Sprintf("<%d %s", player, line))
			}
			if err := seat.Read(env.NewScanner(strings.NewReader(input))); err != nil {
				t.Fatal(err)
			}
			if !sameKnowledge(seat.(*Seat), game.Seat(player).(*Seat)) {
				t.Fatalf("%s: on turn %d, text and Inform tell player %d different things", recorded[0], game.Turn()+1, player)
			}
		}
		if len(played)+2 > len(recorded) || !slices.Equal(played, recorded[:len(played)]) {
			return played
		}
		for player, answer := range recorded[len(played):][:2] {
			played = append(played, answer)
			if game.Answer(player, []string{answer[3:]}) != nil {
				game.Forfeit(player)
			}
		}
		game.Step()
	}
	return append(played, fmt.Sprintf("end turns=%d score0=%d score1=%d", game.Turn(), game.Score(0), game.Score(1)))
}

func sameKnowledge(a, b *Seat) bool {
	x, y := a.State, b.State
	return a.Player == b.Player && x.League == y.League && x.Turn == y.Turn && x.ending == y.ending &&
		x.secrets == y.secrets && x.Stocks == y.Stocks && x.Teams == y.Teams && x.Board.Shacks == y.Board.Shacks &&
		x.treeAt == y.treeAt && x.trollAt == y.trollAt && slices.Equal(x.Trees, y.Trees) && slices.Equal(x.Trolls, y.Trolls)
}

func checkTranscripts(t *testing.T, path string, want int) {
	games := readTranscripts(t, path)
	if len(games) != want {
		t.Errorf("read %d games, want %d", len(games), want)
	}
	for _, game := range games {
		recorded := append(strings.Split(game, "\n"), "(no more)")
		played := append(playTranscript(t, recorded[:len(recorded)-1]), "(no more)")
		for i, line := range recorded {
			if played[i] != line {
				t.Fatalf("%s, line %d: played %q, want %q", recorded[0], i+1, played[i], line)
			}
		}
	}
}

// These have a bird, the frog, the fish, the turtle, a ring of three, both players stuck, and the lower leagues.
func TestRecordedGames(t *testing.T) { checkTranscripts(t, "testdata/games.txt.gz", 11) }

func TestEveryRecordedGame(t *testing.T) {
	checkTranscripts(t, shareddata.Path(t, "trollfarm/transcripts.txt.gz"), 150)
}
