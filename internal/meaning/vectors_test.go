package meaning

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural"
)

func TestQuantisedCosinesStayClose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	table := vectors{byReview: map[kg.ID]*vector{}}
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
		assert.InDelta(t, ab/math.Sqrt(aa*bb), cosine, 0.002)
	}
	table.set("review_a", nil)
	assert.Nil(t, table.mean([]kg.ID{"review_a"}))
}
