package index

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestQuantilesEqualThoseOfASort(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		values := make(sample, 1+2*r.IntN(30))
		for i := range values {
			values[i] = float64(r.IntN(12))
		}
		sorted := slices.Sorted(slices.Values(values))
		assert.Equal(t, []float64{sorted[0], sorted[len(sorted)/2], sorted[len(sorted)-1]},
			[]float64{values.quantile(0), values.quantile(0.5), values.quantile(1)})
	}
}
