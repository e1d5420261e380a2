package shadowsview

import (
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
)

func TestThePictureHasAxesInWindows(t *testing.T) {
	const input = "160 1600\n20\n40 200\nDR\n"
	seat := spec.NewSeat(env.DefaultLeague)
	if err := seat.Read(env.NewScanner(strings.NewReader(input))); err != nil {
		t.Fatal(err)
	}
	p := &drawing.Position{Seats: []env.Seat{seat}, Inputs: []string{input}}
	rows := strings.Split(picture(p, 0), "\n")
	if !strings.HasPrefix(rows[3], " 200 ") || strings.Index(rows[0], "40") != strings.Index(rows[3], "@") {
		t.Errorf("the player at 40 200 is not under its labels:\n%s", picture(p, 0))
	}
	if s := newScene(p).(scene); s.Hint != "DR" || s.Bomb != nil {
		t.Errorf("the scene is %+v", s)
	}
}
