package utttview

import (
	"fmt"
	"testing"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
)

func TestWinningASmallBoard(t *testing.T) {
	game := uttt.Spec().NewGame()
	if err := game.Reset(env.Setup{League: 2}); err != nil {
		t.Fatal(err)
	}
	var p *drawing.Position
	for i, move := range []string{"4 4", "3 3", "1 1", "3 4", "1 4", "3 5"} {
		if err := game.Answer(i%2, []string{move}); err != nil {
			t.Fatal(err)
		}
		game.Step()
		p = &drawing.Position{Seats: []env.Seat{game.Clone().Seat(0)}, Before: p}
	}
	if s := newScene(p).(scene); s.Boards != "....O...." || s.Cells[27:36] != "...OOO..." || s.Cells[:9] != "......***" {
		t.Errorf("the scene is %+v", s)
	}
	if got, want := fmt.Sprint(events(p)), "[{1 O plays 3 5.} {1 O wins the centre board.}]"; got != want {
		t.Errorf("the events are %s, want %s", got, want)
	}
}
