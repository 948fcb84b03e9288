package e2e_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/ml/model/mltest"
)

// In criticsReviews, Sample A has most of the Sangiovese, always says "underbrush" and names a colour, and
// gives three points more. Both critics find leather in Sangiovese alone.
func criticsReviews() string {
	file := "title,variety,taster,date,points,text\n"
	for n := range 80 {
		grape, flavour, year := "Merlot", "plum", 2018+n%2
		if n < 30 {
			grape, flavour = "Sangiovese", "leather"
		}
		wine := fmt.Sprintf("Estate %d %d %s,%[3]s", 100+n, 2014+n%2, grape)
		if n < 25 || n >= 60 {
			file += fmt.Sprintf("%s,Sample A,%d-05-01,%d,Deep ruby in colour. This wine has underbrush and %s on the palate. Lot %d.\n", wine, year, 90+n%3, flavour, n)
		}
		if n >= 20 {
			file += fmt.Sprintf("%s,Sample B,%d-05-01,%d,\"A wine of fruit, acidity and %s, with no oak. Drink through 2030. Bin %d.\"\n", wine, year, 87+n%3, flavour, n)
		}
	}
	return file
}

func TestStatisticsSeePastTheCritic(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.File(t, "reviews.csv", criticsReviews()))

	sangiovese := s.Query(`{ reviews(filter: {wine: {variety: ["Sangiovese"]}}) {
		distinctive { descriptor { name } } plain: distinctive(adjusted: false) { descriptor { name } } stats { senseProfile { chances { vision } } } }
		senseProfile { chances { vision } }
		own: reviews(filter: {taster: ["Sample A"]}) { distinctive { descriptor { name } } } }`, nil)
	assert.Equal(t, []string{"leather"}, apptest.Strings(sangiovese, "reviews.distinctive.#.descriptor.name"))
	assert.Contains(t, apptest.Strings(sangiovese, "reviews.plain.#.descriptor.name"), "underbrush")
	assert.Contains(t, apptest.Strings(sangiovese, "own.distinctive.#.descriptor.name"), "underbrush", "a taster is compared with the others")
	assert.InDelta(t, sangiovese.Get("senseProfile.chances.vision").Num, sangiovese.Get("reviews.stats.senseProfile.chances.vision").Num, 0.05)

	consensus := func(title string) map[string]float64 {
		found := map[string]float64{}
		for name, value := range s.Query(`query($text: String!) { search(text: $text, first: 1) { hits { wine { consensus { points standardError reviews } } } } }`,
			vars{"text": title}).Get("search.hits.0.wine.consensus").Map() {
			found[name] = value.Num
		}
		return found
	}
	byA, byB, byBoth := consensus("Estate 100 2014 Sangiovese"), consensus("Estate 130 2014 Merlot"), consensus("Estate 160 2014 Merlot")
	assert.InDeltaSlice(t, []float64{88.5, 88.5, 88.5}, []float64{byA["points"], byB["points"], byBoth["points"]}, 0.15)
	assert.Less(t, byBoth["standardError"], byA["standardError"])
	assert.InDelta(t, 90.5, s.Query(`{ wines(orderBy: {field: CONSENSUS, direction: DESC}, first: 1) { nodes { consensus { points } } } }`, nil).
		Get("wines.nodes.0.consensus.points").Num, 0.15)

	analysed := s.Query(`{ reviewStats(groupBy: VARIETY, first: 1) { name groups(groupBy: REVIEW_YEAR, orderBy: {field: NAME}) { name count } }
		wines { facets { descriptor { name } by(dimension: REVIEW_YEAR) { filter } } }
		insights { pairs(with: "Leather", first: 5) { descriptors } } }`, nil)
	assert.JSONEq(t, `{"name": "Merlot", "groups": [{"name": "2018", "count": 35}, {"name": "2019", "count": 35}]}`, analysed.Get("reviewStats.0").Raw)
	assert.NotSubset(t, apptest.Strings(analysed, "wines.facets.descriptor.#.name"), []string{"fruit"})
	assert.JSONEq(t, `{"review": {"date": {"gte": "2018-01-01", "lte": "2018-12-31"}}}`, analysed.Get("wines.facets.by.0.filter").Raw)
	assert.Contains(t, analysed.Get("insights.pairs").Raw, `["leather","underbrush"]`)
	assert.Contains(t, g.MustRun("insights", "pairs", "--with", "underbrush"), "ruby + underbrush")

	rows, err := csv.NewReader(strings.NewReader(g.MustRun("export", "--filter", `{"taster": ["Sample B"], "wine": {"variety": ["Merlot"]}}`))).ReadAll()
	require.NoError(t, err)
	exported := map[string]string{}
	for i, name := range rows[0] {
		exported[name] = rows[1][i]
	}
	assert.Subset(t, exported, map[string]string{"mentions": "acidity; fruit; plum", "lacks": "oak", "windowCloses": "2030", "predictedVariety": ""})
	for _, name := range []string{"senseTaste", "sentiment", "predictedPoints", "predictedPointsLow", "predictedAtLeast90"} {
		assert.NotEmpty(t, exported[name], name)
	}

	g.MustRun("import", apptest.File(t, "list.csv", "title,points,text\nListed 2020,70,\"no oak\nblack cherry\nplum\"\n"))
	assert.Equal(t, [][]any{{"oak"}}, g.Cypher(`MATCH (:Review {points: 70})-[:LACKS]->(d) RETURN d.name`, nil))
}

func TestTheDefaultModelLearnsANewPublicationUnasked(t *testing.T) {
	file := func(publication string, count, extraPoints int, seed uint64) string {
		rows := "title,publication,points,text\n"
		for n, r := range mltest.Reviews(count, seed) {
			rows += fmt.Sprintf("%s %d,%s,%d,%q\n", publication, 3000+n, publication, *r.Points+extraPoints, r.Text)
		}
		return apptest.File(t, publication+".csv", rows)
	}
	g := apptest.NewGraph(t)
	s := g.Serve(file("Cork Weekly", 1000, 0, 1))
	g.MustRun("import", file("Kind Words", 120, 4, 2))
	require.Eventually(t, func() bool {
		got := s.Query(`query($text: String!) { usual: predict(review: {wine: {title: "X"}, text: $text, publication: "Cork Weekly"}) { value }
			kind: predict(review: {wine: {title: "X"}, text: $text, publication: "Kind Words"}) { value } }`, vars{"text": mltest.Reviews(1, 3)[0].Text})
		return got.Get("kind.0.value").Num > got.Get("usual.0.value").Num+3
	}, time.Minute, 200*time.Millisecond)
}
