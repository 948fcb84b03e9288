package browser

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Until waits for a JavaScript expression to be true.
func (p *Page) Until(expression string) {
	p.t.Helper()
	Run(p, "wait until "+expression, chromedp.Poll[bool]("Boolean("+expression+")"))
}

// Shows waits for an element to have some text.
func (p *Page) Shows(selector, text string) {
	p.t.Helper()
	p.Until(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))", selector, text))
}

// Emulate sets the window's width, and the colour scheme: light or dark.
func (p *Page) Emulate(width int64, scheme string) {
	p.t.Helper()
	Run(p, "resize", chromedp.EmulateViewport(width, 900))
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}}
	Run(p, "set the colour scheme", chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, emulation.SetEmulatedMedia, media)
		return err
	}))
}

// WatchRequests returns a function that lists the addresses that the page has asked for since.
func (p *Page) WatchRequests() func() []string {
	var mu sync.Mutex
	var addresses []string
	requests := chromedp.Events(p.tab, network.RequestWillBeSent)
	go func() {
		for sent, err := range requests {
			if err == nil {
				mu.Lock()
				addresses = append(addresses, sent.Request.URL)
				mu.Unlock()
			}
		}
	}()
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return append([]string(nil), addresses...)
	}
}

// SeriousFindings runs the gzipped axe-core script at axePath, and lists its serious and critical findings.
func (p *Page) SeriousFindings(axePath string) []string {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in window`) {
		file, err := os.Open(axePath)
		require.NoError(p.t, err)
		defer file.Close()
		reader, err := gzip.NewReader(file)
		require.NoError(p.t, err)
		script, err := io.ReadAll(reader)
		require.NoError(p.t, err)
		Eval[bool](p, string(script)+";true")
	}
	return Eval[[]string](p, `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => violations
		.filter(v => v.impact == "serious" || v.impact == "critical")
		.flatMap(v => v.nodes.map(node => v.id + ": " + node.html + " " + node.failureSummary)))`)
}
