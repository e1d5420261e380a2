package viewer

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/games/gamestest"
	"github.com/broadside/broadside/internal/replay"
	"github.com/broadside/broadside/internal/view/page/pagetest"
	"github.com/broadside/broadside/models"
)

var text, count = pagetest.Text, pagetest.Count

func open(t *testing.T, b *pagetest.Browser, r *replay.Replay, model *models.Model) {
	t.Helper()
	html, err := Page(r, model)
	if err != nil {
		t.Fatal(err)
	}
	b.Open(html)
}

func goTo(b *pagetest.Browser, turn int) {
	b.Get(fmt.Sprintf("location.hash = 'turn=%d'", turn))
	b.Await("document.querySelector('#scrub').value", fmt.Sprint(turn-1))
}

// The checks share one browser, because starting it is most of their cost.
func TestPagesInChromium(t *testing.T) {
	b := pagetest.New(t)
	open(t, b, seaGame(t), untrained(caribbean.Spec()))
	checkControls(b)
	checkBoard(b)
	checkOverlay(b)
	checkHostileText(t, b)
	checkShadows(t, b)
	checkGameWithoutDrawing(t, b)
}

func checkControls(b *pagetest.Browser) {
	for _, step := range []struct {
		act        func(string)
		with, want string
	}{
		{b.Press, kb.ArrowLeft, "Turn 1 / 10"},
		{b.Press, kb.ArrowRight + kb.ArrowRight, "Turn 3 / 10"},
		{b.Click, "#forward", "Turn 4 / 10"},
		{b.Click, "#back", "Turn 3 / 10"},
		{b.Press, kb.End + kb.ArrowRight, "End"},
		{b.Click, "#scrub", "Turn 6 / 10"},
		{b.Press, kb.ArrowLeft, "Turn 5 / 10"}, // once, though the slider has the focus
		{b.Press, kb.Home, "Turn 1 / 10"},
		{b.Click, ".plot", "Turn 6 / 10"},
	} {
		step.act(step.with)
		b.Want(text("#turn"), step.want)
	}
	const playing = "document.querySelector('#play').ariaPressed"
	// Both clicks come in one task, so the game cannot end between them.
	b.Want("[0, 1].map(() => (document.querySelector('#play').click(), "+playing+"))", "true,false")
	b.Get("document.querySelector('#speed').value = 4")
	b.Press(" ")
	b.Await(text("#turn"), "End")
	b.Want(playing, "false")
	b.Want(text("#outcome:not([hidden])"), "Pélican wins")
}

func checkBoard(b *pagetest.Browser) {
	b.Want(count(".ship"), "2")
	goTo(b, 4)
	b.Want(count(".ship"), "4")
	b.Want(count(".barrel"), "11")
	b.Want(count(".mine"), "10")
	b.Want(count(".fog"), "0")
	b.Want(text(".chart output"), "194")
	b.Want(text("#unit-1-0 .order"), "SLOWER")
	b.Want(text("#protocol .answer"), "MOVE 11 10\nMOVE 11 10")
	b.Click("#fog .side0")
	b.Want(count(".mine"), "4")
	b.Want(count(".fog")+" > 300", "true")
	b.Press("f")
	b.Want(text("#fog [aria-pressed=true]"), "Albatross")
	b.Press("f" + kb.ArrowRight)
	b.Want(count(".fog"), "0")
	b.Want(text("#unit-1-0 .message"), "scuttle her")
	b.Want(count(".shot"), "0")
	b.Press(kb.ArrowRight)
	b.Want(count(".shot"), "1")
	b.Press(kb.ArrowRight)
	b.Want(text(".change"), "−50")
	b.Get("location.hash = 'turn=4&player=1'")
	b.Await(text("#turn"), "Turn 4 / 10")
	b.Want(text("#fog [aria-pressed=true]"), "Albatross")
	b.Press("f")
}

func checkOverlay(b *pagetest.Browser) {
	goTo(b, 5)
	b.Want(count(".chart"), "2")
	b.Want(count("#unit-0-0 .choices span"), "3")
	b.Want(count(".aim.side0")+" > 0 && "+count(".aim.side1")+" > 0", "true")
	b.Click("#unit-0-0")
	b.Want(count("#unit-0-0 .choices span")+" > 3", "true")
	b.Want(count(".aim.side1"), "0")
	b.Press("a")
	b.Want(count(".aim"), "0")
}

func checkHostileText(t *testing.T, b *pagetest.Browser) {
	const message = `</script><img class=injected src=x.png>`
	r := seaGame(t)
	r.Names = []string{pagetest.Hostile, pagetest.Hostile + pagetest.Hostile}
	r.Turns, r.Faults[1], r.Scores = r.Turns[:4], pagetest.Hostile, []int{194, 0}
	r.Turns[3].Answers = [][]string{{"WAIT " + message, "WAIT"}, {pagetest.Hostile}}
	open(t, b, r, nil)
	goTo(b, 4)
	b.Want(text(".side h3 bdi"), pagetest.Hostile)
	b.Want(text("#unit-0-0 .message"), message)
	b.Want(text(".side .notice"), "Forfeits: "+pagetest.Hostile)
	b.Want(text("#protocol .answer.side1"), pagetest.Hostile)
	b.WantNoOverflow()
	goTo(b, 5)
	b.Want(text("#outcome"), pagetest.Hostile+" wins")
	b.Want(count(".injected"), "0")
	b.Want(count("script"), "2")
	b.Want(count(".chart")+" + "+count(".choices"), "1") // no model, no overlay
}

func checkShadows(t *testing.T, b *pagetest.Browser) {
	r := &replay.Replay{Row: gamestest.Game("shadows"), Game: "shadows", Rules: 1, Names: []string{"knight"}, Faults: []string{""}, Scores: []int{4}}
	for name, value := range map[string]int{"width": 10, "height": 20, "jumps": 5, "startX": 0, "startY": 0, "bombX": 7, "bombY": 3} {
		r.Setup.Options = append(r.Setup.Options, env.Option{Name: name, Value: value})
	}
	r.Turns = []replay.Turn{
		{Inputs: []string{"10 20\n5\n0 0\nDR\n"}, Answers: [][]string{{"5 10"}}},
		{Inputs: []string{"UR\n"}, Answers: [][]string{{"7 3"}}},
	}
	open(t, b, r, untrained(shadows.Spec()))
	b.Want(count(".aim")+" > 0", "true")
	for _, box := range []string{"9 × 19, from 1 1", "4 × 9, from 6 1", "1 × 1, from 7 3"} {
		b.Want(text("#box"), "The box: "+box)
		b.Press(kb.ArrowRight)
	}
	b.Want(text("#outcome"), "knight wins")
	b.WantNoOverflow()
}

func checkGameWithoutDrawing(t *testing.T, b *pagetest.Browser) {
	r := seaGame(t)
	undrawn := *r.Row
	undrawn.Drawing, r.Row = drawing.Drawing{}, &undrawn
	open(t, b, r, untrained(caribbean.Spec()))
	goTo(b, 4)
	b.Want(text("#plain"), plainPicture(mustPositions(t, r)[3], 0))
	b.Want(text("#unit-1-0 .order"), "SLOWER")
}
