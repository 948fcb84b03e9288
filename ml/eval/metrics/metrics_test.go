package metrics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/ml/eval/metrics"
)

func TestMetricsWorkedOutByHand(t *testing.T) {
	c := metrics.Confusion{TruePositive: 6, FalsePositive: 2, TrueNegative: 8, FalseNegative: 4}
	actual, probabilities := []bool{false, false, true, true}, []float64{0.1, 0.45, 0.45, 0.8}
	labels, given := []string{"a", "a", "b", "c"}, []string{"a", "b", "b", "b"}
	for name, value := range map[string][2]float64{
		"accuracy":    {0.7, c.Accuracy()},
		"precision":   {0.75, c.Precision()},
		"recall":      {0.6, c.Recall()},
		"specificity": {0.8, c.Specificity()},
		"f1":          {2.0 / 3, c.F1()},
		"auc":         {0.875, metrics.AUC(actual, probabilities)},
		"brier":       {0.13875, metrics.Brier(actual, probabilities)},
		"calibration": {0.1, metrics.CalibrationError(actual, probabilities)},
		"majority":    {0.5, metrics.Majority(labels)},
		"macro F1":    {(2.0/3 + 0.5) / 3, metrics.MacroF1(labels, given)},
		"kappa":       {3.0 / 11, metrics.Kappa(labels, given)},
		"mcnemar":     {22.0 / 1024, metrics.McNemar(9, 1)},
		"no dissent":  {1, metrics.McNemar(0, 0)},
		"quartile":    {1.75, metrics.Quantile([]float64{1, 2, 3, 4}, 0.25)},
		"mae":         {3.5, metrics.MAE([]float64{0, 0}, []float64{3, -4})},
		"rmse":        {math.Sqrt(12.5), metrics.RMSE([]float64{0, 0}, []float64{3, -4})},
		"pearson":     {-0.5, metrics.Pearson([]float64{1, 2, 3}, []float64{3, 1, 2})},
		"spearman":    {1, metrics.Spearman([]float64{1, 2, 3}, []float64{1, 10, 1000})},
	} {
		assert.InDelta(t, value[0], value[1], 1e-9, name)
	}
	assert.True(t, math.IsNaN(metrics.AUC([]bool{true}, []float64{1})), "AUC needs both classes")
}

func TestFoldsAreBalancedAndKeepCopiesTogether(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	keys, strata := make([]int, 3000), make([]int, 3000)
	for i := range keys {
		keys[i] = random.IntN(2000)
		strata[i] = min(keys[i]%10, 1)
	}
	foldOf, rare := map[int]int{}, make([]int, 5)
	for i, fold := range metrics.StratifiedFolds(keys, strata, 5, 7) {
		if earlier, seen := foldOf[keys[i]]; seen {
			assert.Equal(t, earlier, fold)
			continue
		}
		foldOf[keys[i]] = fold
		rare[fold] += 1 - strata[i]
	}
	for _, count := range rare {
		assert.InDelta(t, rare[0], count, 1)
	}
}
