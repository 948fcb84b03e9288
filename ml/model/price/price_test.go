package price_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/ml/model/price"
)

func TestThresholdsAndBands(t *testing.T) {
	graded := price.Graded{Prices: []float64{900, 10, 14, 20, 36}, Points: []int{95, 85, 90, 88, 91}}
	for rule, want := range map[price.Rule]float64{price.Mean: 196, price.Median: 20, price.BoxplotMean: 20, price.BoxplotMedian: 17} {
		assert.InDelta(t, want, rule.Threshold(graded.Prices), 1e-9, rule)
	}
	assert.Equal(t, [][]any{{"any", 5, 3, 2}, {"under $20.00", 2, 1, 1}, {"$20.00 and over", 3, 2, 1}},
		graded.Distribution("", graded.Halves(price.Median), 90).Rows)

	for _, dollars := range []float64{0, 14, 20, 36, 69, 69.01} {
		holders := 0
		for _, band := range graded.Boxplot() {
			if band.Holds(dollars) {
				holders++
			}
		}
		assert.Equal(t, 1, holders, dollars)
	}
}
