package e2e_test

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/torchworker"
)

func TestNeural(t *testing.T) {
	g := apptest.NewGraph(t)
	worker := torchworker.Path(t)
	g.Config.Neural.Worker.Path, g.Config.Neural.Worker.Threads = worker, 1
	run := func(args ...string) string {
		return g.MustRun(append(args, "--torch-worker", worker, "--torch-threads", "1")...)
	}
	s := g.Serve(apptest.SampleFile(t), apptest.File(t, "more.csv", `title,description,points,price
Harbour White 2020,"Briny ocean spray, oyster shell and seaweed.",90,20
Cliff White 2021,"Salty as a coastal breeze over tide pools and kelp.",91,60
Blank Red 2019,???,85,10
`))

	assert.Contains(t, run("doctor", "--torch-device", "cpu"), "Neural    on cpu: it was asked for\n")

	t.Run("attention", func(t *testing.T) {
		const query = `query($text: String!, $model: String) { analyze(text: $text) {
			attention(model: $model) { text weight words { start end } } predictions(model: "han") { task } } }`
		note := apptest.Vars{"text": "🍷 Rich and not tannic. A long finish."}
		assert.Contains(t, s.Post(query, note).Get("errors.#.message").Raw, "train --model han")

		run("train", "--model", "han:epochs=2,hidden=8")
		_, err := s.Mirror.Latest(t.Context())
		require.NoError(t, err)
		analysis := s.Query(query, note).Get("analyze")
		assert.Equal(t, []string{"🍷 Rich and not tannic.", "A long finish."}, apptest.Strings(analysis, "attention.#.text"))
		assert.Equal(t, []string{"2", "11", "15"}, apptest.Strings(analysis, "attention.0.words.#.start"))
		assert.Len(t, analysis.Get("predictions").Array(), 2)

		worker, err := os.FindProcess(s.Neural.WorkerPID())
		require.NoError(t, err)
		require.Positive(t, worker.Pid)
		require.NoError(t, worker.Signal(syscall.SIGKILL))
		require.Eventually(t, func() bool { return s.Neural.WorkerPID() == 0 }, 10*time.Second, 10*time.Millisecond)
		assert.Equal(t, analysis.Raw, s.Query(query, note).Get("analyze").Raw, "the worker starts again")

		for _, review := range s.Query(`{ reviews(first: 20) { nodes { text attention { text } } } }`, nil).Get("reviews.nodes").Array() {
			for _, sentence := range apptest.Strings(review, "attention.#.text") {
				assert.Contains(t, review.Get("text").String(), sentence)
			}
		}
		note["model"] = "linear"
		assert.Equal(t, "INVALID", s.Post(query, note).Code())
	})

	t.Run("curves", func(t *testing.T) {
		models := s.Query(`{ models { nodes { name curveSvg } } }`, nil).Get("models.nodes")
		assert.Empty(t, models.Get(`#(name=="linear").curveSvg`).String())
		assert.Contains(t, models.Get(`#(name=="han").curveSvg`).String(), "<polyline")
		assert.Equal(t, models.Get(`#(name=="han").curveSvg`).String(), strings.TrimSpace(run("curves", "han")))
	})

	t.Run("meaning", func(t *testing.T) {
		const query = `query($meaning: Float!, $filter: WineFilter) { search(text: "seaside", meaning: $meaning, filter: $filter, first: 2) {
			hits { wine { title similar(meaning: 1, first: 1) { wine { title } reason } } } } }`
		titles := func(variables apptest.Vars) []string {
			return apptest.Strings(s.Query(query, variables), "search.hits.#.wine.title")
		}
		blended := apptest.Vars{"meaning": 0.9}
		assert.Equal(t, "UNAVAILABLE", s.Post(query, blended).Code())
		assert.Equal(t, "INVALID", s.Post(query, apptest.Vars{"meaning": 2}).Code())
		assert.Equal(t, "UNAUTHENTICATED", s.WithKey("").Post(`mutation { embedReviews { id } }`, nil).Code())

		s.Query(`mutation { embedReviews { id } }`, nil)
		run("embed")
		assert.Contains(t, run("embed", "--json"), `"embedded":0`)
		_, err := s.Mirror.Latest(t.Context())
		require.NoError(t, err)
		assert.ElementsMatch(t, []string{"Harbour White 2020", "Cliff White 2021"}, titles(blended))
		v := newVisitor(t, s.URL)
		v.open("/?q=seaside")
		v.Click("[name=meaning]")
		v.Shows(".wine:first-child", "White 202")
		hit := s.Query(query, apptest.Vars{"meaning": 0.9, "filter": apptest.Vars{"price": apptest.Vars{"gte": 50}}}).Get("search.hits.0.wine")
		assert.Equal(t, "Cliff White 2021", hit.Get("title").String())
		assert.Equal(t, "Harbour White 2020", hit.Get("similar.0.wine.title").String())
		asked := func(question string) []string {
			return apptest.Strings(s.Query(`query($question: String!) { ask(question: $question, meaning: 0.9, first: 2) { hits { reason wine { title } } } }`,
				apptest.Vars{"question": question}), "ask.hits.#.wine.title")
		}
		assert.ElementsMatch(t, []string{"Harbour White 2020", "Cliff White 2021"}, asked("something like the seaside"))
		assert.Equal(t, "Cliff White 2021", asked("something like the seaside, over $50")[0])
		assert.NotContains(t, asked("something like the seaside, over $50"), "Harbour White 2020")
		assert.Equal(t, "Cliff White 2021", gjson.Get(run("ask", "something like the seaside", "--then", "over $50", "--meaning", "0.9", "--json"), "hits.0.title").Str)
		toolHits := func(name, arguments string) []string {
			return apptest.Strings(callTool(t, s.Client, name, arguments), "structuredContent.hits.#.wine.title")
		}
		assert.Equal(t, titles(blended), toolHits("search_wines", `{"text": "seaside", "meaning": 0.9, "limit": 2}`))
		assert.Equal(t, asked("something like the seaside"), toolHits("ask", `{"question": "something like the seaside", "meaning": 0.9, "limit": 2}`))
		cliff := g.Cypher(`MATCH (w:Wine {title: 'Cliff White 2021'}) RETURN w.id`, nil)[0][0].(string)
		assert.Equal(t, []string{"Harbour White 2020"}, toolHits("similar_wines", `{"wineId": "`+cliff+`", "meaning": 1, "limit": 1}`))
		assert.Len(t, asked("a red under $30"), 2, "a question with no words left over")
		assert.Equal(t, [][]any{{int64(384)}}, g.Cypher(`MATCH ()-[e:EMBEDDED_BY]->() WHERE e.vector IS NOT NULL RETURN DISTINCT size(e.vector)`, nil))

		id := g.Cypher(`MATCH (r:Review {text: '???'}) RETURN r.id`, nil)[0][0]
		edit := func(text string) {
			s.Query(`mutation($id: ID!, $text: String!) { updateReview(input: {id: $id, text: $text}) { __typename } }`, apptest.Vars{"id": id, "text": text})
		}
		edit("A day at the beach, by the sea.")
		require.Eventually(t, func() bool { return slices.Contains(titles(blended), "Blank Red 2019") }, 30*time.Second, 100*time.Millisecond)
		edit("Plums and cedar.")
		assert.NotContains(t, titles(blended), "Blank Red 2019", "an old text's embedding stops counting at once")
	})
}
