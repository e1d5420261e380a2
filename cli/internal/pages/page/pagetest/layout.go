package pagetest

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// Screen is the size of a window.
type Screen struct{ Width, Height int64 }

// Screens has a small laptop, and a phone held upright and sideways.
var Screens = []Screen{{1280, 720}, {390, 844}, {844, 390}}

// Use gives the tab a screen. One smaller than a laptop's is a touch screen.
func (b *Browser) Use(screen Screen) {
	b.t.Helper()
	var options []chromedp.EmulateViewportOption
	if screen.Width < 1000 {
		options = append(options, chromedp.EmulateTouch)
	}
	b.do(chromedp.EmulateViewport(screen.Width, screen.Height, options...))
	b.Await("innerWidth", fmt.Sprint(screen.Width))
	b.Get("dispatchEvent(new Event('resize'))") // the browser's own may wait for the next frame
}

// Faults is an expression for what is cut off or overlaps on the page, one a line.
//
//go:embed faults.js
var Faults string

// WantTidy checks on each of the Screens that nothing is cut off or overlaps, in frames too, and
// ends on the first. If BROADSIDE_SCREENSHOTS names a folder, it saves a picture of each there.
func (b *Browser) WantTidy(name string) {
	b.t.Helper()
	for _, screen := range Screens {
		b.Use(screen)
		// A frame may hear of its new size some time after its page does.
		b.Get(`Array.from(frames, frame => frame.dispatchEvent(new Event("resize"))).length`)
		inEach := "[window, ...Array.from(frames)].map(({document, innerHeight, scrollY}) => " + Faults + `).join("")`
		if faults := b.Get(inEach); faults != "" {
			b.t.Errorf("%s, on a screen of %v:\n%s", name, screen, faults)
		}
		if dir := os.Getenv("BROADSIDE_SCREENSHOTS"); dir != "" {
			picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%dx%d.png", name, screen.Width, screen.Height)),
					picture, 0o600)
			}
			if err != nil {
				b.t.Fatal(err)
			}
		}
	}
	b.Use(Screens[0])
}
