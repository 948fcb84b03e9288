package page_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/page"
)

func parse(t *testing.T, html string, own ...*page.Profile) page.Page {
	t.Helper()
	shipped, err := page.Profiles()
	require.NoError(t, err)
	found, err := page.Parse(strings.NewReader(html), "", append(own, shipped...))
	require.NoError(t, err)
	return found
}

func jsonLD(source string) string {
	return `<script type="application/ld+json">` + source + `</script>`
}

func TestSchemaMarkup(t *testing.T) {
	want := []page.Review{{
		"title": "Elm 2015", "price": "20.5", "currency": "EUR", "text": "Plum.", "points": "91", "scale": "100", "taster": "Sample A",
	}}
	const review = `"reviewBody":"Plum.","author":{"name":"Sample A"},"reviewRating":{"ratingValue":"91","bestRating":100}`
	const product = `"@type":["Product"],"name":"Elm 2015","category":"Gifts","offers":[{"price":20.5,"priceCurrency":"EUR"}]`
	for name, html := range map[string]string{
		"review in product": jsonLD(`{broken`) + jsonLD(`{`+product+`,"review":{"@type":"Review",`+review+`}}`),
		"product in review": jsonLD(`[{"@type":"Review",` + review + `,"itemReviewed":{` + product + `}}]`),
		"side by side":      jsonLD(`/*<![CDATA[*/ {`+product+`} /*]]>*/`) + jsonLD(`<!-- [{"@type":"Review",`+review+`}] -->`),
		"linked in a graph": jsonLD(`{"@graph":[{"@type":"Review",` + review + `,"itemReviewed":{"@id":"#a"}},{"@id":"#a",` + product + `},
			{"@type":"Review","reviewBody":"Fast delivery.","itemReviewed":{"@type":"Store","name":"Shop"}}]}`),
		"microdata": `<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Elm <b>2015</b></h1>
			<p itemprop="offers" itemscope><meta itemprop="price" content="20.5"><meta itemprop="priceCurrency" content="EUR"></p>
			<div itemprop="review" itemscope itemtype="https://schema.org/Review"><i itemprop="reviewBody">Plum.</i>
			<p itemprop="author" itemscope><b itemprop="name">Sample A</b></p>
			<p itemprop="reviewRating" itemscope><b itemprop="ratingValue">91</b>/<b itemprop="bestRating">100</b></p></div></div>`,
	} {
		assert.Equal(t, want, parse(t, html).Reviews, name)
	}
}

func TestAProductsDescriptionAndAverageAreNoReview(t *testing.T) {
	found := parse(t, jsonLD(`{"@type":"Product","name":"Elm","description":"Plum
and fig.","aggregateRating":{"ratingValue":4.2},"additionalProperty":{"name":"Vintage","value":2015}}`)+`<a rel="next" href="?p=2">`)
	assert.Equal(t, []page.Review{{"title": "Elm", "text": "", "offer description": "Plum and fig.", "vintage": "2015"}}, found.Reviews)
	assert.Equal(t, []string{"?p=2"}, found.Next)
}

func TestWineEnthusiastProfiles(t *testing.T) {
	list := parse(t, `<ul><li class="review-item"><a class="review-listing" href="/a"></a></li>
		<li class="review-item search-results-ad"><a class="review-listing" href="/ad"></a></li></ul>`)
	assert.Equal(t, page.Page{Follow: []string{"/a"}, PageParameter: "page"}, list)

	info := func(label, value string) string {
		return `<li class="row"><div class="info-label"><span>` + label + `</span></div><div class="info"><span>` + value + `</span></div></li>`
	}
	older := parse(t, jsonLD(`{"@type":"Product","name":"Elm 2015","review":{"datePublished":"1970-01-01"}}`)+
		`<h1>Logo</h1><span id="points">91</span><p class="description">Plum. <span class="taster-area">Sample A</span></p><ul>`+
		info("Price", `$1,070,<a>Buy Now</a>`)+info("Appellation", "<a>Lodi</a>, <a>US</a>")+info("Date Published", "5/1/2021")+"</ul>")
	assert.Subset(t, older.Reviews[0], page.Review{
		"title": "Elm 2015", "text": "Plum.", "taster": "Sample A", "points": "91", "price": "$1,070", "appellation": "Lodi, US", "date": "2021-05-01",
	})

	newer := parse(t, `<h1 class="review-title">Elm 2015</h1><div class="row review__row">Plum. — Sample Taster</div>
		<div class="meta"><div>RATING</div><div>91</div><div>Price</div><div>$70</div></div>`)
	assert.Subset(t, newer.Reviews[0], page.Review{"title": "Elm 2015", "points": "91", "price": "$70", "publication": "Wine Enthusiast"})
}

func TestWineComProductProfile(t *testing.T) {
	critic := func(name, points, note string) string {
		return `<div class="pipProfessionalReviews_list"><b class="pipProfessionalReviews_authorName">` + name +
			`</b><b class="wineRatings_rating">` + points + `</b><p class="pipSecContent_copy">` + note + `</p></div>`
	}
	found := parse(t, `<h1 class="pipName">Elm 2015</h1><b class="productPrice_price-regWhole">79</b><b class="productPrice_price-regFractional">99</b>
		<div class="pipWineNotes"><div class="viewMoreModule_text">Buy it.</div></div>`+critic("Sample A", "91", "Plum.")+critic("Sample B", "92", ""))
	require.Len(t, found.Reviews, 2)
	assert.Subset(t, found.Reviews[0], page.Review{"price": "79.99", "publication": "Sample A", "points": "91", "text": "Plum."})
	assert.Empty(t, found.Reviews[1]["text"], "the shop's words are not the critic's")
}

func TestOwnProfile(t *testing.T) {
	profile, err := page.ParseProfile([]byte(`
wine: article
fields:
  title: h2
  points: { select: .score, attribute: data-value, pattern: '(\d+)' }
  grapes: { select: li, join: ", " }
  publication: { value: Sample Weekly }
next: a.older`))
	require.NoError(t, err)
	found := parse(t, `<article><h2>Elm</h2><i class="score" data-value="is 91"></i><li>Merlot<li>Malbec</article><article></article><a class="older" href="/2">`, profile)
	assert.Equal(t, page.Page{
		Reviews: []page.Review{{"title": "Elm", "points": "91", "grapes": "Merlot, Malbec", "text": "", "publication": "Sample Weekly"}}, Next: []string{"/2"},
	}, found)
}

func TestBadProfilesNameTheirFault(t *testing.T) {
	for source, want := range map[string]string{
		"wine: 'a[['\nfields: {title: h1}":          "is not a CSS selector",
		"wine: a\nfields: {title: {selector: h1}}":  "field selector not found",
		"wine: a\nfields: {title: {pattern: '(a'}}": "missing closing )",
		"wine: a\nfields: {date: {dateOrder: ymd}}": "dateOrder is mdy or dmy",
		"fields: {title: h1}":                       "needs match",
		"wine: a":                                   "needs fields",
	} {
		_, err := page.ParseProfile([]byte(source))
		assert.ErrorContains(t, err, want)
	}
}

func TestDeclaredEncodingIsUsed(t *testing.T) {
	const product = `<p itemscope itemtype="/Product"><b itemprop="name">Ch` + "\xe2" + `teau`
	assert.Equal(t, "Château", parse(t, `<meta charset="iso-8859-1">`+product).Reviews[0]["title"])
	_, err := page.Parse(strings.NewReader(product), "text/html; charset=utf-8", nil)
	assert.ErrorContains(t, err, "--encoding")
}

func TestAPageWithNothingIsAnError(t *testing.T) {
	_, err := page.Parse(strings.NewReader(`<p>Please log in. <a rel="next" href="/2">`), "", nil)
	assert.Equal(t, kg.NotFound, kg.CodeOf(err))
}

func FuzzProfile(f *testing.F) {
	f.Add("wine: p\nfields: {title: {select: b, without: i, pattern: '(.)'}}\nreview: i\nreviewFields: {text: ~}\nnext: a")
	f.Fuzz(func(t *testing.T, source string) {
		if profile, err := page.ParseProfile([]byte(source)); err == nil {
			found, err := page.Parse(strings.NewReader(`<p><b>Elm<i>Plum.</i></b><a href="/2">`), "", []*page.Profile{profile})
			require.Equal(t, err == nil, len(found.Reviews)+len(found.Follow) > 0)
		}
	})
}
