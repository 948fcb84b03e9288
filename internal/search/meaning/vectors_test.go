package meaning

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural"
)

func TestQuantisedCosinesStayClose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	table := newVectors()
	for range 100 {
		a, b := make([]float32, neural.EmbeddingDimensions), make([]float32, neural.EmbeddingDimensions)
		var ab, aa, bb float64
		likeness := 4*random.Float64() - 2
		for i := range a {
			x := random.NormFloat64()
			y := likeness*x + random.NormFloat64()
			a[i], b[i], ab, aa, bb = float32(x), float32(y), ab+x*y, aa+x*x, bb+y*y
		}
		table.set("review_a", a)
		cosine, ok := table.likenessTo(quantise(b))("review_a")
		require.True(t, ok)
		assert.InDelta(t, ab/math.Sqrt(aa*bb), cosine, 0.004)
	}
	table.set("review_a", nil)
	assert.Nil(t, table.mean([]kg.ID{"review_a"}))
}

func TestTheLargestValuesDoNotOverflow(t *testing.T) {
	up, down := quantise(slices.Repeat([]float32{1}, dimensions)), quantise(slices.Repeat([]float32{-1}, dimensions))
	assert.InDelta(t, 1, newProbe(up).cosine(up), 1e-6)
	assert.InDelta(t, -1, newProbe(up).cosine(down), 1e-6)
}

func TestASearchFollowsEditsMadeDuringIt(t *testing.T) {
	along := func(axis int) []float32 {
		values := make([]float32, dimensions)
		values[axis] = 1
		return values
	}
	table := newVectors()
	for axis := range 100 {
		table.set(kg.ID(strconv.Itoa(axis)), along(axis))
	}
	likeness := table.likenessTo(quantise(along(0)))
	for axis := range 100 {
		cosine, _ := likeness(kg.ID(strconv.Itoa(axis)))
		assert.InDelta(t, max(1-axis, 0), cosine, 1e-6)
	}
	table.set("0", nil)
	table.set("1", along(0))
	_, found := likeness("0")
	assert.False(t, found)
	cosine, _ := likeness("1")
	assert.InDelta(t, 1, cosine, 1e-6)
}

// BenchmarkScan is the part of a search by meaning that grows with the graph.
func BenchmarkScan(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	values := make([]float32, neural.EmbeddingDimensions)
	draw := func() []float32 {
		for i := range values {
			values[i] = random.Float32() - 0.5
		}
		return values
	}
	table := newVectors()
	reviews := make([]kg.ID, 130_000)
	for i := range reviews {
		reviews[i] = kg.MintID(kg.KindReview, strconv.Itoa(i))
	}
	// The index does not list reviews in the order in which their vectors were loaded.
	for _, i := range random.Perm(len(reviews)) {
		table.set(kg.ID(strings.Clone(string(reviews[i]))), draw())
	}
	sought := quantise(draw())
	for b.Loop() {
		likeness := table.likenessTo(sought)
		for _, review := range reviews {
			likeness(review)
		}
	}
}
