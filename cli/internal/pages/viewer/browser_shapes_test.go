package viewer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/pages/page/pagetest"
	"github.com/broadside/broadside/cli/internal/replay"
)

func checkShapes(_ *testing.T, b *pagetest.Browser) {
	for _, name := range []string{"knockout", "swarm", "market", "stones"} {
		r := toyGame(name)
		open(b, r, withEverything(r, "search,iters=20", untrained(r)))
		b.Want(count(".side"), fmt.Sprint(len(r.Names)))
		checkEveryTurn(b)
		b.Get(element(".unit:not(.gone, [hidden])") + ".click()")
		b.Want(count("#options:not([hidden]) .played"), "1")
		b.Get(element("#features") + ".open = true")
		b.Await(count("#seen td")+" > 0", "true")
		b.WantTidy(name)
	}

	r := toyGame("swarm")
	open(b, r, Options{Model: untrained(r)})
	b.Want(count(".side1 .unit:not([hidden])"), "40")
	b.Want(text("#unit-1-39 .order"), strings.Split(r.Turns[0].Answers[1][0], ";")[39])
	goTo(b, 2) // every bee is still on its errand
	b.Want(count(".unit:not([hidden])"), "0")
	b.Want(`[...document.querySelectorAll(".side1 .rest .order")].map(e => e.textContent).join(";")`, r.Turns[1].Answers[1][0])
	b.WantTidy("errands")
}

func checkFeatures(_ *testing.T, b *pagetest.Browser) {
	for _, r := range []*replay.Replay{seaGame(), toyGame("darts")} {
		open(b, r, Options{Model: untrained(r)})
		goTo(b, 4)
		b.Click("#features summary")
		b.Await(text("#seen"), "Select a row that has a decision.")
		b.Click("#unit-1-0")
		b.Await(count("#seen td")+" > 0", "true")
		listing := strings.Join(strings.Fields(must(Features(r, untrained(r), 4, 1))), " ")
		for table := range strings.Lines(b.Get(`[...document.querySelectorAll("#seen table")].map(table =>
			[...table.querySelectorAll("td")].map(cell => cell.textContent).join(" ")).join("\n")`)) {
			b.Want(fmt.Sprintf("%q.includes(%q)", listing, strings.TrimSpace(table)), "true")
		}
		b.WantTidy("features-" + r.Game)
	}
}
