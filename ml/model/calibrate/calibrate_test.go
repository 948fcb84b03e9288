package calibrate_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/ml/model/calibrate"
)

func TestPlattRecoversTheCurveBehindTheAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	truth := calibrate.Platt{Slope: 1.2, Intercept: -1.2 * 89.5}
	scores, yes := make([]float64, 20000), make([]bool, 20000)
	for i := range scores {
		scores[i] = 88 + 3*random.NormFloat64()
		yes[i] = random.Float64() < truth.Probability(scores[i])
	}
	fitted := calibrate.FitPlatt(scores, yes)
	for score := 84.0; score < 96; score++ {
		assert.InDelta(t, truth.Probability(score), fitted.Probability(score), 0.02)
	}
}

func TestPlattStaysModestOnDegenerateData(t *testing.T) {
	parted := calibrate.FitPlatt([]float64{-1, -1, 1, 1}, []bool{false, false, true, true})
	assert.InDelta(t, 0.75, parted.Probability(1), 0.01)
	flat := calibrate.FitPlatt([]float64{3, 3, 3}, []bool{true, true, true})
	assert.InDelta(t, 0.8, flat.Probability(3), 0.01)
}

func TestIntervalsCoverNineInTenAndFollowTheNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	predicted, actual := make([]float64, 16000), make([]float64, 16000)
	for i := range predicted {
		predicted[i] = 1 + 4*random.Float64()
		actual[i] = predicted[i] * (1 + random.NormFloat64())
	}
	interval := calibrate.FitInterval(predicted[:8000], actual[:8000])
	covered := 0.0
	for i := 8000; i < 16000; i++ {
		if low, high := interval.Around(predicted[i]); low <= actual[i] && actual[i] <= high {
			covered++
		}
	}
	assert.InDelta(t, calibrate.Coverage, covered/8000, 0.015)
	calmLow, calmHigh := interval.Around(0)
	wildLow, wildHigh := interval.Around(9)
	assert.Greater(t, wildHigh-wildLow, 3*(calmHigh-calmLow))
}

func TestSoftmaxIsAsSureAsItIsRight(t *testing.T) {
	scores, actual := make([][]float64, 1000), make([]int, 1000)
	for i := range scores {
		scores[i] = []float64{0, 5, 0}
		actual[i] = min(i%5, 1)
	}
	class, probability := calibrate.FitSoftmax(scores, actual).Best(scores[0])
	assert.Equal(t, 1, class)
	assert.InDelta(t, 0.8, probability, 0.01)
}
