package viewer

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/cli/internal/pages/page/pagetest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/cli/internal/replay/replaytest"
	"github.com/broadside/broadside/env"
)

var text, count, element = pagetest.Text, pagetest.Count, pagetest.Element

const playing = "document.querySelector('#play').ariaPressed"

func open(b *pagetest.Browser, r *replay.Replay, options Options) { b.Open(must(Page(r, options))) }

func goTo(b *pagetest.Browser, turn int) {
	b.Get(fmt.Sprintf("location.hash = 'turn=%d'", turn))
	b.Await(element("#scrub")+".value", fmt.Sprint(turn-1))
}

func TestPagesInChromium(t *testing.T) {
	b := pagetest.New(t)
	b.Run(t, "controls", func(_ *testing.T, b *pagetest.Browser) {
		r := seaGame()
		open(b, r, Options{Model: untrained(r)})
		checkControls(b)
		checkSpace(b)
		checkBoard(b)
		checkOptions(b)
		checkAddress(b)
		checkSlowClick(b)
		checkPanes(b)
		checkTouch(b)
	})
	b.Run(t, "forfeit", checkForfeit)
	b.Run(t, "fresh mine", checkFreshMine)
	b.Run(t, "full game", checkFullGame)
	b.Run(t, "taps", checkTaps)
	b.Run(t, "draw", checkDraw)
	b.Run(t, "shadows", checkShadows)
	b.Run(t, "uttt", checkTicTacToe)
	b.Run(t, "shapes", checkShapes)
	b.Run(t, "features", checkFeatures)
	b.Run(t, "dumps", checkDumps)
	b.Run(t, "out of sight", checkOutOfSight)
	b.Run(t, "other drawings", checkOtherDrawings)
	b.Run(t, "in a frame", checkInFrame)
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
	b.Get(element("#speed") + ".value = 4")
	b.Press(" ")
	b.Await(text("#turn"), "End")
	b.Want(playing, "false")
	b.Want(text("#outcome:not([hidden])"), "P0 Pélican wins"+"RankPlayerScore"+"1P0 Pélican180"+"2P1 Albatross0")
}

// Space plays and pauses, and leaves alone whichever control has the focus.
func checkSpace(b *pagetest.Browser) {
	b.Get(element("#speed") + ".add(new Option('still', 0, true, true))") // so that the game cannot end meanwhile
	others := "[location.hash, " + element("#protocol") + ".open, " + element("#speed") + ".value]"
	for _, control := range []string{
		"#forward", "#play", "#scrub", "#speed", "#aims", "#fog .side1", "#protocol summary", "#unit-0-0",
	} {
		b.Press(kb.Home)
		b.Get(element(control) + ".focus()")
		b.Await("location.hash", "#turn=1")
		before := b.Get(others)
		for _, want := range []string{"true", "false"} {
			b.Press(" ")
			b.Want(playing, want)
		}
		b.Want(others, before)
	}
}

func checkBoard(b *pagetest.Browser) {
	goTo(b, 11)
	b.Want(count(".ship"), "2")
	goTo(b, 4)
	b.Want(count(".ship"), "4")
	b.Want(count(".barrel"), "11")
	b.Want(count(".mine"), "10")
	b.Want(count(".fog"), "0")
	b.Want(text("#measure output"), "194")
	b.Want(text("#unit-1-0 .order"), "SLOWER")
	b.Want(text("#protocol .answer"), "MOVE 11 10\nMOVE 11 10")
	b.Click("#fog .side0")
	b.Want(count(".mine"), "4")
	b.Want(element(".fog")+".getAttribute('d').split('M').length > 300", "true")
	b.Press("f")
	b.Want(text("#fog [aria-pressed=true]"), "P1")
	b.Press("f" + kb.ArrowRight)
	b.Want(count(".fog"), "0")
	b.Want(text("#unit-1-0 .message"), "scuttle her")
	b.Want(count(".shot"), "0")
	b.Press(kb.ArrowRight)
	b.Want(count(".shot"), "1")
	b.Press(kb.ArrowRight)
	b.Want(text(".change"), "−50")
	b.Want(count(".hit-blast"), "1")
	b.Want(text("#events p"), "Ship 1 loses 50 to ship 1's cannonball, on its centre at 9 15.")
}

func checkOptions(b *pagetest.Browser) {
	goTo(b, 5)
	b.Want(count(".chart"), "2")
	b.Want(count("#unit-0-0 .choices span")+" > 1", "true")
	b.Want(count(".aim.side0")+" > 0 && "+count(".aim.side1")+" > 0", "true")
	b.Click("#unit-0-0")
	b.Want(count("#options tr")+" > 5", "true")
	b.Click("#more")
	b.Want(count("#options tr")+" > 11", "true")
	b.Want(count(".aim.side1"), "0")
	b.Press("a")
	b.Want(count(".aim"), "0")
	b.Press("a")
	onSomeTurn := func(selector, pattern string) {
		b.Press(kb.Home)
		b.Want(`Array.from({length: 10}, () => {
			document.querySelector("#forward").click();
			return [...document.querySelectorAll("`+selector+`")].some(e => /`+pattern+`/.test(e.textContent));
		}).includes(true)`, "true")
	}
	onSomeTurn("#options small", `^fire-\S+ \+ fire-`) // two actions with one aim
	b.Press(kb.Escape)
	onSomeTurn(".choices bdi", `^FIRE \d+ \d+ ×2$`)
	onSomeTurn(".aim.shared", `^\d:\d+%\d:\d+%`) // two ships with one aim
	b.Want("[0, 0.0004, 0.004, 0.04, 0.999, 1].map(percent)", "<0.1%,<0.1%,0.4%,4%,>99%,100%")
}

func checkAddress(b *pagetest.Browser) {
	b.Get("location.hash = 'turn=4&player=1'")
	b.Await(text("#turn"), "Turn 4 / 10")
	b.Want(text("#fog [aria-pressed=true]"), "P1")
	entries := b.Get("history.length")
	b.Press(kb.ArrowRight + "ff")
	b.Click("#unit-1-1")
	b.Await("location.hash", "#turn=5&player=0&unit=1.1")
	b.Get(`Array.from({length: 301}, (_, i) => document.querySelector(i % 2 ? "#back" : "#forward").click())`)
	b.Await("location.hash", "#turn=6&player=0&unit=1.1")
	b.Want("history.length", entries)
	b.Reload()
	b.Want(text("#turn"), "Turn 6 / 10")
	b.Want(text("#fog [aria-pressed=true]"), "P0")
	b.Want(element(".unit[aria-pressed=true]")+".id", "unit-1-1")
	b.Get("location.hash = 'turn=999&player=7&unit=9.x'")
	b.Await("location.hash", "#turn=11")
}

func checkSlowClick(b *pagetest.Browser) {
	goTo(b, 2)
	b.SlowClick("#unit-0-1 .amount", func() { b.Press(kb.ArrowRight) })
	b.Want(element("#unit-0-1")+".ariaPressed", "true")
	b.Press(kb.Escape)
}

func checkPanes(b *pagetest.Browser) {
	b.Click("#protocol summary")
	b.Want(text("#protocol h3.side1"), "Input of P1 Albatross")
	b.Get(element("pre.input") + ".scrollIntoView()")
	b.Await(element("aside")+".classList.contains('busy')", "false")
	b.Get("addEventListener('scroll', e => window.scrolled ||= e.target.matches?.('pre'), true)")
	b.Get(element("pre.input") + ".scrollTop = 60")
	b.Await("window.scrolled", "true")
	b.Press(kb.ArrowRight + kb.End + kb.ArrowLeft) // the end has no input
	b.Want(element("pre.input")+".scrollTop", "60")
}

func checkTouch(b *pagetest.Browser) {
	b.Use(pagetest.Screens[1])
	goTo(b, 2)
	b.Swipe(".plot")
	b.Want(text("#turn"), "Turn 2 / 10")
	b.Reload() // which ends the swipe's momentum
	b.Tap(".plot")
	b.Await(text("#turn"), "Turn 6 / 10")
	b.Use(pagetest.Screens[0])
}

func checkForfeit(_ *testing.T, b *pagetest.Browser) {
	const message = `</script><img class=injected src=x.png>`
	r := seaGame()
	r.Names = []string{pagetest.Hostile, pagetest.Hostile + pagetest.Hostile}
	r.Turns, r.Faults[1], r.Scores = r.Turns[:4], pagetest.Hostile, []int{194, 0}
	r.Turns[3].Answers = [][]string{{"WAIT " + message, "WAIT"}, {pagetest.Hostile}}
	r.Turns[3].Stderr = []string{"", pagetest.Hostile}
	open(b, r, Options{})
	goTo(b, 4)
	b.Want(text(".side h3 bdi"), "P0 "+pagetest.Hostile)
	b.Want(text("#unit-0-0 .message"), message)
	b.Want(text(".side .notice:not([hidden])"), "Forfeits: "+pagetest.Hostile)
	b.Want(text("#protocol .answer.side1"), pagetest.Hostile)
	b.Want(text("#stderr pre.side1"), pagetest.Hostile)
	goTo(b, 5)
	b.Want(text("#outcome b"), "P0 "+pagetest.Hostile+" wins")
	b.Want(text("#outcome tr.side0"), "1P0 "+pagetest.Hostile+"194")
	b.Want(text("#outcome p"), "P1 "+r.Names[1]+" forfeited on turn 4: "+pagetest.Hostile)
	b.Want(count(".ship")+" + ' ' + "+count(".change, .blast, .wreck"), "4 0")
	b.Want(count(".injected"), "0")
	b.Want(count("script"), "2")
	b.Want(count(".chart")+" + "+count(".choices"), "1") // no model, no options
	b.WantTidy("forfeit")
	checkEveryTurn(b)
}

// checkFreshMine finds a mine that is laid and set off in one turn.
func checkFreshMine(t *testing.T, b *pagetest.Browser) {
	for seed := range int64(100) {
		r := replaytest.Play(t, "caribbean", fleets(seed), "random", "rule")
		d := drawingOf(r.Row, false)
		turn := slices.IndexFunc(must(positionsOf(r))[1:], func(p *drawing.Position) bool {
			return strings.Contains(fmt.Sprint(d.Events(p)), "just laid")
		})
		if turn >= 0 {
			open(b, r, Options{})
			goTo(b, turn+2)
			for range 3 { // in every fog
				b.Want(count(".mine-blast use[href='#mine']")+" > 0", "true")
				b.Press("f")
			}
			b.Want(text("#events")+".includes('just laid by ship')", "true")
			b.WantTidy("fresh-mine")
			return
		}
	}
	t.Error("no game has such a mine")
}

func checkFullGame(t *testing.T, b *pagetest.Browser) {
	r, options := fullGame(t)
	open(b, r, options)
	for key, kind := range map[string]string{"v": "fall", "d": "disagreement"} {
		buttons := "[...document.querySelectorAll('button." + kind + "')]"
		turns := slices.Compact(strings.Split(b.Get(buttons+".map(e => e.textContent)"), ","))
		goTo(b, 201)
		for i, keys := range []string{key, key, strings.ToUpper(key)} {
			b.Press(keys)
			b.Want(text("#turn"), "Turn "+turns[i%2]+" / 200")
			b.Want(count("#why p")+" > 0", "true")
		}
	}
	checkEveryTurn(b)
	goTo(b, 14)
	b.Want(count(".status .advice"), "6")
	b.Want(text("#stderr pre")+".endsWith('<turn 14> depth 7, 48211 nodes & more\\n')", "true")
	b.WantTidy("full")
	b.Click("#unit-1-0")
	b.Want(text("#options tr"), "OrderNetworkTriesMerit")
	b.Want(count("#options .advised"), "1")
	b.WantTidy("selected")
	for _, screen := range pagetest.Screens {
		b.Use(screen)
		b.Press(kb.Home)
		b.Want(`Array.from({length: 20}, () => {
			dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", shiftKey: true}));
			return `+pagetest.Faults+`}).join("")`, "")
	}
	b.Use(pagetest.Screens[0])
}

func checkDraw(_ *testing.T, b *pagetest.Browser) {
	r := drawnGame()
	open(b, r, Options{Model: untrained(r)})
	b.Press(kb.End)
	b.Want(text("#outcome b"), "A draw")
	b.WantTidy("draw")
}

func checkShadows(t *testing.T, b *pagetest.Browser) {
	r := tower()
	open(b, r, Options{Model: untrained(r)})
	b.Want(count(".aim")+" > 0", "true")
	b.Want(text(".message"), "the bomb is DR")
	for _, box := range []string{"9 × 19, from 1 1", "4 × 9, from 6 1", "1 × 1, from 7 3"} {
		b.Want(text("#box"), "The box: "+box)
		b.Press(kb.ArrowRight)
	}
	b.Want(text("#outcome"), "knight wins"+"PlayerScore"+"knight4")
	largest := []env.Option{{Name: "width", Value: 10000}, {Name: "height", Value: 10000}}
	r = replaytest.Play(t, "shadows", env.Setup{Seed: 1, Options: largest}, "bisect")
	r.Names = longNames[:1]
	open(b, r, withEverything(r, "search,iters=20", untrained(r)))
	b.Press(kb.ArrowRight)
	b.WantTidy("shadows")
}

func checkTicTacToe(t *testing.T, b *pagetest.Browser) {
	for league, cells := range map[int]string{1: "9", 2: "81"} {
		r := replaytest.Play(t, "uttt", env.Setup{Seed: 1, League: league}, "tree,model=none,iters=200", "random")
		r.Names, r.Opening = longNames, 2
		open(b, r, withEverything(r, "tree,iters=200", untrained(r)))
		b.Want(count(".cell"), cells)
		b.Want(count(".aim text"), cells)
		b.Want(count("#opening:not([hidden])"), "1")
		turn := len(r.Turns) * 2 / 3
		goTo(b, turn)
		mover := (turn - 1) % 2
		valid := strings.Split(r.Turns[turn-1].Inputs[mover], "\n")[1]
		b.Want(count(".cell.valid")+" + ' ' + "+count(".aim text"), valid+" "+valid)
		b.Want(count(".mark:not(.won *)"), strconv.Itoa(turn-1))
		b.Want(text(fmt.Sprintf("#unit-%d-0 .order", mover)), r.Turns[turn-1].Answers[mover][0])
		b.Want(text(fmt.Sprintf("#unit-%d-0 .amount", 1-mover)), "waits")
		b.Want(count("#board .played, #board .asked, #line"), "3")
		b.WantTidy(fmt.Sprint("uttt-", league))
		checkEveryTurn(b)
		b.Press(kb.End)
		b.Want(count(".winning"), "1")
		b.WantTidy(fmt.Sprint("uttt-end-", league))
	}
}

func checkDumps(t *testing.T, b *pagetest.Browser) {
	r := dumpOf(seaGame(), 1)
	open(b, r, withEverything(r, "policy", untrained(r)))
	b.Press(kb.End)
	b.Want(text("#turn"), "Turn 10 / 10")
	b.Want(text("#unit-0-0 .badge")+" + "+count(".fog"), "11")
	b.WantTidy("dump")
	open(b, dumpOf(tower(), 0), Options{})
	b.Want(count("#board use[href='#knight']")+" + ' ' + "+count("#board use[href='#bomb']"), "2 0")
	open(b, dumpOf(replaytest.Play(t, "uttt", env.Setup{League: 2}, "random", "random"), 1), Options{})
	b.Want(text("#unit-0-0 .badge")+" + "+count(".side1 > .mark"), "O1")
}

func checkOutOfSight(_ *testing.T, b *pagetest.Browser) {
	r := seaGame()
	open(b, r, withEverything(r, "policy", untrained(r)))
	b.Click("#protocol summary")
	b.Click("#unit-0-0")
	pane := element("#protocol pre:last-child")
	drawn := "getComputedStyle(" + pane + ").contentVisibility"
	b.Await(pane+".classList.contains('away')", "true")
	b.Want("("+element("#forward")+".click(), "+drawn+")", "hidden")
	b.Await(drawn, "visible") // once the turns stop
	b.Get(pane + ".scrollIntoView()")
	b.Await(pane+".classList.contains('away')", "false")
	b.Want("("+element("#forward")+".click(), "+drawn+")", "visible")
}

func checkOtherDrawings(_ *testing.T, b *pagetest.Browser) {
	r := seaGame()
	row := *r.Row
	row.Drawing, r.Row = drawing.Drawing{}, &row
	open(b, r, Options{Model: untrained(r)})
	goTo(b, 4)
	b.Want(text("#plain"), strings.ReplaceAll(plainPicture(row.Spec, must(positionsOf(r))[3], 0), "\n", ""))
	b.Want(text("#unit-1-0 .order"), "SLOWER")
	b.WantTidy("plain")

	// The least that a script must do, with names that the viewer also uses.
	row.Drawing = drawing.Drawing{
		Scene: func(p *drawing.Position) any { return p.Game.Turn() },
		Script: `const state = "turn ", data = 1, clamp = 2;
			const game = {
				setUp(board) { this.board = board; },
				draw(view) { refill(this.board, svg("text", {}, state, view.scene)); },
			} // with no end to its line`,
	}
	open(b, r, Options{})
	goTo(b, 4)
	b.Want(text("#board"), "turn 3")
}

// A notebook shows the page in a frame, where it has no address of its own.
func checkInFrame(_ *testing.T, b *pagetest.Browser) {
	html := template.HTMLEscapeString(string(must(Page(seaGame(), Options{}))))
	b.Open([]byte(`<link rel="icon" href="data:,"><iframe width="900" height="600" srcdoc="` + html + `"></iframe>`))
	b.Get("frames[0].history.replaceState = () => { throw new DOMException('', 'SecurityError'); }")
	b.Get("frames[0]." + element("#forward") + ".click()")
	b.Want("frames[0]."+text("#turn"), "Turn 2 / 10")
}

// BenchmarkDrawTurn steps through the fullest page, in the fog and with every
// panel open. It reports the main thread's time for a turn, painting included.
func BenchmarkDrawTurn(b *testing.B) {
	browser := pagetest.New(b)
	browser.Use(pagetest.Screens[0])
	r, options := fullGame(b)
	open(browser, r, options)
	browser.Click("#protocol summary")
	browser.Click("#unit-0-0")
	browser.Press("f")
	costs := map[string][]float64{}
	for b.Loop() {
		browser.Press(kb.Home)
		for range r.Turns {
			for part, seconds := range browser.Cost(element("#forward") + ".click()") {
				costs[part] = append(costs[part], 1000*seconds)
			}
		}
	}
	for _, part := range []string{"Task", "Script", "RecalcStyle", "Layout"} {
		slices.Sort(costs[part])
		b.ReportMetric(costs[part][len(costs[part])/2], part+"-median-ms")
	}
	b.ReportMetric(costs["Task"][len(costs["Task"])*99/100], "Task-p99-ms")
	b.ReportMetric(0, "ns/op")
}
