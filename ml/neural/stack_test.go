package neural

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStackWeighsWhatHelpsAndDropsTheRest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var rows [][]float64
	var actual []float64
	for range 2000 {
		first, second := 88+3*random.NormFloat64(), 88+3*random.NormFloat64()
		rows = append(rows, []float64{first, random.NormFloat64(), second, second, 90})
		actual = append(actual, 0.7*first+0.2*second+9+random.NormFloat64()/10)
	}
	fitted := fitStack(rows, actual)
	assert.InDeltaSlice(t, []float64{0.7, 0, 0.2, 0, 0}, fitted.Weights, 0.01)
	assert.Zero(t, fitted.Weights[1])
	assert.InDelta(t, 9, fitted.Bias, 0.5)
}
