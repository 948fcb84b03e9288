package classify

import (
	"bytes"
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/mltest"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func TestFamiliesConform(t *testing.T) {
	w := wheel.Default()
	all := map[string]string{"features": "csn", "price": "boxplot median"}
	t.Run("bayes", func(t *testing.T) { mltest.Conform(t, Bayes(w), all) })
	t.Run("svm", func(t *testing.T) { mltest.Conform(t, SVM(w), all) })
	t.Run("knn", func(t *testing.T) { mltest.Conform(t, KNN(w), map[string]string{"price": "median"}) })
}

func TestASavedModelKeepsItsWheel(t *testing.T) {
	reviews := mltest.Reviews(200, 1)
	trained, err := ml.Catalog{SVM(wheel.Default())}.Train(t.Context(), ml.Spec{Family: "svm"}, reviews, nil)
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, trained.Save(&file))
	other, err := wheel.Read(strings.NewReader("FRUITY\tCITRUS\tLIME\tLIME\n"))
	require.NoError(t, err)
	loaded, err := ml.Catalog{SVM(other)}.Load(&file)
	require.NoError(t, err)

	want, err := trained.Predict(t.Context(), reviews)
	require.NoError(t, err)
	got, err := loaded.Predict(t.Context(), reviews)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func having(columns ...int) sparse.Vector {
	var row sparse.Vector
	for _, column := range columns {
		row = append(row, sparse.Entry{Column: uint32(column), Value: 1})
	}
	return row
}

func TestBayesGivesThePosteriorWorkedOutByHand(t *testing.T) {
	p := problem{rows: []sparse.Vector{having(0), having(0, 1), having(1)}, width: 2, classes: []int{0, 0, -1}, scored: 1}
	yes := 3.0 / 5 * (3.0 / 4) * (1 - 2.0/4)
	no := 2.0 / 5 * (1.0 / 3) * (1 - 2.0/3)
	assert.InDelta(t, math.Log(yes/no), fitBayes(p, 1).Scores(having(0))[0], 1e-6)
}

func TestNeighboursAreThoseOfAFullSort(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	draw := func() sparse.Vector { return having(random.Perm(30)[:random.IntN(8)]...) }
	p := problem{width: 30, classes: make([]int, 400), scored: 1}
	for range p.classes {
		p.rows = append(p.rows, draw())
	}
	search := newNeighbours(p, 9).newSearch()
	for range 100 {
		query := draw()
		similarity := func(example uint32) float64 {
			shared := len(slices.DeleteFunc(slices.Clone(query), func(e sparse.Entry) bool { return !slices.Contains(p.rows[example], e) }))
			return float64(shared) / float64(max(len(query)+len(p.rows[example])-shared, 1))
		}
		var want, got []uint32
		for example := range p.rows {
			want = append(want, uint32(example))
		}
		slices.SortStableFunc(want, func(a, b uint32) int { return cmp.Compare(similarity(b), similarity(a)) })
		for _, candidate := range search.nearest(query) {
			got = append(got, uint32(candidate))
		}
		require.Equal(t, want[:9], got)
	}
}
