package trollfarmview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/trollfarm"
)

func read(t *testing.T, seat env.Seat, input string, before *drawing.Position) *drawing.Position {
	t.Helper()
	if err := seat.Read(env.NewScanner(strings.NewReader(input))); err != nil {
		t.Fatal(err)
	}
	return &drawing.Position{Seats: []env.Seat{seat.Clone()}, Before: before}
}

// The reader is the game's player 1, whom the viewer calls player 0.
func TestAPastedInputIsDrawnFromItsReadersSide(t *testing.T) {
	seat := trollfarm.Spec().NewSeat(env.AnyLeague)
	first := read(t, seat, `4 1 1..0
		2 2 2 0 2 0  0 0 0 0 0 0  1 BANANA 1 0 1 1 0 3
		2  0 1 1 0 1 1 1 1 0 0 0 0 0 0  1 0 2 0 1 1 1 1 0 1 0 0 0 0`, nil)
	second := read(t, seat, `0 0 0 0 0 0  0 0 0 0 0 0  1 LEMON 2 0 1 6 0 8
		3  0 1 1 0 1 1 1 1 0 0 0 0 0 1  1 0 2 0 1 1 1 1 0 0 0 0 0 0  2 0 3 0 1 1 1 1 0 0 0 0 0 0`, first)
	first.Answers = [][]string{{"CHOP 0;PLANT 1 lemon;DROP 1;MSG hello"}}
	want := "{4 0..1 [3 0] [2 plum, 2 lemon, 2 apple, 2 iron nothing] [hello ] [[1 3 1 1 0 3]] " +
		"[{1 1 [1 1 1 1] nothing } {0 2 [1 1 1 1] 1 lemon plant lemon}]}"
	if got := fmt.Sprint(newScene(first)); got != want {
		t.Errorf("the scene is\n%s, want\n%s", got, want)
	}
	want = "[{1 Troll 0 gets 1 wood.} {0 Troll 1 puts down 1 lemon.} " +
		"{0 Troll 2 is trained, with speed 1, capacity 1, harvest 1 and chop 1.} " +
		"{-1 The lemon tree at 2 0 is planted.} {-1 The banana tree at 1 0 falls.}]"
	if got := fmt.Sprint(events(second)); got != want {
		t.Errorf("the events are\n%s, want\n%s", got, want)
	}
}
