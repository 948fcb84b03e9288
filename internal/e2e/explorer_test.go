package e2e_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/browser"
	"github.com/winegraph/winegraph/internal/testkit/torchworker"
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

// audit checks the page on a dark phone and on a light desktop.
func (v visitor) audit(name string) {
	v.t.Helper()
	v.settle()
	for _, look := range []struct {
		width  int64
		scheme string
	}{{390, "dark"}, {1280, "light"}} {
		v.Emulate(look.width, look.scheme)
		assert.Empty(v.t, v.SeriousFindings("../transport/explorer/testdata/axe.js.gz"), "%s, %s", name, look.scheme)
		assert.True(v.t, browser.Eval[bool](v.Page, "document.documentElement.scrollWidth <= innerWidth"), "%s scrolls sideways at %d", name, look.width)
		v.Screenshot("explorer-" + name + "-" + look.scheme)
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
	find := fmt.Sprintf(`[...document.querySelectorAll("a, button")].find(e => e.textContent.trim() == %q && e.checkVisibility())`, text)
	v.Until(find)
	browser.Eval[bool](v.Page, find+".focus(), true")
	browser.Run(v.Page, "press "+text, chromedp.KeyEvent(kb.Enter))
}

func TestExplorer(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.SampleFile(t))
	wines := func(filter string) string {
		return s.Query(`{ wines(filter: `+filter+`) { totalCount } }`, nil).Get("wines.totalCount").String() + " wine"
	}
	idOf := func(list, name string) string {
		return s.Query(`{ `+list+`(filter: {name: ["`+name+`"]}) { nodes { id } } }`, nil).Get(list + ".nodes.0.id").String()
	}

	t.Run("browse", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.open("/")
		v.Shows(".results h2", wines("{}"))
		v.audit("browse")
		v.press("Show more")
		v.waitForMore(".wine", 39)

		v.Click(`[name=country] label`)
		v.Shows(".chosen", "France")
		v.Shows(".results h2", wines(`{country: ["France"]}`))
		v.Type(`.slice[data-name=Fruity]`, kb.Enter)
		v.Type(`.slice[data-name=cherry]`, kb.Enter)
		narrowed := wines(`{country: ["France"], descriptors: {all: ["cherry"]}}`)
		v.Shows(".results h2", narrowed)
		require.Equal(t, "?country=France&descriptor=cherry", browser.Eval[string](v.Page, "location.search"))
		v.open("/?country=France&descriptor=cherry")
		v.Shows(".results h2", narrowed)

		v.open("/")
		v.Type("[role=combobox]", "Italian red under $40"+kb.Enter)
		v.Shows(".understood", "Italy")
		v.Shows(".results h2", wines(`{country: ["Italy"], style: [RED], price: {lt: 40}}`))
		v.audit("question")
		v.open("/?q=Italian+red&country=France")
		v.Shows(".empty", "No wine matches")
		v.open("/?q=cheapest+red&country=France")
		cheapest := s.Query(`{ wines(filter: {country: ["France"], style: [RED]}, orderBy: {field: PRICE}) { nodes { price } } }`, nil)
		assert.Equal(t, "$"+cheapest.Get("wines.nodes.0.price").String(), v.Text(".wine .price"))

		v.open("/?q=" + url.QueryEscape(`"cigar box"`))
		v.Shows(".quote mark", "igar")
		v.Click("[name=meaning]")
		v.Shows(".without-meaning", "winegraph embed")
		v.Shows(".quote mark", "igar")
		v.audit("meaning")
		v.open("/?q=zzzzqqq")
		v.Shows(".empty", "No wine matches")

		v.open("/")
		v.Type("[role=combobox]", "nebbi")
		v.Shows("[role=option]", "Nebbiolo")
		v.Type("[role=combobox]", kb.ArrowDown+kb.Enter)
		v.Shows("h1", "Nebbiolo")
	})

	t.Run("wine", func(t *testing.T) {
		const markup = `<img src="/x"><b>b</b>`
		review := s.Query(`mutation($text: String!, $title: String!) {
			addReview(input: {wine: {title: $title}, text: $text, points: 91}) { review { wine { id } } } }`,
			apptest.Vars{"title": "Marked " + markup + " 2019", "text": "🍷 " + markup + " Black cherry and garrigue, with no oak. Drink 2024-2031."})
		v := newVisitor(t, s.URL)
		v.open("/explore/" + review.Get("addReview.review.wine.id").String())
		v.Shows("h1", markup)
		v.Shows(".note", markup)
		assert.Zero(t, v.count("main b, main img"))
		assert.Equal(t, "Black cherry", v.Text(".mention"))
		assert.Contains(t, v.Text(".mention.denied"), "oak")
		v.Shows(".glossary", "garrigue")
		v.Shows(".gauges", "2024 to 2031")
		v.Shows(".gauges", "given 91")
		assert.Positive(t, v.count(".radar .shape"))
		assert.Positive(t, v.count(".wine .chip"), "similar wines, with what they share")

		v.press("Draw a poster")
		v.Type(".locked [name=key]", apptest.AdminKey+kb.Enter)
		v.Until(`document.querySelector(".picture img")?.naturalWidth`)
		v.audit("wine")

		v.open("/explore/wine_0000000000000000")
		v.Shows("h1", "no such page")
	})

	t.Run("terms", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.open("/explore/atlas")
		v.audit("atlas")
		v.press("Bordeaux")
		v.Shows("h1", "Bordeaux")
		v.Type("[role=combobox]", "Piedmont")
		v.Shows("[role=option]", "Piedmont")
		v.Type("[role=combobox]", kb.Enter)
		v.Shows(".radar .legend", "Piedmont")
		assert.Equal(t, 2, v.count(".radar .shape"))
		v.audit("region")

		for list, name := range map[string]string{"varieties": "Riesling", "tasters": "Sample A", "descriptors": "cherry"} {
			v.open("/explore/" + idOf(list, name))
			v.Shows("h1", name)
			assert.Positive(t, v.count(".slice"), name)
			assert.Zero(t, v.count(".problem"), name)
		}
	})

	t.Run("analyse", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.open("/explore/analyse")
		v.Shows(".gauges", "Predicted points")
		v.Shows(".empty", "No attention network")
		v.Type("textarea", " A hint of lychee.")
		v.Shows(".mention", "lychee")
		v.audit("analyse")
	})

	t.Run("graph and Cypher", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.open("/explore/graph")
		v.waitForMore(".node", 5)
		before := v.count(".node")
		v.Type(`.node[data-kind=DESCRIPTOR]`, kb.Enter)
		v.waitForMore(".node", before)
		v.audit("graph")

		v.signIn()
		v.open("/explore/cypher")
		v.press("Run")
		v.waitForMore(".graph line", 5)
		v.press("Table")
		v.waitForMore("tbody tr", 5)
		v.Click(".recipes button")
		v.Until(`document.querySelector("thead") && document.querySelector("thead").textContent != "path"`)
		v.audit("cypher")
		v.Type("textarea", " UNION MATCH (n) DETACH DELETE n")
		v.press("Run")
		v.Until(`document.querySelector(".problem")`)
	})

	t.Run("the sign-in link leaves no trace of its key", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.signIn()
		assert.Equal(t, s.URL+"/", browser.Eval[string](v.Page, "location.href"))
		for _, entry := range browser.Run(v.Page, "read the history", chromedp.NavigationEntries()).Entries {
			assert.NotContains(t, entry.URL, apptest.AdminKey)
		}
		v.press("Sign out")
		assert.Zero(t, browser.Eval[int](v.Page, "sessionStorage.length + localStorage.length"))
	})

	t.Run("data", func(t *testing.T) {
		file := apptest.File(t, "cellar.csv", "title,description,points\nDropped 2020,Plum and cedar.,90\nFaulty 2020,Thin.,900\n,,88\n")
		v := newVisitor(t, s.URL)
		v.open("/explore/data")
		browser.Run(v.Page, "choose a file", chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{file}))
		v.Type(".locked [name=key]", apptest.AdminKey+kb.Enter)
		v.Shows(".import summary", "rejected")
		v.Shows(".import", "cellar.csv")
		v.audit("data")
		v.press("Undo…")
		v.press("Undo the import")
		v.Until(`document.querySelectorAll(".import").length == 1`)
	})

	t.Run("models", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.signIn()
		v.open("/explore/models")
		v.Shows(".model", "Accuracy")
		v.press("Train")
		v.Shows(".model h2", "version 2")
		v.audit("models")
	})

	t.Run("GraphiQL", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.Visit(s.URL + "/graphql")
		v.Shows(".CodeMirror", "Shelf")
		v.Click(".graphiql-execute-button")
		v.Shows(".result-window", "totalCount")
		v.Click(`[aria-label="Show Documentation Explorer"]`)
		v.Shows(".graphiql-doc-explorer", "Mutation")
	})

	t.Run("attention and learning curves", func(t *testing.T) {
		g.Config.Neural.Worker.Path = torchworker.Path(t)
		s.Stop()
		g.MustRun("train", "--model", "han:epochs=2,hidden=8", "--torch-worker", g.Config.Neural.Worker.Path)
		v := newVisitor(t, g.Serve().URL)
		v.open("/explore/models")
		assert.Equal(t, 4, v.count(".model .curve"))
		v.open("/explore/analyse")
		v.Shows(".attention mark", "violets")
		v.audit("attention")
	})
}
