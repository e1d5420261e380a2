package check

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
)

// toy returns the script of a game, and what a sound referee prints for it in the old mode.
func toy(t testing.TB, name string) (s script, printed string) {
	row, err := gamestest.Toys.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	c := Check{Game: row, League: row.Spec.Leagues.Last}
	all, err := c.newPlayers(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	game, err := c.playPort(t.Context(), 2, all.seating(0, row.Spec.Players))
	if err != nil {
		t.Fatal(err)
	}
	var ranks []int
	for _, place := range game.Places {
		ranks = append(ranks, place.Above)
	}
	for _, turn := range game.Turns {
		for seat, input := range turn.Inputs {
			if input != "" {
				printed += fmt.Sprintf("###Input %d\n%s###Output %d 1\n", seat, input, seat)
			}
		}
	}
	return newScript(game), printed + endLine(ranks) + "\n"
}

func relayed(s script, printed string) (r run) {
	r.transcript = &transcript{seats: make([][]request, len(s.seats))}
	r.failure = r.relay(s, strings.NewReader(printed), io.Discard)
	r.spot, r.input = compare(s, r.transcript)
	return r
}

func TestTheOldModeAsRefereesWriteIt(t *testing.T) {
	s, printed := toy(t, "knockout")
	for name, text := range map[string]string{
		"plain":            printed,
		"CRLF and a BOM":   "\ufeff" + strings.ReplaceAll(printed, "\n", "\r\n"),
		"empty inputs":     "###Input 0\n###Input 1\n" + printed,
		"errors and blank": strings.ReplaceAll(printed, "###Input", "\n###Error 1 Lost\n###Input"),
		"no last line end": strings.TrimSpace(printed),
	} {
		if r := relayed(s, text); !r.agrees() || r.failure != nil {
			t.Errorf("%s: got %+v (failure %v)", name, r.spot, r.failure)
		}
	}
	for _, line := range []string{
		"###Input 4", "###Input", "###Output 0", "###Output 0 -1", "###Outputs 0 1", "###End", "###End 012", "###End 0 1 2 2", "0",
	} {
		if r := relayed(s, line+"\n"+printed); r.fault(s) == nil || !strings.Contains(r.failure.Error(), "nonsense") {
			t.Errorf("%s: got the failure %v", line, r.failure)
		}
	}
}

func TestATurnBasedGameThatGoesOnIsNamedAfterItsEnd(t *testing.T) {
	s, printed := toy(t, "pig")
	for seat := range s.seats {
		r := relayed(s, strings.Replace(printed, "###End", fmt.Sprintf("###Input %d\n1\n###Output %[1]d 1\n", seat), 1))
		if want := (spot{Kind: kindAsked, Turn: len(s.game.Turns) + 1, Player: seat}); r.spot != want {
			t.Errorf("got %+v, want %+v", r.spot, want)
		}
	}
}

func TestScoresAreReadAsTheTesterReadsThem(t *testing.T) {
	for _, text := range []string{"3\n-1\nseed=5\n", "3 -1", "\ufeff3\r\n-1\r\n", "WARNING: 2 things\n3\nlog\n-1\n7\n"} {
		if scores, err := readScores(strings.NewReader(text), 2); err != nil || !slices.Equal(scores, []int{3, -1}) {
			t.Errorf("%q: got %v (error %v)", text, scores, err)
		}
	}
}

func TestEveryAgentMeetsEveryOther(t *testing.T) {
	all, err := (&Check{Game: gamestest.Game("caribbean")}).newPlayers(t.Context())
	pairs := map[string]bool{}
	for game := range len(all) * len(all) {
		seated := all.seating(game, 2)
		pairs[seated[0].Name+" "+seated[1].Name] = true
	}
	if err != nil || len(pairs) != len(all)*len(all) || !pairs["random rule"] || pairs["policy policy"] {
		t.Errorf("got %v (error %v)", pairs, err)
	}
}

// FuzzRefereeText gives the same text to each reader. Whatever it is, the outcome can be reported.
func FuzzRefereeText(f *testing.F) {
	s, printed := toy(f, "knockout")
	for _, text := range []string{
		printed, printed[:len(printed)/2], strings.Replace(printed, "###End", "###Output 2 1\n", 1), "###End 3 02 1", "1 2\n3\n4",
		"###Output 3 2", s.game.Turns[0].Inputs[0],
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		current := run{transcript: &transcript{}}
		current.scores, current.failure = readScores(strings.NewReader(text), len(s.seats))
		for _, exchanges := range s.seats {
			current.seats = append(current.seats, requests(lines(text), exchanges))
		}
		current.spot, current.input = compare(s, current.transcript)
		for _, r := range []run{relayed(s, text), current} {
			switch {
			case r.agrees() && (r.failure != nil || len(r.seats[0]) != len(s.seats[0])):
				t.Errorf("it agrees after %d turns (failure %v)", len(r.seats[0]), r.failure)
			case !r.agrees() && r.fault(s) == nil && !strings.Contains(newDifference(s, r).String(), fmt.Sprint("turn ", r.Turn)):
				t.Errorf("%+v is not named", r.spot)
			}
		}
	})
}
