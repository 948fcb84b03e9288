package e2e_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
)

type modelsRig struct {
	*apptest.Graph
	*apptest.Server
}

// run sends a mutation that starts a job, and returns the job's result once the server shows it.
func (r modelsRig) run(t *testing.T, mutation string) gjson.Result {
	t.Helper()
	return r.finish(t, kg.ID(r.Query(`mutation { job: `+mutation+` { id } }`, nil).Get("job.id").String()))
}

func (r modelsRig) finish(t *testing.T, id kg.ID) gjson.Result {
	t.Helper()
	job, err := r.Jobs.Finish(t.Context(), id, nil)
	require.NoError(t, err)
	_, err = r.Mirror.Latest(t.Context())
	require.NoError(t, err)
	return gjson.Parse(job.Result)
}

// stored lists "name@version TASK" for each kind of prediction in Neo4j, which every review must have once.
func (r modelsRig) stored(t *testing.T) []string {
	t.Helper()
	rows := r.Cypher(`
		MATCH (n:Review)<-[:ABOUT]-(p:Prediction)-[:BY_MODEL]->(m)
		WITH m.name + '@' + m.version + ' ' + p.task AS kind, count(p) AS predictions, count(DISTINCT n) AS reviews
		RETURN kind, predictions = reviews AND reviews = COUNT { (:Review) } ORDER BY kind`, nil)
	for _, row := range rows {
		assert.Equal(t, true, row[1], row[0])
	}
	return column(rows)
}

func TestModels(t *testing.T) {
	g := apptest.NewGraph(t)
	file := apptest.SampleFile(t)
	r := modelsRig{g, g.Serve(file)}
	byDefault := []string{"linear@1 AT_LEAST_90", "linear@1 POINTS"}
	require.Equal(t, byDefault, r.stored(t))

	t.Run("drivers add up to the difference between two notes", func(t *testing.T) {
		var rests []float64
		for _, note := range []string{"Ripe plum and cedar, a little thin and dull on the short finish of this simple wine.", "Dense, complex and long, with fine tannins and great depth of cassis behind a veil of smoke."} {
			points := r.Query(`query($note: String!) { analyze(text: $note) { predictions { value drivers(first: 100) { weight } } } }`,
				apptest.Vars{"note": note}).Get("analyze.predictions.0")
			rest := points.Get("value").Float()
			for _, weight := range points.Get("drivers.#.weight").Array() {
				rest -= weight.Float()
			}
			rests = append(rests, rest)
		}
		assert.InDelta(t, rests[0], rests[1], 0.01)
		stored := r.Query(`{ predictions(first: 1) { nodes { heldOut drivers(first: 2) { term } model { card { metrics { name } } } } } }`, nil)
		assert.Len(t, stored.Get("predictions.nodes.0.drivers").Array(), 2)
		assert.Contains(t, apptest.Strings(stored, "predictions.nodes.0.model.card.metrics.#.name"), "auc")
	})

	t.Run("bad requests start no job", func(t *testing.T) {
		assert.Equal(t, "UNAUTHENTICATED", r.WithKey("").Post(`mutation { trainModel(input: {model: "svm"}) { id } }`, nil).Code())
		for mutation, code := range map[string]string{
			`trainModel(input: {model: "svm:depth=3"})`:           "INVALID",
			`trainModel(input: {model: "svm", tasks: [POINTS]})`:  "INVALID",
			`evaluateModels(input: {by: ["colour"]})`:             "INVALID",
			`promoteModel(model: "svm")`:                          "NOT_FOUND",
			`promoteModel(model: "linear", tasks: [AT_LEAST_95])`: "INVALID",
			`deleteModel(model: "linear")`:                        "CONFLICT",
		} {
			assert.Equal(t, code, r.Post(`mutation { `+mutation+` { id } }`, nil).Code(), mutation)
		}
	})

	t.Run("a new version takes the place of the old one's predictions", func(t *testing.T) {
		for range 2 {
			r.run(t, `trainModel(input: {model: "svm"}, idempotencyKey: "first svm")`)
		}
		r.run(t, `trainModel(input: {model: "svm:features=CSN", reviews: {filter: {wine: {style: [RED]}}}})`)
		assert.Equal(t, append(byDefault, "svm@2 AT_LEAST_90"), r.stored(t))
		data := r.Query(`{ reviews(first: 1) { nodes { old: predictions(model: "svm@1") { model { version } } predictions { model { name } } } }
			red: reviews(filter: {wine: {style: [RED]}}) { totalCount } models(first: 1) { nodes { examples storing card { options } } } }`, nil)
		assert.Equal(t, []string{"1"}, apptest.Strings(data, "reviews.nodes.0.old.#.model.version"))
		assert.Equal(t, []string{"linear", "linear"}, apptest.Strings(data, "reviews.nodes.0.predictions.#.model.name"))
		assert.JSONEq(t, `{"examples": `+data.Get("red.totalCount").Raw+`, "storing": false, "card": {"options": {"features": "CSN"}}}`, data.Get("models.nodes.0").Raw)

		r.run(t, `deleteModel(model: "svm")`)
		assert.Equal(t, byDefault, r.stored(t))
	})

	t.Run("retraining the default leaves a user's promotion alone", func(t *testing.T) {
		r.run(t, `promoteModel(model: "svm")`)
		for range 2 {
			job, err := r.Jobs.Submit(t.Context(), registry.DefaultJob, nil)
			require.NoError(t, err)
			r.finish(t, job.ID)
		}
		assert.Equal(t, []string{"linear@3 POINTS", "svm@1 AT_LEAST_90"}, r.stored(t))
		assert.Equal(t, []string{"3", "2"}, apptest.Strings(r.Query(`{ models { nodes { name version } } }`, nil), `models.nodes.#(name=="linear")#.version`))
	})

	t.Run("a promoted model answers new reviews", func(t *testing.T) {
		assert.Contains(t, g.MustRun("train", "--model", "blend", "--promote"), "promoted for POINTS,AT_LEAST_90")
		g.MustRun("train", "--model", "aging", file)
		require.Eventually(t, func() bool { return len(r.Query(`{ models { nodes { id } } }`, nil).Get("models.nodes").Array()) == 5 }, 10*time.Second, 50*time.Millisecond)
		review := r.Query(`mutation { addReview(input: {wine: {title: "Clos Fictif 2020"}, text: "Dense and tannic, with cassis."}) {
			review { predictedWindow { from fromYear untilYear } predictions { model { name } } } } }`, nil).Get("addReview.review")
		assert.Equal(t, []string{"blend", "blend", "aging", "aging", "aging"}, apptest.Strings(review, "predictions.#.model.name"))
		assert.InDelta(t, 2020+review.Get("predictedWindow.from").Float(), review.Get("predictedWindow.fromYear").Float(), 0.5)
		assert.Equal(t, []string{"aging@1 DRINK_FROM", "aging@1 DRINK_UNTIL", "aging@1 HOLD", "blend@1 AT_LEAST_90", "blend@1 POINTS"}, r.stored(t))

		priced := r.Query(`{ cheap: predict(review: {wine: {title: "X"}, text: "Ripe plum.", price: 8}) { value }
			dear: predict(review: {wine: {title: "X"}, text: "Ripe plum.", price: 200}) { value } }`, nil)
		assert.Greater(t, priced.Get("dear.0.value").Float(), priced.Get("cheap.0.value").Float()+1)
	})

	t.Run("predict gives a line a row, as the graph would", func(t *testing.T) {
		output := g.Run("title,description\nA 2019,\"Dense, complex and long.\"\nB 2020,Thin and dull.\n", "predict", "--model", "linear", "--json", "--explain", "1", "-")
		lines := strings.Split(strings.TrimSpace(output.Stdout), "\n")
		require.Len(t, lines, 2, output.Stderr)
		first := gjson.Parse(lines[0])
		served := r.Query(`{ analyze(text: "Dense, complex and long.", vintage: 2019) { predictions(model: "linear") { value probability } } }`, nil)
		assert.Equal(t, "A 2019", first.Get("title").String())
		assert.InDelta(t, served.Get("analyze.predictions.0.value").Float(), first.Get("points").Float(), 1e-3)
		assert.InDelta(t, served.Get("analyze.predictions.1.probability").Float(), first.Get("probability90").Float(), 1e-3)
		assert.Len(t, first.Get("predictions.0.drivers").Array(), 1)
		assert.Contains(t, g.Run("", "predict", "--model", "knn", file).Stderr, `there is no trained model "knn"`)
	})

	t.Run("evaluation is the same through both interfaces", func(t *testing.T) {
		job := r.run(t, `evaluateModels(input: {models: ["bayes", "svm:features=C,drop=1"], tasks: ["92+"], by: ["taster"]})`)
		printed := strings.Split(g.MustRun("evaluate", "--model", "bayes,svm:features=C,drop=1", "--task", "92+", "--by", "taster", "--json"), "\n")
		assert.Equal(t, "AT_LEAST_92", job.Get("tables.0.title").String())
		assert.JSONEq(t, job.Get("tables.2").Raw, printed[2])
	})

	t.Run("insights agree with Cypher", func(t *testing.T) {
		panel := "title,description,points,taster_name\n"
		for i := range 12 {
			panel += fmt.Sprintf("Clos %c 2019,Plum.,%d,Sample X\nClos %[1]c 2019,Plum and oak.,%[3]d,Sample Y\n", 'A'+i, 84+i, 85+i)
		}
		g.MustRun("import", apptest.File(t, "panel.csv", panel))
		_, err := r.Mirror.Latest(t.Context())
		require.NoError(t, err)
		found := r.Query(`{ insights { rules(first: 1) { descriptors high count } keyAttributes(first: 1) { high }
			priceBands(by: MEDIAN) { from count high } flavourClusters(count: 3) { count reviews(first: 2) { id } }
			criticAgreement { critics wines difference overlap } } }`, nil).Get("insights")
		count := func(match string, params map[string]any) int64 {
			return g.Cypher(`MATCH (n:Review) WHERE `+match+` RETURN count(n)`, params)[0][0].(int64)
		}
		assert.Equal(t, found.Get("rules.0.count").Int(), count(`n.points >= 90 AND all(name IN $names WHERE EXISTS { (n)-[:MENTIONS]->({name: name}) })`,
			map[string]any{"names": apptest.Strings(found, "rules.0.descriptors")}))
		assert.Equal(t, found.Get("priceBands.1.high").Int(), count(`n.points >= 90 AND n.price >= $from`, map[string]any{"from": found.Get("priceBands.1.from").Float()}))
		assert.Equal(t, []string{"true", "false"}, apptest.Strings(found, "keyAttributes.#.high"))
		assert.Len(t, found.Get("flavourClusters.2.reviews").Array(), 2)
		assert.JSONEq(t, `[{"critics": ["Sample X", "Sample Y"], "wines": 12, "difference": -1, "overlap": 0.5}]`, found.Get("criticAgreement").Raw)
		assert.Equal(t, found.Get("rules.0.count").Int(), gjson.Get(g.MustRun("insights", "rules", "--json"), "rows.0.2").Int())
		ofGraph := g.MustRun("insights", "attributes", "--filter", `{"not": {"taster": ["Sample X", "Sample Y"]}}`)
		assert.Equal(t, g.MustRun("insights", "attributes", file), ofGraph, "the index and the file agree")
		assert.Contains(t, g.MustRun("insights", "critics"), "Sample Y")
	})

	t.Run("a model file needs no graph", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "model")
		g.MustRun("train", "--model", "bayes", "--task", "93+", "--out", path, file)
		assert.Contains(t, g.MustRun("predict", "--model-file", path, file), "AT_LEAST_93")
		assert.Contains(t, g.Run("", "predict", "--model-file", file, file).Stderr, "not a winegraph model file")
		g.MustRun("train", "--out", path, file)
		assert.Contains(t, g.Run("", "train", "--out", file).Stderr, "no model file and would be lost")
		assert.Contains(t, g.Run("", "train", "--out", filepath.Join(path, "absent", "model"), file).Stderr, "--out: open")
	})
}
