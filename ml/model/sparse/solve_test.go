package sparse_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml/model/sparse"
)

func randomRows(n, columns int) []sparse.Vector {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([]sparse.Vector, n)
	for i := range rows {
		for _, column := range random.Perm(columns)[:columns/2] {
			rows[i] = append(rows[i], sparse.Entry{Column: uint32(column), Value: float32(random.NormFloat64())})
		}
	}
	return rows
}

func TestRidgeRecoversALinearFunctionWithoutASpoiltFold(t *testing.T) {
	truth := sparse.Weights{Columns: []float32{2, -1, 0, 0.5}, Bias: 88}
	rows := randomRows(500, 4)
	targets := make([]float64, len(rows))
	folds := make([]int, len(rows))
	for i, row := range rows {
		if targets[i], folds[i] = truth.Score(row), i%5; folds[i] == 3 {
			targets[i] += 10
		}
	}
	fits, err := sparse.Solver{Cost: 10, Tolerance: 1e-3}.Ridge(t.Context(), rows, targets, folds)
	require.NoError(t, err)
	assert.InDelta(t, truth.Bias+2, fits[5].Bias, 0.2, "the last lane sees the spoilt fold")
	fitted := fits[3]
	assert.InDeltaSlice(t, truth.Columns, fitted.Columns, 0.02)
	assert.InDelta(t, truth.Bias, fitted.Bias, 0.02)
}

func TestSVMFindsTheWidestMargin(t *testing.T) {
	rows := []sparse.Vector{{{Value: 2}}, {{Value: 9}}, {{Value: -2}}, {{Value: -5}}}
	fitted, err := sparse.Solver{Cost: 100, Tolerance: 1e-6}.SVM(t.Context(), rows, []bool{true, true, false, false})
	require.NoError(t, err)
	assert.InDelta(t, 0.5, fitted.Of(0), 1e-3)
	assert.InDelta(t, 0, fitted.Bias, 1e-3)
	assert.InDelta(t, 0, fitted.Score(sparse.Vector{{Column: 7, Value: 1}}), 1e-3, "an unseen column weighs nothing")
}

func TestAFitStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := sparse.Solver{}.Ridge(ctx, randomRows(2, 2), []float64{1, 2}, []int{0, 1})
	assert.ErrorIs(t, err, context.Canceled)
}
