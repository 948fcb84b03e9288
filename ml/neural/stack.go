package neural

import (
	"math"

	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Every subset of the candidates is tried.
const maxCandidates = 10

// stack is a linear function of several models' values.
type stack struct {
	Weights []float64
	Bias    float64
}

func (s stack) apply(values []float64) float64 {
	sum := s.Bias
	for i, weight := range s.Weights {
		sum += weight * values[i]
	}
	return sum
}

// fitStack fits least squares to each subset of the columns, and keeps the best by the Bayesian
// information criterion. So a model that adds nothing gets no weight, and costs no time later.
func fitStack(rows [][]float64, actual []float64) (best stack) {
	means, covariance := moments(rows, actual)
	width, count := len(rows[0]), float64(len(rows))
	lowest := math.Inf(1)
	for subset := 1; subset < 1<<width; subset++ {
		var columns []int
		for column := range width {
			if subset&(1<<column) != 0 {
				columns = append(columns, column)
			}
		}
		weights, unexplained := leastSquares(covariance, columns)
		criterion := count*math.Log(unexplained) + float64(len(columns))*math.Log(count)
		if criterion < lowest {
			lowest, best = criterion, stack{Weights: weights}
		}
	}
	best.Bias = means[width] - best.apply(means)
	return best
}

// moments treats actual as one more column.
func moments(rows [][]float64, actual []float64) (means []float64, covariance [][]float64) {
	columns := make([][]float64, len(rows[0]), len(rows[0])+1)
	for _, row := range rows {
		for i, value := range row {
			columns[i] = append(columns[i], value)
		}
	}
	columns = append(columns, actual)
	for _, column := range columns {
		means = append(means, metrics.Mean(column))
	}
	for i, first := range columns {
		covariance = append(covariance, make([]float64, len(columns)))
		for j, second := range columns {
			for n := range first {
				covariance[i][j] += (first[n] - means[i]) * (second[n] - means[j]) / float64(len(first))
			}
		}
		// This keeps the equations solvable when two models agree exactly.
		covariance[i][i] += 1e-6
	}
	return means, covariance
}

// leastSquares predicts the covariance's last column from the chosen ones, by Gauss-Jordan elimination.
func leastSquares(covariance [][]float64, columns []int) (weights []float64, unexplained float64) {
	last := len(covariance) - 1
	matrix := make([][]float64, len(covariance))
	for i, row := range covariance {
		matrix[i] = append(matrix[i], row...)
	}
	for _, pivot := range columns {
		for i, row := range matrix {
			if i == pivot {
				continue
			}
			factor := row[pivot] / matrix[pivot][pivot]
			for j := range row {
				row[j] -= factor * matrix[pivot][j]
			}
		}
	}
	weights = make([]float64, last)
	for _, column := range columns {
		weights[column] = matrix[column][last] / matrix[column][column]
	}
	return weights, matrix[last][last]
}
