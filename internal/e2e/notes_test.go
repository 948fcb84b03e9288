package e2e_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func TestTastingNotes(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.SampleFile(t))
	barolo := s.Query(`{ regions(filter: {name: ["Barolo"]}) { nodes { id } } }`, nil).Get("regions.nodes.0.id").String()

	t.Run("a text is analysed", func(t *testing.T) {
		analysis := s.Query(`{ analyze(text: "Lovely aromas. Harsh tannins. Best from 2025 through 2040.", vintage: 2016) {
			aging { holdingYears shelfLife agingCapacity hold longer: hold(threshold: 10) }
			sentences { polarity } aspects { aspect opinions { start end } } vader { polarity }
			senseProfile { chances { vision smell } radar } } }`, nil).Get("analyze")

		assert.JSONEq(t, `{"holdingYears": 9, "shelfLife": 24, "agingCapacity": 15, "hold": true, "longer": false}`, analysis.Get("aging").Raw)
		assert.Equal(t, []string{"POSITIVE", "NEGATIVE", "NEUTRAL"}, apptest.Strings(analysis, "sentences.#.polarity"))
		assert.JSONEq(t, `{"aspect": "TANNIN", "opinions": [{"start": 15, "end": 20}]}`, analysis.Get("aspects.1").Raw)
		assert.Equal(t, "POSITIVE", analysis.Get("vader.polarity").String())
		assert.Greater(t, analysis.Get("senseProfile.chances.smell").Float(), 0.9)
		assert.Contains(t, analysis.Get("senseProfile.radar").String(), "<svg")
	})

	t.Run("a review's aging counts from its wine's vintage", func(t *testing.T) {
		reviews := s.Query(`{ reviews(filter: {wine: {region: ["Barolo"]}}) {
			nodes { wine { vintage } drinkingWindow { from } aging { holdingYears } } } }`, nil).Get("reviews.nodes").Array()
		require.NotEmpty(t, reviews)
		for _, review := range reviews {
			assert.Equal(t, review.Get("drinkingWindow.from").Int()-review.Get("wine.vintage").Int(), review.Get("aging.holdingYears").Int())
		}
	})

	t.Run("a profile is the mean that Cypher finds, allowing for who wrote the notes", func(t *testing.T) {
		data := s.Query(`query($id: ID!) {
			node(id: $id) { ... on Region { senseProfile { ...P } } }
			senseProfile(filter: {wine: {region: ["Barolo"]}}) { ...P }
			taster: senseProfile(filter: {taster: ["Sample A"]}) { ...P }
			none: senseProfile(filter: {points: {lt: 0}}) { ...P }
		} fragment P on SenseProfile { reviewCount chances { smell } scores { vision smell taste touch } }`, apptest.Vars{"id": barolo})
		row := g.Cypher(`MATCH (r:Review)-[:REVIEWS]->()-[:FROM_REGION]->(:Region {name: "Barolo"}) RETURN count(r), avg(r.smell)`, nil)[0]
		own := g.Cypher(`MATCH (:Taster {name: "Sample A"})-[:WROTE]->(r) RETURN avg(r.smell)`, nil)[0][0]

		assert.Equal(t, row[0], data.Get("senseProfile.reviewCount").Int())
		assert.InDelta(t, own, data.Get("taster.chances.smell").Float(), 1e-4, "one taster's has nothing to allow for")
		assert.InDelta(t, row[1], data.Get("senseProfile.chances.smell").Float(), 0.01, "the sample's tasters write alike")
		assert.Equal(t, data.Get("senseProfile").Raw, data.Get("node.senseProfile").Raw)
		assert.Equal(t, "null", data.Get("none").Raw)
	})

	t.Run("the extremes are those of the groups", func(t *testing.T) {
		data := s.Query(`{
			senseExtremes(groupBy: COUNTRY, minCount: 10) { kind node { name } profile { chances { touch } } }
			reviewStats(groupBy: COUNTRY, minCount: 10) { senseProfile { chances { touch } } } }`, nil)
		highest := 0.0
		for _, touch := range data.Get("reviewStats.#.senseProfile.chances.touch").Array() {
			highest = max(highest, touch.Float())
		}
		assert.Equal(t, highest, data.Get(`senseExtremes.#(kind=="TOUCH").profile.chances.touch`).Float())
		assert.Contains(t, g.MustRun("senses", "extremes", "--by", "country", "--min-reviews", "10"),
			"touch: "+data.Get(`senseExtremes.#(kind=="TOUCH").node.name`).String())
	})

	t.Run("every interface draws the same chart", func(t *testing.T) {
		chart := s.Query(`query($id: ID!) { radar(profiles: [{id: $id}]) }`, apptest.Vars{"id": barolo}).Get("radar").String()
		require.Contains(t, chart, ">Barolo</text>")

		path := filepath.Join(t.TempDir(), "radar.svg")
		g.MustRun("senses", "--region", "Barolo", "--svg", path)
		written, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, chart, string(written))

		response, err := http.Get("http://" + s.Address.String() + "/radar.svg?id=" + barolo)
		require.NoError(t, err)
		defer response.Body.Close()
		served, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		assert.Equal(t, chart, string(served))

		assert.Equal(t, "INVALID", s.Post(`{ radar(profiles: [{text: "Tart.", filter: {}}]) }`, nil).Code())
		assert.Equal(t, "NOT_FOUND", s.Post(`{ radar(profiles: [{id: "wine_0"}]) }`, nil).Code())
	})

	t.Run("retraining reaches every review, and can be undone", func(t *testing.T) {
		visual := func() any { return g.Cypher(`MATCH (r:Review) WHERE r.vision > 0.5 RETURN count(r)`, nil)[0][0] }
		before := visual()

		// These labels call tannins a sight.
		labels := "sentence,vision,smell,taste,touch\n"
		for i := range 10 {
			labels += fmt.Sprintf("Tannins %[1]d.,1,0,0,0\nAromas %[1]d.,0,1,0,0\nFlavors %[1]d.,0,0,1,0\nPale hue %[1]d.,0,0,0,1\n", i)
		}
		assert.InDelta(t, 1, gjson.Get(g.MustRun("senses", "train", apptest.File(t, "labels.csv", labels), "--json"), "f1.vision").Float(), 0.1)
		assert.Greater(t, visual(), before)
		assert.Greater(t, gjson.Get(g.MustRun("notes", "--text", "Tannins.", "--json"), "senses.vision").Float(), 0.5)

		assert.Equal(t, "UNAUTHENTICATED", s.WithKey("").Post(`mutation { resetSenses { id } }`, nil).Code())
		tooFew := s.Post(`mutation { trainSenses(sentences: [{text: "Tart.", taste: true}]) { f1 { taste } } }`, nil)
		assert.Contains(t, tooFew.Get("errors.0.message").String(), "at least 5")

		var sentences []apptest.Vars
		for line := range strings.Lines(strings.SplitN(labels, "\n", 2)[1]) {
			cells := strings.Split(strings.TrimSpace(line), ",")
			sentences = append(sentences, apptest.Vars{
				"text": cells[0], "smell": cells[1] == "1", "vision": cells[2] == "1", "taste": cells[3] == "1", "touch": cells[4] == "1",
			})
		}
		trained := s.Query(`mutation($s: [LabelledSentence!]!) { trainSenses(sentences: $s) { job { type } } }`, apptest.Vars{"s": sentences})
		assert.Equal(t, "RETAG", trained.Get("trainSenses.job.type").String())
		assert.Greater(t, s.Query(`{ analyze(text: "Tannins.") { senses { smell } } }`, nil).Get("analyze.senses.smell").Float(), 0.5)

		g.MustRun("senses", "reset")
		assert.Equal(t, before, visual())
	})
}
