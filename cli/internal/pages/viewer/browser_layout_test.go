package viewer

import (
	"testing"

	"github.com/broadside/broadside/cli/internal/pages/page/pagetest"
	"github.com/broadside/broadside/cli/internal/replay/replaytest"
	"github.com/broadside/broadside/env"
)

// checkEveryTurn wants the charts and the marks to keep their places, and
// each row of options to have the order that was played and the model's favourite.
func checkEveryTurn(b *pagetest.Browser) {
	for _, screen := range pagetest.Screens {
		b.Use(screen)
		b.Want(`(() => {
			const { frames } = JSON.parse(document.getElementById("data").textContent);
			const scrub = document.getElementById("scrub"), places = new Set(), lacking = [];
			for (let i = frames.length - 1; i >= 0; i -= 1 + (frames.length >> 6)) {
				scrub.value = i;
				scrub.dispatchEvent(new Event("input"));
				places.add([...document.querySelectorAll(".plot, #marks button")].map(e => e.getBoundingClientRect().top).join());
				frames[i].sides.forEach((side, player) => side.units?.forEach(({ unit, played, options }) => {
					if (!options) return;
					const row = document.querySelector("#unit-" + player + "-" + unit + " .choices");
					const favourite = options.reduce((a, b) => b[2] > a[2] ? b : a)[0];
					const has = (selector, order) => row.querySelector(selector)?.textContent.includes(order);
					if (played && !has(".played", played) || !has(".favourite", favourite)) lacking.push("turn " + (i + 1));
				}));
			}
			return [places.size, ...lacking.slice(0, 3)];
		})()`, "1")
	}
	b.Use(pagetest.Screens[0])
}

// What a mouse reveals by resting on the board, a finger reveals by a tap.
func checkTaps(t *testing.T, b *pagetest.Browser) {
	b.Use(pagetest.Screens[1])
	tap := func(selector, pattern string) {
		b.Tap(selector)
		b.Await("!"+element("#tip")+".hidden && /"+pattern+"/.test("+text("#tip")+")", "true")
	}
	open(b, seaGame(), Options{})
	tap(".barrel", `^4 10: a barrel of 15 rum$`)
	tap("#fog .side1", `^Show what Albatross knew`)
	b.Tap("#forward")
	b.Await(element("#tip")+".hidden", "true")
	r := tower()
	open(b, r, Options{Model: untrained(r)})
	tap(".aim", `^\d+ \d+: \d+%$`)
	tap("#box", `^The box: 9 × 19, from 1 1$`)
	r = replaytest.Play(t, "uttt", env.Setup{League: 2}, "random", "random")
	open(b, r, Options{})
	tap(".cell", `^0 0$`)
}
