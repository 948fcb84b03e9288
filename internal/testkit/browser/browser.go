// Package browser drives a headless Chromium in tests. Selectors are CSS, and each step waits for
// its element. For anything else, pass Page.Context to chromedp.
package browser

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

const patience = time.Minute

// Page is the one tab of a browser with a new profile.
type Page struct {
	t   testing.TB
	tab context.Context

	mu     sync.Mutex
	errors []string
}

// Open starts Chromium or Chrome, from WINEGRAPH_TEST_BROWSER or wherever it is installed, and
// closes it when the test ends. It can reach loopback alone.
func Open(t testing.TB) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)
	if path := os.Getenv("WINEGRAPH_TEST_BROWSER"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	program, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(program)
	t.Cleanup(func() {
		closeTab()
		stop()
	})
	require.NoError(t, chromedp.Do(tab), "install Chromium (.ci/steps/10-chromium.sh), or set WINEGRAPH_TEST_BROWSER")

	page := &Page{t: t, tab: tab}
	messages := chromedp.Console(tab)
	go func() {
		for message, err := range messages {
			if err == nil && (message.Type == "error" || message.IsException()) {
				page.mu.Lock()
				page.errors = append(page.errors, message.String()+" at "+message.URL)
				page.mu.Unlock()
			}
		}
	}()
	return page
}

// Context is the tab, for chromedp.
func (p *Page) Context() context.Context { return p.tab }

// Run does a chromedp action, and fails the test if it fails or takes a minute.
func Run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(p.t, err, what)
	return result
}

// Eval is the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Run(p, "evaluate", chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Visit loads a page.
func (p *Page) Visit(url string) {
	p.t.Helper()
	Run(p, "visit "+url, chromedp.Navigate(url))
}

// Click clicks an element with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	Run(p, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Follow clicks a link or a submit button, and waits for the next page to load.
func (p *Page) Follow(selector string) {
	p.t.Helper()
	Run(p, "follow "+selector, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.RunResponse(ctx, chromedp.Click(chromedp.CSS(selector)))
		return err
	}))
}

// Type sends keys to an element.
func (p *Page) Type(selector, keys string) {
	p.t.Helper()
	Run(p, "type into "+selector, chromedp.SendKeys(chromedp.CSS(selector), keys))
}

// Text is an element's visible text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Run(p, "read "+selector, chromedp.Text(chromedp.CSS(selector)))
}

// Errors lists the console's errors and uncaught exceptions so far.
func (p *Page) Errors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return append([]string(nil), p.errors...)
}

// Screenshot saves the whole page as name.png, if WINEGRAPH_TEST_SCREENSHOTS names a folder.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	if folder := os.Getenv("WINEGRAPH_TEST_SCREENSHOTS"); folder != "" {
		const lossless = 100
		image := Run(p, "screenshot", chromedp.FullScreenshot(lossless))
		require.NoError(p.t, os.WriteFile(filepath.Join(folder, name+".png"), image, 0o644))
	}
}
