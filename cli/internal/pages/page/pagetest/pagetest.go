// Package pagetest opens pages in headless Chromium, for tests.
package pagetest

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Hostile is text that tries to leave every context that a page could put it in.
// Whatever it manages to create has the class "injected".
const Hostile = `</script></title><img class=injected src=x.png onerror=alert(1)>"'<!--<script>&amp;{{.}}` +
	"`${1}`\u2028\u202e"

// Browser is one tab. Its test fails if a page logs an error or asks for anything but itself.
type Browser struct {
	t   testing.TB
	ctx context.Context

	mutex      sync.Mutex
	address    string
	complaints []string
}

// New starts the browser named by BROADSIDE_CHROMIUM, or else chromium. Without one it skips the test.
func New(t testing.TB) *Browser {
	t.Helper()
	setting := os.Getenv("BROADSIDE_CHROMIUM")
	program, err := exec.LookPath(cmp.Or(setting, "chromium"))
	if err != nil && setting == "" {
		t.Skip("chromium is not on PATH, and BROADSIDE_CHROMIUM is not set")
	} else if err != nil {
		t.Fatal(err)
	}
	const patience = 30 * time.Minute // for a loaded machine; go test has a limit of its own
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1280, 800),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, expire := context.WithTimeout(context.Background(), patience)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &Browser{t: t, ctx: ctx}
	t.Cleanup(func() {
		closeTab()
		stop()
		expire()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, complaint := range b.complaints {
			t.Error(complaint)
		}
	})
	if err := chromedp.Listen(ctx, b.hear); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *Browser) hear(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if address, _, _ := strings.Cut(e.Request.URL, "#"); address != b.address &&
			!strings.HasPrefix(e.Request.URL, "data:") {
			b.complaints = append(b.complaints, "the page asked for "+e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, "the page threw "+e.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			b.complaints = append(b.complaints, "the browser logged "+e.Entry.Text)
		}
	}
}

// Run is t.Run for a check that shares the browser, because starting one is most of the cost.
func (b *Browser) Run(t *testing.T, name string, check func(*testing.T, *Browser)) {
	t.Run(name, func(sub *testing.T) {
		b.t = sub
		defer func() { b.t = t }()
		b.Use(Screens[0])
		check(sub, b)
	})
}

// Open loads a page from a file, as a user would.
func (b *Browser) Open(html []byte) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "page.html")
	if err := os.WriteFile(path, html, 0o600); err != nil {
		b.t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	b.mutex.Lock()
	b.address = address
	b.mutex.Unlock()
	b.do(chromedp.Navigate(address))
}

// Reload loads the page's present address afresh, as someone who was sent it would.
func (b *Browser) Reload() {
	b.t.Helper()
	address := b.Get("location.href")
	b.do(chromedp.Navigate("data:,"), chromedp.Navigate(address))
}

func (b *Browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// Get returns the value of a JavaScript expression, as text.
func (b *Browser) Get(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Want checks the value of a JavaScript expression.
func (b *Browser) Want(expression, want string) {
	b.t.Helper()
	if got := b.Get(expression); got != want {
		b.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// Await waits until a JavaScript expression has a value.
func (b *Browser) Await(expression, want string) {
	b.t.Helper()
	for start := time.Now(); b.Get(expression) != want; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			b.t.Fatalf("%s stays %q, want %q", expression, b.Get(expression), want)
		}
	}
}

// Element is an expression for the first element that a selector finds.
func Element(selector string) string { return "document.querySelector(`" + selector + "`)" }

// Text is an expression for that element's text.
func Text(selector string) string { return Element(selector) + ".textContent" }

// Count is an expression for the number of elements that a selector finds.
func Count(selector string) string { return "document.querySelectorAll(`" + selector + "`).length" }
