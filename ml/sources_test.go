package ml_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
)

func realReviews(t *testing.T, name string) []kg.Record {
	corpus, err := eval.ReadFiles(t.Context(), []string{shared.Path(t, "data/"+name)}, ingest.Options{})
	require.NoError(t, err)
	return corpus.Records
}

func TestPointsHoldForOtherSources(t *testing.T) {
	magazine := realReviews(t, "wine-enthusiast.csv.gz")
	linear, blend := fit(t, "linear", magazine), fit(t, "blend", magazine)
	for _, name := range []string{"wine-enthusiast-2019", "as-saved/scrape-2022.json", "wine-com-critics.csv", "wine-spectator-top100", "BordeauxWines.zip"} {
		reviews := realReviews(t, name)
		for _, trained := range []*ml.Trained{linear, blend} {
			assert.InDelta(t, 0.905, measure(t, trained, kg.TaskPoints, reviews)("coverage"), 0.055, "%s on %s", trained.Card.Spec.Family, name)
		}
		if len(reviews) < 1000 {
			continue
		}
		slices.SortFunc(reviews, func(a, b kg.Record) int { return cmp.Compare(ml.TextKey(&a)%9973, ml.TextKey(&b)%9973) })
		metric := measure(t, fit(t, "linear", slices.Concat(magazine, reviews[:300])), kg.TaskPoints, reviews[300:])
		t.Logf("%s, after 300: coverage %.3f, bias %.2f", name, metric("coverage"), metric("bias"))
		// An interval that is fitted on 300 reviews has a standard error of 0.018 in its coverage.
		assert.InDelta(t, 0.9, metric("coverage"), 0.045, name)
		assert.InDelta(t, 0, metric("bias"), 0.3, name)
	}

	rave := estimates(t, linear, note("Best wine I have ever had. Absolutely incredible, perfect."))[0]
	assert.Greater(t, *rave.High, 93.0)
	complaint := estimates(t, linear, note("We opened this on Saturday with friends, after keeping it for three years in the cellar, and nobody at the "+
		"table liked it at all. It tasted like vinegar, it gave me a headache, and it was not worth a quarter of what we paid for it. "+
		"After one glass each we gave up, and I poured the rest of the wine down the sink."))[0]
	assert.Less(t, *complaint.Value, 85.0)
}
