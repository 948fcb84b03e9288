package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/browser"
	"github.com/winegraph/winegraph/internal/transport/explorer"
)

// visitor is a browser on the explorer. When its test ends, it must have met no console error and
// asked nothing of another host.
type visitor struct {
	*browser.Page
	t    *testing.T
	base string
}

func newVisitor(t *testing.T, base string) visitor {
	page := browser.Open(t)
	page.Emulate(1280, "light")
	requests := page.WatchRequests()
	t.Cleanup(func() {
		assert.Empty(t, page.Errors())
		assert.NotEmpty(t, requests())
		for _, address := range requests() {
			assert.True(t, strings.HasPrefix(address, base+"/"), address)
		}
	})
	return visitor{page, t, base}
}

func (v visitor) settle() {
	v.t.Helper()
	v.Until(`document.querySelector("h1") && !document.querySelector("[aria-busy=true]")`)
}

func (v visitor) open(path string) {
	v.t.Helper()
	v.Visit(v.base + path)
	v.settle()
}

func (v visitor) signIn() {
	v.t.Helper()
	v.Visit(explorer.SignInLink(v.base, apptest.AdminKey))
	v.Shows(".account > button", "Sign out")
}

// audit checks the page on a phone and on a desktop, dark and light.
func (v visitor) audit(name string) {
	v.t.Helper()
	v.settle()
	for _, width := range []int64{375, 1280} {
		for _, scheme := range []string{"dark", "light"} {
			v.Emulate(width, scheme)
			look := fmt.Sprintf("%s-%d-%s", name, width, scheme)
			assert.Empty(v.t, v.SeriousFindings("../transport/explorer/testdata/axe.js.gz"), look)
			assert.True(v.t, browser.Eval[bool](v.Page, "document.documentElement.scrollWidth <= innerWidth"), "%s scrolls sideways", look)
			v.Screenshot("explorer-" + look)
		}
	}
}

func (v visitor) count(selector string) int {
	return browser.Eval[int](v.Page, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// waitForMore waits for more than so many elements.
func (v visitor) waitForMore(selector string, than int) {
	v.t.Helper()
	v.Until(fmt.Sprintf("document.querySelectorAll(%q).length > %d", selector, than))
}

// press activates the button or link with this text.
func (v visitor) press(text string) {
	v.t.Helper()
	find := fmt.Sprintf(`[...document.querySelectorAll("a, button")].find(e => e.textContent.trim() == %q && e.checkVisibility() && !e.disabled)`, text)
	v.Until(find)
	browser.Eval[bool](v.Page, find+".focus(), true")
	browser.Run(v.Page, "press "+text, chromedp.KeyEvent(kb.Enter))
}

// script runs statements in the page.
func (v visitor) script(statements string) {
	v.t.Helper()
	browser.Eval[bool](v.Page, "{"+statements+"}; true")
}

// fill replaces what a field holds.
func (v visitor) fill(selector, text string) {
	v.t.Helper()
	v.waitForMore(selector, 0)
	v.script(fmt.Sprintf(`document.querySelector(%q).select(); document.execCommand("insertText", false, %q)`, selector, text))
}

// choose picks the option with this text.
func (v visitor) choose(selector, option string) {
	v.t.Helper()
	v.Shows(selector, option)
	v.script(fmt.Sprintf(`const list = document.querySelector(%q); list.value = [...list.options].find(o => o.text == %q).value;
		list.dispatchEvent(new Event("change", {bubbles: true}))`, selector, option))
}

func (v visitor) upload(path string) {
	v.t.Helper()
	browser.Run(v.Page, "choose a file", chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{path}))
}

func (v visitor) key(keys string) {
	v.t.Helper()
	browser.Run(v.Page, "press "+keys, chromedp.KeyEvent(keys))
}

// copied presses a button, and returns what it has put on the clipboard.
func (v visitor) copied(button string) string {
	v.t.Helper()
	v.script(`const write = navigator.clipboard.write.bind(navigator.clipboard);
		navigator.clipboard.write = items => write(window.copied = items)`)
	v.press(button)
	v.Shows("[role=status]", "Copied")
	return browser.Eval[string](v.Page, `copied[0].getType("text/plain").then(blob => blob.text())`)
}
