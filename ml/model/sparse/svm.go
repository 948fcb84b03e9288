package sparse

import "context"

// SVM fits a support vector machine with the hinge loss. Positive rows score above zero.
func (s Solver) SVM(ctx context.Context, rows []Vector, positive []bool) (Weights, error) {
	constant := s.settle(rows)
	weights := Weights{Columns: make([]float32, s.Width)}
	duals, lengths, idle := make([]float64, len(rows)), make([]float64, len(rows)), make([]uint8, len(rows))
	err := s.descend(ctx, len(rows), func(pass, i int) float64 {
		// Most rows soon lie clear of the margin, and need only a look now and then.
		if idle[i] >= 2 && pass%4 != 0 {
			return 0
		}
		sign := 1.0
		if !positive[i] {
			sign = -1
		}
		shortfall := 1 - sign*weights.Score(rows[i])
		if duals[i] == 0 && shortfall <= 0 {
			idle[i]++
			return 0
		}
		if idle[i] = 0; lengths[i] == 0 {
			lengths[i] = s.squaredLength(rows[i]) + constant
		}
		change := min(max(shortfall/lengths[i], -duals[i]), s.Cost-duals[i])
		if s.Squared {
			penalty := 1 / (2 * s.Cost)
			change = max((shortfall-penalty*duals[i])/(lengths[i]+penalty), -duals[i])
		}
		if change != 0 {
			duals[i] += change
			s.add(weights.Columns, rows[i], float32(sign*change))
			weights.Bias += sign * change * constant
		}
		return change * change
	})
	return weights, err
}

func (s *Solver) add(columns []float32, row Vector, factor float32) {
	scales := s.Scales
	if scales == nil {
		for _, entry := range row {
			columns[entry.Column] += factor * entry.Value
		}
		return
	}
	for _, entry := range row {
		columns[entry.Column] += factor * entry.Value * scales[entry.Column] * scales[entry.Column]
	}
}
