package opening

import (
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/uttt"
)

func text(o Opening) (answers string) {
	for _, turn := range o {
		for _, seat := range turn {
			if seat != nil {
				answers += string(seat.AppendAnswer(nil))
			}
		}
	}
	return answers
}

func TestOpeningsAreSeededVariedAndLeaveAGameToPlay(t *testing.T) {
	for _, c := range []struct {
		spec          env.Spec
		league, turns int
	}{{uttt.Spec(), 1, 8}, {uttt.Spec(), 2, 4}, {caribbean.Spec(), 3, 6}} {
		distinct := map[string]bool{}
		for seed := range int64(50) {
			setup := env.Setup{Seed: seed - 25, League: c.league}
			o, err := Draw(c.spec, setup, c.turns)
			if again, _ := Draw(c.spec, setup, c.turns); err != nil || len(o) != c.turns || text(o) != text(again) {
				t.Fatalf("%s, %+v: drew %v and then %v (error %v)", c.spec.Name, setup, o, again, err)
			}
			game := c.spec.NewGame()
			if err := game.Reset(setup); err != nil {
				t.Fatal(err)
			}
			for turn := range o {
				for player := range c.spec.Players {
					o.Choose(turn, player, game.Seat(player))
				}
				game.Step()
			}
			if game.Done() || game.Turn() != c.turns {
				t.Errorf("%s, %+v: the game is over after %d turns", c.spec.Name, setup, game.Turn())
			}
			distinct[text(o)] = true
		}
		if len(distinct) < 48 {
			t.Errorf("%s: %d distinct openings of 50", c.spec.Name, len(distinct))
		}
	}
}

func TestOpeningsThatCannotBePlayedAreRefused(t *testing.T) {
	for turns, want := range map[int]string{-1: "from 0 to", MaxTurns + 1: "from 0 to", 9: "too long"} {
		if err := Check(uttt.Spec(), env.Setup{League: 1}, turns); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%d moves: got %v, want %q", turns, err, want)
		}
	}
}

func TestAMapWhoseGamesEndSoonerGetsItsLongestOpening(t *testing.T) {
	if o, err := Draw(uttt.Spec(), env.Setup{League: 1}, 20); err != nil || len(o) != 8 {
		t.Errorf("got %d moves and %v, want 8 of the board's 9", len(o), err)
	}
}

func traceOf(seat int, inputs ...string) Trace {
	trace := NewTrace(seat)
	for _, input := range inputs {
		trace.Input([]byte(input))
	}
	return trace
}

func TestATraceIgnoresOnlyTheOrderOfLines(t *testing.T) {
	want := traceOf(0, "4 4\n3 3\n3 4\n", "5 5\n")
	if want != 0x8c1babe12e7f0158 {
		t.Errorf("got %#x: league files hold traces, so their definition must not change", want)
	}
	if got := traceOf(0, "4 4\n3 4\n3 3\n", "5 5\n"); got != want {
		t.Error("shuffled lines make another game")
	}
	for name, got := range map[string]Trace{
		"the other seat":  traceOf(1, "4 4\n3 3\n3 4\n", "5 5\n"),
		"another move":    traceOf(0, "4 4\n3 3\n4 3\n", "5 5\n"),
		"swapped turns":   traceOf(0, "5 5\n", "4 4\n3 3\n3 4\n"),
		"a line moved on": traceOf(0, "4 4\n3 3\n", "3 4\n5 5\n"),
	} {
		if got == want {
			t.Errorf("%s makes the same game", name)
		}
	}
}
