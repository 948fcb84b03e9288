package sparse

import "context"

// Lanes is the number of fits that Ridge makes at once.
const Lanes = 6

// lanes holds one value for each fit. Side by side, one read of a row and of a column serves them all.
type lanes [Lanes]float32

// Ridge fits least squares once in each lane, without the rows whose fold is that lane. Cost is the
// inverse of scikit-learn's alpha.
func (s Solver) Ridge(ctx context.Context, rows []Vector, targets []float64, folds []int) (fits [Lanes]Weights, err error) {
	s.Scales = nil
	constant := s.settle(rows)
	penalty := 1 / s.Cost
	columns, duals := make([]lanes, s.Width), make([]lanes, len(rows))
	centre(&fits, rows, targets, folds, columns)
	err = s.descend(ctx, len(rows), func(_, i int) (moved float64) {
		scores, squaredLength := score(columns, rows[i])
		var changes lanes
		for lane := range changes {
			if lane != folds[i] {
				miss := targets[i] - float64(scores[lane]) - fits[lane].Bias
				change := (miss - penalty*float64(duals[i][lane])) / (float64(squaredLength) + constant + penalty)
				changes[lane] = float32(change)
				duals[i][lane] += changes[lane]
				fits[lane].Bias += change * constant
				moved += change * change
			}
		}
		add(columns, rows[i], &changes)
		return moved
	})
	// Every row moves the bias, so the last few leave it off centre long after the rest has settled.
	centre(&fits, rows, targets, folds, columns)
	for lane := range fits {
		fits[lane].Columns = make([]float32, len(columns))
		for column := range columns {
			fits[lane].Columns[column] = columns[column][lane]
		}
	}
	return fits, err
}

// centre sets each bias so that the errors in a sample of the lane's rows sum to zero.
func centre(fits *[Lanes]Weights, rows []Vector, targets []float64, folds []int, columns []lanes) {
	var sums, counts [Lanes]float64
	size := min(len(rows), 20_000)
	for n := range size {
		i := n * len(rows) / size
		scores, _ := score(columns, rows[i])
		for lane := range sums {
			if lane != folds[i] {
				sums[lane] += targets[i] - float64(scores[lane])
				counts[lane]++
			}
		}
	}
	for lane := range fits {
		fits[lane].Bias = sums[lane] / max(counts[lane], 1)
	}
}

// score and add spell the lanes out, which keeps them in registers.
func score(columns []lanes, row Vector) (scores lanes, squaredLength float32) {
	var a, b, c, d, e, f float32
	for _, entry := range row {
		w, x := &columns[entry.Column], entry.Value
		a, b, c, d, e, f = a+w[0]*x, b+w[1]*x, c+w[2]*x, d+w[3]*x, e+w[4]*x, f+w[5]*x
		squaredLength += x * x
	}
	return lanes{a, b, c, d, e, f}, squaredLength
}

func add(columns []lanes, row Vector, factors *lanes) {
	a, b, c, d, e, f := factors[0], factors[1], factors[2], factors[3], factors[4], factors[5]
	for _, entry := range row {
		w, x := &columns[entry.Column], entry.Value
		w[0], w[1], w[2], w[3], w[4], w[5] = w[0]+a*x, w[1]+b*x, w[2]+c*x, w[3]+d*x, w[4]+e*x, w[5]+f*x
	}
}
