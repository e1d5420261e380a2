package pagetest

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// middle scrolls to the first element that a selector finds, and returns its centre once that stays put: a page may lay
// out only what is in sight. It does so by script, because chromedp's own queries can wait for ever on a page that keeps changing.
func (b *Browser) middle(selector string) (x, y float64) {
	b.t.Helper()
	b.Get(`(async element => {
		window.restingPlace = "";
		const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
		let place;
		for (let still = 0, frames = 0; still < 2 && frames < 20; frames++, await frame()) {
			const before = place;
			element.scrollIntoView({block: "nearest"});
			const box = element.getBoundingClientRect();
			place = [box.x + box.width / 2, box.y + box.height / 2].join(" ");
			still = place === before ? still + 1 : 0;
		}
		window.restingPlace = place;
	})(` + Element(selector) + ")")
	b.Await("restingPlace !== ''", "true")
	place := b.Get("restingPlace")
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		b.t.Fatalf("%s is at %q: %v", selector, place, err)
	}
	return x, y
}

// Click presses the mouse on the middle of an element.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.SlowClick(selector, func() {})
}

// SlowClick is a Click with something done while the button is down.
func (b *Browser) SlowClick(selector string, meanwhile func()) {
	b.t.Helper()
	x, y := b.middle(selector)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	meanwhile()
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// Tap touches the middle of an element.
func (b *Browser) Tap(selector string) {
	b.t.Helper()
	b.do(chromedp.TapXY(b.middle(selector)))
}

// Swipe drags a finger up from the middle of an element, as in scrolling past it.
func (b *Browser) Swipe(selector string) {
	b.t.Helper()
	x, y := b.middle(selector)
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		b.do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
			params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
			_, err := cdp.Call(ctx, t, input.DispatchTouchEvent, params)
			return err
		}))
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	for step := 1.0; step <= 4; step++ {
		touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x + 2*step, Y: y - 20*step})
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
}

// Press types keys; package kb names the special ones.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}
