package e2e_test

import (
	"crypto/sha256"
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
)

const nearReviews = `title,winery,points
Château Témoin 2015 Pauillac,Château Témoin,94
Château Témoin 2016 Pauillac,Château Témoin,95
Château Témoin 2016 Les Forts de Témoin (Pauillac),Château Témoin,90
Château Temoine 2016 Pauillac,Château Temoine,93
Weingut Muster 2019 Juffer Riesling Spätlese (Mosel),Weingut Muster,92
Weingut Muster 2019 Juffer Riesling Auslese (Mosel),Weingut Muster,93
=Elm Hill 2020 Estate Merlot (Napa Valley),=Elm Hill,88
=Elm Hill 2020 Merlot (Napa Valley),=Elm Hill,87
`

func TestMatching(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.File(t, "reviews.csv", nearReviews))
	const (
		matchWine = `query($wine: WineInput!, $first: Int! = 2) { matchWine(wine: $wine, first: $first) { confidence reason wine { title } } }`
		auslese   = "Weingut Muster 2019 Juffer Riesling Auslese (Mosel)"
	)
	titled := func(title string) vars { return vars{"wine": vars{"title": title}} }

	t.Run("the right wine comes first, and its neighbour says how it differs", func(t *testing.T) {
		found := s.Query(matchWine, titled("Muster Riesling Auslese Juffer '19")).Get("matchWine")
		assert.Equal(t, auslese, found.Get("0.wine.title").Str)
		assert.Greater(t, found.Get("0.confidence").Num, 0.9)
		assert.Equal(t, "Auslese or Spätlese", found.Get("1.reason").Str)
		assert.Less(t, found.Get("1.confidence").Num, 0.01)
	})
	t.Run("a typo is forgiven", func(t *testing.T) {
		found := s.Query(matchWine, vars{"wine": vars{"title": "Mustre Jufer Auslese Riesling", "vintage": 2019}})
		assert.Equal(t, auslese, found.Get("matchWine.0.wine.title").Str)
	})
	t.Run("a wine that the graph lacks has no likely candidate", func(t *testing.T) {
		assert.Less(t, s.Query(matchWine, titled("Château Témoin Pauillac 2009")).Get("matchWine.0.confidence").Num, 0.05)
		assert.Empty(t, s.Query(matchWine, titled("Xyzzy 2016")).Get("matchWine.#(confidence>0.01)#").Array())
	})
	t.Run("bad input is refused", func(t *testing.T) {
		for _, wine := range []vars{{}, {"title": "?"}, {"id": "wine_1", "title": "Elm"}, {"title": strings.Repeat("a ", kg.MaxNameBytes)}} {
			assert.Equal(t, string(kg.Invalid), s.Post(matchWine, vars{"wine": wine}).Code(), wine)
		}
		assert.Equal(t, string(kg.LimitExceeded), s.Post(matchWine, vars{"wine": vars{"title": "Elm"}, "first": 51}).Code())
		assert.Equal(t, string(kg.Invalid), s.Post(`{ duplicates(kind: REGION) { reason } }`, nil).Code())
	})
	t.Run("MCP and the command give the same", func(t *testing.T) {
		found := callTool(t, s.Client, "match_wine", `{"title": "Muster Juffer Riesling Auslese", "vintage": 2019}`)
		assert.Equal(t, auslese, found.Get("structuredContent.candidates.0.wine.title").Str)
		assert.Contains(t, g.MustRun("match", "--first", "1", "Muster Juffer Riesling Auslese 2019"), auslese)
	})
	t.Run("every row of a file gets an answer", func(t *testing.T) {
		file := apptest.File(t, "names.csv", "name,vintage\nMuster Juffer Riesling Auslese,2019\nXyzzy,\n,2019\nElm Hill Estate Merlot,2020\n")
		rows, err := csv.NewReader(strings.NewReader(g.MustRun("match", "--file", file, "--first", "1"))).ReadAll()
		require.NoError(t, err)
		var answers []string
		for _, row := range rows[1:] {
			answers = append(answers, row[0]+" "+row[4])
		}
		assert.Equal(t, []string{"2 " + auslese, "3 ", "4 ", "5 '=Elm Hill 2020 Estate Merlot (Napa Valley)"}, answers)
		assert.Equal(t, "the wine has no title", rows[3][6])

		bare := apptest.File(t, "bare.csv", "wine\nMuster Juffer Riesling Auslese 2019\n")
		assert.Equal(t, auslese, gjson.Get(g.MustRun("match", "--file", bare, "--json"), "candidates.0.title").Str)
	})

	t.Run("duplicates are the doubtful pairs, until a curator says that they differ", func(t *testing.T) {
		reasons := func(kind string) []string {
			return apptest.Strings(s.Query(`query($kind: Kind!) { duplicates(kind: $kind) { reason nodes { id } } }`, vars{"kind": kind}), "duplicates.#.reason")
		}
		assert.Equal(t, []string{"temoin or temoine", "estate in one only"}, reasons("WINE"))
		assert.Equal(t, []string{"temoin or temoine"}, reasons("WINERY"))
		assert.Equal(t, []string{"estate in one only"},
			apptest.Strings(s.Query(`{ duplicates(kind: WINE, filter: {country: ["US"]}) { reason } }`, nil), "duplicates.#.reason"))
		assert.Contains(t, g.MustRun("duplicates", "wineries"), "Château Temoine")

		g.Cypher(`MATCH (a:Winery {name: 'Château Témoin'}), (b:Winery {name: 'Château Temoine'}) CREATE (a)-[:DIFFERS_FROM]->(b)`, nil)
		g.Cypher(`MATCH (a:Wine {points: 95}), (b:Wine {title: 'Château Temoine 2016 Pauillac'}) CREATE (b)-[:DIFFERS_FROM]->(a)`, nil)
		assert.Empty(t, g.MustRun("duplicates", "wineries", "--json"))
		assert.Equal(t, []string{"estate in one only"}, apptest.Strings(gjson.Parse(g.MustRun("duplicates", "wines", "--json")), "..#.reason"))
	})
}

// matchLabelledNames needs the real corpus, and no other wines.
func matchLabelledNames(t *testing.T, g *apptest.Graph) {
	labelled := shared.Path(t, "data/linking/wines-model-labelled.csv")
	content, err := os.ReadFile(labelled)
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(content))).ReadAll()
	require.NoError(t, err)
	answers := slices.Collect(strings.Lines(g.MustRun("match", "--file", labelled, "--json")))
	require.Len(t, answers, len(rows)-1)

	// Two wines, a red and a white, may have the labelled title.
	winesTitled := map[string][]string{}
	for _, row := range g.Cypher(`MATCH (r:Review)-->(w:Wine) RETURN r.stated, w.id`, nil) {
		title := kg.Fold(gjson.Get(row[0].(string), "title").Str)
		winesTitled[title] = append(winesTitled[title], row[1].(string))
	}
	var (
		pairs, amongThree, names float64
		bands                    [4]struct{ names, confidence, right float64 }
	)
	for i, row := range rows[1:] {
		// As in kg/match, the even half is for tuning.
		if sha256.Sum256([]byte(row[1]))[0]%2 == 0 {
			continue
		}
		answer := gjson.Parse(answers[i])
		right, found := winesTitled[kg.Fold(row[5])], apptest.Strings(answer, "candidates.#.id")
		position := slices.IndexFunc(found, func(id string) bool { return slices.Contains(right, id) })
		if row[5] != "" {
			pairs++
		}
		if position >= 0 {
			amongThree++
		}
		confidence := answer.Get("candidates.0.confidence").Num
		band := &bands[int(confidence*float64(len(bands)))]
		if names, band.names, band.confidence = names+1, band.names+1, band.confidence+confidence; position == 0 {
			band.right++
		}
	}
	calibrationError := 0.0
	for _, band := range bands {
		t.Logf("%.0f first candidates have a mean confidence of %.2f, and %.0f are right", band.names, band.confidence/max(band.names, 1), band.right)
		calibrationError += math.Abs(band.confidence-band.right) / names
	}
	t.Logf("%.0f of %.0f are among the first three; the expected calibration error is %.3f", amongThree, pairs, calibrationError)
	assert.GreaterOrEqual(t, amongThree/pairs, 0.99)
	assert.Less(t, calibrationError, 0.07)
}
