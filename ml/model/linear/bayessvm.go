package linear

import (
	"context"
	"math"
	"slices"

	"github.com/winegraph/winegraph/ml/model/sparse"
)

// fitBayesSVM fits an SVM for each class on terms scaled by naive Bayes' evidence about that class, and
// mixes a little of that evidence in (after Wang and Manning, 2012). The result is linear in the rows.
func fitBayesSVM(ctx context.Context, solver sparse.Solver, rows []sparse.Vector, classes []int, count int) (sparse.Classes, error) {
	const mix = 0.08
	solver.Cost, solver.Tolerance, solver.Squared = solver.Cost/5, 0.1, true
	width := solver.Width
	fitted := sparse.Classes{Columns: make([]float32, width*count), Biases: make([]float32, count)}
	positive := slices.Repeat([]bool{true}, len(rows))
	everywhere := countTerms(rows, positive, width)

	solver.Scales = make([]float32, width)
	for class := range count {
		for i := range positive {
			positive[i] = classes[i] == class
		}
		evidence := countTerms(rows, positive, width).evidenceWithin(everywhere)
		for column, e := range evidence {
			solver.Scales[column] = float32(math.Sqrt(float64(1 + e*e)))
		}
		weights, err := solver.SVM(ctx, rows, positive)
		if err != nil {
			return sparse.Classes{}, err
		}
		fitted.Biases[class] = float32(weights.Bias)
		for column, weight := range weights.Columns {
			fitted.Columns[column*count+class] = weight + mix*evidence[column]
		}
	}
	return fitted, nil
}

// termCounts says how many rows have each term.
type termCounts struct {
	each  []float64
	total float64
}

func countTerms(rows []sparse.Vector, counted []bool, width int) termCounts {
	counts := termCounts{each: make([]float64, width)}
	for i, row := range rows {
		if counted[i] {
			counts.total += float64(len(row))
			for _, entry := range row {
				counts.each[entry.Column]++
			}
		}
	}
	return counts
}

// evidenceWithin is how far each term raises the log-odds that a row of all is one of c's.
func (c termCounts) evidenceWithin(all termCounts) []float32 {
	// Each term starts as if it had been seen so often, with no leaning.
	const prior = 4
	share := (c.total + 1) / (all.total + 2)
	evidence := make([]float32, len(c.each))
	for column, inside := range c.each {
		odds := (inside + prior*share) / (all.each[column] - inside + prior*(1-share))
		evidence[column] = float32(math.Log(odds * (1 - share) / share))
	}
	return evidence
}
