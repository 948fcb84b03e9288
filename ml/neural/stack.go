package neural

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/ml/model/dense"
)

// Every subset of the candidates is tried.
const maxCandidates = 10

// fitStack fits least squares to each subset of the columns, and keeps the best by the Bayesian
// information criterion. So a model that adds nothing gets no weight, and costs no time later.
func fitStack(rows [][]float64, actual []float64) (best dense.Function) {
	var moments dense.Moments
	for i, row := range rows {
		moments.Add(append(slices.Clip(row), actual[i]))
	}
	width, count := len(rows[0]), float64(len(rows))
	lowest := math.Inf(1)
	for subset := 1; subset < 1<<width; subset++ {
		var columns []int
		for column := range width {
			if subset&(1<<column) != 0 {
				columns = append(columns, column)
			}
		}
		fitted, unexplained := moments.Solve(columns)
		if criterion := count*math.Log(unexplained) + float64(len(columns))*math.Log(count); criterion < lowest {
			lowest, best = criterion, fitted
		}
	}
	return best
}
