package meanmaxview

import (
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/meanmax"
	"github.com/broadside/broadside/env/plane"
)

// busyGame has player 2 about to drink, with the rage for a grenade and a destroyer that touches a tanker.
func busyGame(t *testing.T) env.Game {
	t.Helper()
	g := meanmax.Spec().NewGame()
	if err := g.Reset(env.Setup{Seed: 1, League: 3}); err != nil {
		t.Fatal(err)
	}
	s := g.State().(*meanmax.State)
	s.Scores[2], s.Rage[2] = 7, 60
	s.Looter(2, meanmax.Destroyer).Pos, s.Tankers()[0].Pos = plane.Vec{X: 5500}, plane.Vec{X: 6100}
	wreck := meanmax.Piece{Disc: s.Looter(2, meanmax.Reaper).Disc, ID: 99, Kind: meanmax.Wreck, Water: 3}
	s.Wrecks = append(s.Wrecks, wreck)
	return g
}

func TestATurnShowsItsGrenadeAndSaysWhatHappened(t *testing.T) {
	g := busyGame(t)
	answer := []string{"WAIT a message that is too long", "SKILL 7400 0", "SKILL 5500 0"}
	before := &drawing.Position{Game: g.Clone(), Answers: [][]string{nil, {"nonsense"}, answer}}
	pieces := newScene(before).(scene).Pieces
	if pieces[0].Kind != "grenade" || pieces[0].Disc[0] != 7400 {
		t.Errorf("the bottom piece is %+v, want the grenade", pieces[0])
	}
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.Player == 2 && p.Message == "a message that is..." }) {
		t.Errorf("no piece has the message: %+v", pieces)
	}
	if err := g.Answer(2, answer); err != nil {
		t.Fatal(err)
	}
	g.Step()
	want := []drawing.Event{
		{Player: 2, Text: "casts grenade at 7400 0"}, {Player: 2, Text: "drinks 1 water"},
		{Player: drawing.Everyone, Text: "a tanker with 1 water is broken"},
	}
	if got := events(&drawing.Position{Game: g, Before: before}); !slices.Equal(got, want) {
		t.Errorf("the events are %v, want %v", got, want)
	}
}

func TestAPastedInputShowsItsReaderAsPlayer0(t *testing.T) {
	seat := meanmax.Spec().NewSeat(3)
	if err := seat.Read(env.NewScanner(strings.NewReader(string(busyGame(t).AppendInput(nil, 2))))); err != nil {
		t.Fatal(err)
	}
	s := newScene(&drawing.Position{Seats: []env.Seat{seat}}).(scene)
	if s.Scores[0] != 7 || !slices.ContainsFunc(s.Pieces, func(p piece) bool { return p.Player == 0 && p.Disc[0] == 5500 }) {
		t.Errorf("the scene is %+v", s)
	}
}
