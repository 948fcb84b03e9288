package e2e_test

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
)

// shopperQuestion is a line of testdata/shoppers.jsonl, which is model-written. Its checks are of the first five hits.
type shopperQuestion struct {
	Kind, Question string
	// Shop keeps to the shop's stock.
	Shop   bool
	Intent []string
	// Hits is "some", "none" or "any". OrUnmet also accepts no hits, with a demand that is unmet.
	Hits           string
	Unmet, OrUnmet bool
	// Demand holds for every hit, as All does, but is one that must never be broken.
	Demand, All, Most, First, Any wineCheck
	// Wineries is the least number of different ones.
	Wineries      int
	Text, NotText []string
}

// wineCheck has a pattern or a range for some of a hit's facts.
type wineCheck map[string]json.RawMessage

const shopperHits = `hits { offer { convertedPrice tags } wine { title vintage points price style winery { name } varieties { name } region { path { name } }
	taste { sweetness body tannin acidity oak } reviews { nodes { text } } offers { nodes { tags } } } }`

var checkedFacts = map[string]string{
	"grape": "wine.varieties.#.name", "place": "wine.region.path.#.name", "winery": "wine.winery.name", "title": "wine.title",
	"note": "wine.reviews.nodes.#.text", "tag": "wine.offers.nodes.#.tags|@flatten",
	"price": "wine.price", "points": "wine.points", "vintage": "wine.vintage",
}

func matchesLoosely(pattern, text string) bool {
	plain := func(text string) string {
		text, _, _ = transform.String(transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn))), text)
		return text
	}
	return regexp.MustCompile("(?i)" + plain(pattern)).MatchString(plain(text))
}

func (c wineCheck) holds(hit gjson.Result) bool {
	for key, raw := range c {
		want, fact := gjson.ParseBytes(raw), hit.Get(checkedFacts[key])
		holdsNested := func(nested gjson.Result) bool {
			var inner wineCheck
			return json.Unmarshal([]byte(nested.Raw), &inner) == nil && inner.holds(hit)
		}
		if checkedFacts[key] == "" {
			fact = hit.Get("wine.taste." + key)
		} else if shelf := hit.Get("offer.convertedPrice"); key == "price" && shelf.Type == gjson.Number {
			fact = shelf
		}
		var holds bool
		switch {
		case key == "or":
			holds = slices.ContainsFunc(want.Array(), holdsNested)
		case key == "not":
			holds = !holdsNested(want)
		case key == "style":
			holds = slices.Contains(apptest.Strings(want, "@this"), hit.Get("wine.style").Str)
		case want.IsObject():
			holds = fact.Type == gjson.Number && fact.Num >= want.Get("min").Num && (!want.Get("max").Exists() || fact.Num <= want.Get("max").Num)
		default:
			holds = slices.ContainsFunc(fact.Array(), func(text gjson.Result) bool { return matchesLoosely(want.Str, text.Str) })
		}
		if !holds {
			return false
		}
	}
	return true
}

// faults names the checks that an answer fails.
func (q shopperQuestion) faults(answer gjson.Result) (faults []string) {
	hits, text, isUnmet := answer.Get("hits").Array(), answer.Get("text").Str, answer.Get("unmet.#").Int() > 0
	if q.OrUnmet && isUnmet && len(hits) == 0 {
		q.Hits, q.Wineries, q.Text = "none", 0, nil
	}
	meeting := func(c wineCheck) int {
		return len(slices.DeleteFunc(slices.Clone(hits), func(hit gjson.Result) bool { return !c.holds(hit) }))
	}
	for name, holds := range map[string]bool{
		"intent":   len(q.Intent) == 0 || slices.Contains(q.Intent, answer.Get("intent").Str),
		"hits":     q.Hits != "some" && q.Hits != "none" || (q.Hits == "some") == (len(hits) > 0),
		"unmet":    !q.Unmet || isUnmet,
		"demand":   meeting(q.Demand) == len(hits),
		"all":      meeting(q.All) == len(hits),
		"most":     len(hits) == 0 || 2*meeting(q.Most) > len(hits),
		"first":    len(hits) == 0 || q.First.holds(hits[0]),
		"any":      len(hits) == 0 || meeting(q.Any) > 0,
		"wineries": len(kg.Distinct(apptest.Strings(answer, "hits.#.wine.winery.name"))) >= q.Wineries,
		"text":     !slices.ContainsFunc(q.Text, func(pattern string) bool { return !matchesLoosely(pattern, text) }),
		"notText":  !slices.ContainsFunc(q.NotText, func(pattern string) bool { return matchesLoosely(pattern, text) }),
	} {
		if !holds {
			faults = append(faults, name)
		}
	}
	return faults
}

func askAsShoppers(t *testing.T, c apptest.Client) {
	lines, err := os.ReadFile("testdata/shoppers.jsonl")
	require.NoError(t, err)
	for line := range strings.Lines(string(lines)) {
		var q shopperQuestion
		require.NoError(t, json.Unmarshal([]byte(line), &q))
		variables := vars{"question": q.Question}
		if q.Shop {
			variables["within"] = inStockAt("Shop")
		}
		answer := c.Query(`query($question: String!, $within: WineFilter) { ask(question: $question, within: $within, first: 5) {
			intent text understood ignored unmet `+shopperHits+` } }`, variables).Get("ask")
		if faults := q.faults(answer); faults != nil {
			t.Errorf("fails %v: %s%s\n%s", faults, line, answer.Get("[intent,text,understood,ignored]").Raw,
				strings.Join(apptest.Strings(answer, "hits.#.wine.[title,price,style,taste.@values]"), "\n"))
		}
	}
}

func searchAsShoppers(t *testing.T, c apptest.Client) {
	search := func(text string) gjson.Result {
		return c.Query(`query($text: String!) { search(text: $text, first: 5) { totalCount `+shopperHits+` } }`, vars{"text": text}).Get("search")
	}
	for short, long := range map[string]string{
		"st emilion": "saint emilion", "mt veeder": "mount veeder", "1er cru chablis": "premier cru chablis", "chateau sainte michelle": "chateau ste michelle",
	} {
		assert.Equal(t, search(long).Get("totalCount").Int(), search(short).Get("totalCount").Int(), short)
		assert.NotZero(t, search(short).Get("totalCount").Int(), short)
	}
	assert.Contains(t, search("dom p").Get("hits.0.wine.title").Str, "Dom Pérignon", "the last word may be unfinished")
	for text, want := range map[string]string{
		"whisper angel":                  `{"title": "Whispering Angel"}`,
		"cdp":                            `{"place": "Châteauneuf-du-Pape"}`,
		"white burgundy":                 `{"place": "Burgundy", "style": ["WHITE"]}`,
		"napa cab 2012":                  `{"place": "Napa", "grape": "Cabernet", "vintage": {"min": 2012, "max": 2012}}`,
		"joseph drouhin clos des mouchs": `{"title": "Drouhin.*Clos des Mouches"}`,
		"bodga norton malbec":            `{"title": "Bodega Norton.*Malbec"}`,
		"gruner veltliner brundlmayr":    `{"winery": "Bründlmayer", "grape": "Grüner"}`,
		"Piattelli 2010 Premium Cabernet Sauvignon (Tupungato)": `{"title": "Piattelli 2010 Premium Cabernet"}`,
	} {
		var check wineCheck
		require.NoError(t, json.Unmarshal([]byte(want), &check))
		asked := c.Query(`query($text: String!) { ask(question: $text, first: 1) { `+shopperHits+` } }`, vars{"text": text}).Get("ask")
		for way, found := range map[string]gjson.Result{"search": search(text), "ask": asked} {
			assert.True(t, check.holds(found.Get("hits.0")), "%s %s: %s", way, text, found.Get("hits.#.wine.title"))
		}
	}
}
