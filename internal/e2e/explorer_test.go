package e2e_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/catalog/sample"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/browser"
	"github.com/winegraph/winegraph/internal/testkit/torchworker"
	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
	"github.com/winegraph/winegraph/plugins/imagegen/conformance/standin"
)

func TestExplorer(t *testing.T) {
	g := apptest.NewGraph(t)
	openAI := useStandIn(t, standin.OpenAI(t))
	g.Config.ImagesPerDay = 10
	files := sample.Files()
	s := g.Serve(apptest.SampleFile(t), apptest.File(t, files[1].Name, files[1].Content), apptest.File(t, "real.csv", `title,description,points,price
Joseph Drouhin 2009 Clos des Mouches Premier Cru (Beaune),Smoky wood and black cherry.,94,89
Joseph Drouhin 2009 Chambolle-Musigny,Silky strawberry.,91,60
Château Lynch-Bages 2010 Pauillac,Cassis and cedar.,96,150
`))
	g.MustRun("import", "--seller", sample.Seller, apptest.File(t, files[2].Name, files[2].Content))
	_, err := s.Mirror.Latest(t.Context())
	require.NoError(t, err)
	wineOf := func(title string) string {
		return s.Query(`query($title: String!) { matchWine(wine: {title: $title}) { wine { id } } }`, apptest.Vars{"title": title}).Get("matchWine.0.wine.id").Str
	}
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
		v.Shows(".results h2", "0 wines")
		v.open("/?q=cheapest+French+or+Italian+red&country=Italy")
		cheapest := s.Query(`{ wines(filter: {country: ["Italy"], style: [RED]}, orderBy: {field: PRICE}) { nodes { price } } }`, nil)
		assert.Equal(t, "$"+cheapest.Get("wines.nodes.0.price").String(), v.Text(".wine .price"))
		v.Shows(".reason", "points")
		v.Shows("[name=country]", "France")
		v.open("/?q=joseph+drouhin+clos+des+mouchs")
		assert.Contains(t, v.Text(".wine a"), "Clos des Mouches")
		v.open("/?q=what+does+Barolo+taste+like")
		v.Shows(".answer", "Nebbiolo")
		assert.NotContains(t, v.Text("[name=region]"), "Bordeaux")
		v.open("/?q=vegan+red")
		v.Shows(".understood", "Cannot be checked")
		assert.Zero(t, v.count(".wine"))

		v.open("/?q=" + url.QueryEscape(`"cigar box"`))
		v.Shows(".quote mark", "igar")
		assert.Zero(t, v.count("[name=meaning]"), "there are no embeddings")
		v.open("/?q=zzzzqqq")
		v.press("Search for the words instead")
		v.Shows(".empty", "No wine matches")

		v.open("/")
		v.Type("[role=combobox]", "nebbi")
		v.Shows("[role=option]", "Nebbiolo")
		v.Type("[role=combobox]", kb.ArrowDown+kb.Enter)
		v.Shows("h1", "Nebbiolo")
	})

	t.Run("filters", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.open("/explore/")
		assert.Equal(t, "/", browser.Eval[string](v.Page, "location.pathname"))
		v.open("/?variety=" + idOf("varieties", "Riesling"))
		v.Click("[name=variety] :checked")
		v.Until(`location.search == ""`)
		v.Click("[name=sweetness] label:last-of-type")
		v.Shows(".chosen", "Sweetness: sweet")
		v.Shows(".results h2", wines(`{taste: {sweetness: {gte: 0.5}}}`))

		v.open("/?q=Nulle+Part+2015")
		v.choose("[aria-label=Seller]", "In stock at "+sample.Seller)
		v.Shows(".wine .price", "$155")

		v.open("/")
		v.script(`window.realFetch = fetch; fetch = () => Promise.reject()`)
		v.press("Show more")
		v.Shows(".problem", "does not answer")
		assert.Equal(t, 20, v.count(".wine"))
		v.script(`fetch = realFetch`)
		v.press("Try again")
		v.waitForMore(".wine", 39)

		v.Emulate(375, "light")
		v.open("/")
		v.Click(".facets summary")
		v.press("Show more")
		v.waitForMore(".wine", 39)
		v.script(`document.querySelectorAll(".wine a")[30].scrollIntoView(); window.left = scrollY; document.querySelectorAll(".wine a")[30].click()`)
		v.Until(`document.querySelector(".bottle")`)
		v.script(`history.back()`)
		v.Until(`left > 2000 && document.querySelector(".facets[open]") && Math.abs(scrollY - left) < 2`)
	})

	t.Run("a wine of several sources", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.signIn()
		v.open("/explore/" + wineOf("Château Nulle Part Pauillac 2015"))
		assert.Equal(t, 4, v.count(".critics .review"))
		v.Shows(".gauge", "Consensus")
		v.Shows(".cuvee", "2016")
		v.Shows(".taste", "tannin")
		v.Shows("article", "155.00 USD")
		v.Shows("[aria-label=Facts]", "Stated by a source")
		v.audit("critics")

		v.press("Edit")
		v.fill("[name=alcohol]", "13,5")
		v.audit("edit")
		v.press("Save")
		v.Shows("[aria-label=Facts]", "13.5Set by a curator")
		assert.Equal(t, 1, strings.Count(v.Text("[aria-label=Facts]"), "curator"))
		v.press("Undo")
		v.Shows(".curations", "undone")
		assert.NotContains(t, v.Text("[aria-label=Facts]"), "curator")
	})

	t.Run("images", func(t *testing.T) {
		v, page := newVisitor(t, s.URL), "/explore/"+wineOf("Château Lynch-Bages 2010 Pauillac")
		v.signIn()
		v.open(page)
		openAI.Inject(conformance.LostReply)
		v.press("Order from openai (paid)")
		v.Shows(".order", "may have been charged")
		openAI.Inject(conformance.None)
		v.open(page)
		v.press("Order it again")
		v.waitForMore(".picture", 0)
		assert.Equal(t, 2, openAI.Orders())
		_, _, picture := fetchImage(t, browser.Eval[string](v.Page, `document.querySelector(".picture img").src`), "")
		v.press("Delete…")
		v.press("Delete the image")
		v.Until(`!document.querySelector(".picture")`)

		v.Click(".midjourney summary")
		assert.Contains(t, v.copied("Copy the prompt"), "--ar 2:3")
		v.upload(apptest.File(t, "made.png", string(picture)))
		v.Shows(".picture", "Midjourney")
	})

	t.Run("curate", func(t *testing.T) {
		for _, title := range []string{"Joseph Drouhin 2009 Clos des Mouches Réserve (Beaune)", "Joseph Drouhin 2009 Chambolle-Musigny Vieilles Vignes"} {
			s.Query(`mutation($title: String!) { addReview(input: {wine: {title: $title}, text: $title}) { __typename } }`, apptest.Vars{"title": title})
		}
		v, before := newVisitor(t, s.URL), wines("{}")
		v.signIn()
		v.open("/explore/curate")
		pair := v.Text(".pair")
		v.audit("curate")
		for key, summary := range map[string]string{"1": "erged", "d": "differ"} {
			v.key(key)
			v.Shows(".curations li:first-child", summary)
			v.settle()
			assert.Equal(t, key == "d", before == wines("{}"))
			v.key("u")
			v.Shows(".curations li:first-child", "undone")
			v.settle()
			assert.Equal(t, pair, v.Text(".pair"))
		}
		v.key("s")
		v.Until(fmt.Sprintf(`document.querySelector(".pair")?.innerText != %q`, pair))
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
		v.Shows(".place", "Médoc")
		v.Type("[role=combobox]", "Rioja")
		v.Shows("[role=option]", "Rioja")
		v.Type("[role=combobox]", strings.Repeat(kb.Backspace, 5)+"Piedmont"+kb.Enter)
		v.Shows(".radar .legend", "Piedmont")
		assert.Equal(t, 2, v.count(".radar .shape"))
		v.Shows(".vintage-chart", "Bordeaux")
		v.audit("region")

		for list, name := range map[string]string{"regions": "Bordeaux", "varieties": "Cabernet Sauvignon"} {
			page := "/explore/" + idOf(list, name)
			v.open(page)
			links := browser.Eval[[][]string](v.Page, `[...document.querySelectorAll(".bars li:first-child")].map(bar =>
				[bar.querySelector("a").getAttribute("href"), bar.querySelector(".hint").textContent.match(/(\d+)( wines?)?$/)[1]])`)
			assert.GreaterOrEqual(t, len(links), 3)
			for _, link := range links {
				v.open(link[0])
				assert.Equal(t, link[1], strings.Fields(v.Text(".results h2"))[0], link[0])
			}
		}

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
		v.fill("textarea", "Firm and dark. Cellar for 5 years, then drink through 2095.")
		v.Shows(".gauges", "has yet to open")
		v.open("/explore/analyse")
		v.Shows(".gauges", fmt.Sprint(time.Now().Year()+5, " to 2095"))
	})

	t.Run("graph and Cypher", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.open("/explore/graph")
		v.waitForMore(".node", 5)
		before := v.count(".node")
		v.Type(`.node[data-kind=DESCRIPTOR]`, kb.Enter)
		v.waitForMore(".node", before)
		v.audit("graph")
		v.open("/explore/graph?from=" + idOf("publications", sample.Publication))
		for range 2 {
			before = v.count(".graph line")
			v.press("Show more")
			v.waitForMore(".graph line", before)
		}

		v.signIn()
		v.open("/explore/cypher")
		v.press("Run")
		v.waitForMore(".graph line", 5)
		v.press("Table")
		v.waitForMore("tbody tr", 5)
		v.Click(".recipes button")
		v.Until(`document.querySelector("thead") && document.querySelector("thead").textContent != "path"`)
		v.audit("cypher")
		for _, refused := range []string{"MATCH (n) DETACH DELETE n", "CALL db.lables()"} {
			v.open("/explore/cypher")
			v.fill("textarea", refused)
			v.press("Run")
			v.waitForMore(".problem", 0)
			assert.Zero(t, v.count(".locked"), refused)
		}

		v.fill("textarea", "RETURN $five / 2 AS half, $large + 2 AS large")
		v.fill(".cypher input", `{"five": 5.0, "large": 9007199254740993}`)
		v.open("/explore/cypher")
		v.press("Run")
		v.Shows("tbody", "2.59007199254740995")
		assert.Equal(t, []string{"half,large", "2.5,9007199254740995"}, strings.Fields(v.copied("Copy as CSV")))
		v.script(`URL.createObjectURL = file => (window.saved = file, "#"); HTMLAnchorElement.prototype.click = () => {}`)
		v.press("Download JSON Lines")
		v.Until("window.saved")
		assert.Contains(t, browser.Eval[string](v.Page, "saved.text()"), `"large":9007199254740995`)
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

	t.Run("a revoked key", func(t *testing.T) {
		v := visitor{browser.Open(t), t, s.URL} // The console will have the refusals.
		v.Visit(s.URL + "/#key=revoked")
		v.press("Sign out to go on without one")
		v.waitForMore(".wine", 0)
	})

	t.Run("data", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.open("/explore/data")
		total := v.Text(".figures dd")
		v.upload(apptest.File(t, "dates.csv", "title,description,points,date\nDated 2020,Plum.,4,1/2/2021\n"))
		v.Type(".locked [name=key]", apptest.AdminKey+kb.Enter)
		v.Shows(".preview .problem", "say so with “Date order”")
		v.choose("[name=dateOrder]", "Day, month, year")
		v.fill("[name=scale]", "5")
		v.Shows("[aria-label='The first rows']", "2021-02-01")
		v.press("Cancel")

		v.upload(apptest.File(t, "cellar.csv", "title,description,points,outlay\nDropped 2020,Plum and cedar.,90,31\nFaulty 2020,Thin.,900,\n,,88,\n"))
		v.choose("[name=outlay]", "price")
		v.Shows("[aria-label='The first rows']", "Plum and cedar.9031")
		v.Shows(".followed", "rejected")
		v.audit("preview")
		assert.Equal(t, total, v.Text(".figures dd"))
		v.press("Import")
		v.Shows(".upload .job", "Import: cellar.csvSucceeded")
		v.Shows(".import", "cellar.csv")
		assert.NotEqual(t, total, v.Text(".figures dd"))
		v.audit("data")
		v.press("Undo…")
		v.press("Undo the import")
		v.Shows(".undoing", "Removed")
		v.Until(fmt.Sprintf(`document.querySelector(".figures dd").textContent == %q`, total))
	})

	t.Run("models", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.signIn()
		v.open("/explore/models")
		v.Shows(".model", "Accuracy")
		v.press("Train")
		v.Shows(".model h2", "version 2")
		v.audit("models")
		v.Shows(".job", "Train: linearSucceeded")
		v.press("Delete…")
		v.press("Delete the model")
		v.Until(`document.querySelectorAll(".model").length == 1`)
	})

	t.Run("GraphiQL", func(t *testing.T) {
		v := newVisitor(t, s.URL)
		v.Visit(s.URL + "/graphql")
		v.Shows(".CodeMirror", "Shelf")
		v.Click(".graphiql-execute-button")
		v.Shows(".result-window", "totalCount")
		v.Click(`[aria-label="Show Documentation Explorer"]`)
		v.Shows(".graphiql-doc-explorer", "Mutation")

		v.Click(`[data-name=headers]`)
		v.Until(`document.querySelectorAll(".CodeMirror").length > 3`)
		v.script(`const editors = [...document.querySelectorAll(".CodeMirror")].map(e => e.CodeMirror);
			editors[0].setValue("subscription Added { reviewAdded(after: 0) { __typename } }");
			editors[2].setValue('{"Authorization": "Bearer ` + apptest.AdminKey + `"}');
			const send = WebSocket.prototype.send;
			WebSocket.prototype.send = function(message) { window.opening ??= message; send.call(this, message) }`)
		v.Shows(".graphiql-tab-active", "Added")
		v.Click(".graphiql-execute-button")
		v.Shows(".result-window", "reviewAdded")
		assert.Contains(t, browser.Eval[string](v.Page, "opening"), apptest.AdminKey)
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
