package sparse

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
)

// Solver fits L2-regularised linear models by coordinate descent on the dual problem (Hsieh et al.,
// 2008). Its zero value is ready to use. A fit fails only if its context ends.
type Solver struct {
	// Cost weighs the errors against the size of the weights. It defaults to that of SVM-light:
	// one over the rows' mean squared length.
	Cost float64
	// Balanced makes the two classes of an SVM weigh the same, whatever their sizes.
	Balanced bool
	// Squared makes an SVM square its hinge loss, as LIBLINEAR does by default.
	Squared bool
	// Tolerance ends a fit once a pass moves the solution by this share of what the first did.
	// It defaults to 0.01.
	Tolerance float64
	// Width is the number of columns. If it is 0, each fit looks for the highest.
	Width int
	// Scales, if set, has a factor for every column. The fit is as if the rows had been multiplied by
	// them, and the weights that it returns apply to the rows as they are.
	Scales []float32
	Seed   uint64
}

const maxPasses = 200

// Ridge fits least squares. Cost is the inverse of scikit-learn's alpha.
func (s Solver) Ridge(ctx context.Context, rows []Vector, targets []float64) (Weights, error) {
	d := s.newDescent(rows)
	d.weights.Bias = sampleMean(len(rows), 30_000, func(i int) float64 { return targets[i] })
	penalty := 1 / d.cost
	weights, err := d.run(ctx, func(i int, score float64) float64 {
		return (targets[i] - score - penalty*d.duals[i]) / (d.length(i) + penalty)
	})
	// Every row moves the bias, so the last few leave it off centre long after the rest has settled.
	weights.Bias += sampleMean(len(rows), 30_000, func(i int) float64 { return targets[i] - weights.Score(rows[i]) })
	return weights, err
}

// SVM fits a support vector machine with the hinge loss. Positive rows score above zero.
func (s Solver) SVM(ctx context.Context, rows []Vector, positive []bool) (Weights, error) {
	d := s.newDescent(rows)
	positiveCost, negativeCost := d.cost, d.cost
	if s.Balanced {
		share := 0.0
		for _, yes := range positive {
			if yes {
				share += 1 / float64(len(positive))
			}
		}
		positiveCost, negativeCost = d.cost/(2*share), d.cost/(2*(1-share))
	}
	return d.run(ctx, func(i int, score float64) float64 {
		sign, cost := 1.0, positiveCost
		if !positive[i] {
			sign, cost = -1, negativeCost
		}
		dual, shortfall := sign*d.duals[i], 1-sign*score
		if dual == 0 && shortfall <= 0 {
			return 0
		}
		if s.Squared {
			penalty := 1 / (2 * cost)
			return sign * max((shortfall-penalty*dual)/(d.length(i)+penalty), -dual)
		}
		return sign * min(max(shortfall/d.length(i), -dual), cost-dual)
	})
}

// descent keeps the weights equal to the sum of the rows, each times its dual.
type descent struct {
	Solver
	rows    []Vector
	lengths []float64
	duals   []float64
	weights Weights
	cost    float64
	// The bias is the weight of a constant feature, whose square this is. A large one slows the descent.
	constant float64
}

func (s Solver) newDescent(rows []Vector) *descent {
	d := &descent{Solver: s, rows: rows, lengths: make([]float64, len(rows)), duals: make([]float64, len(rows))}
	if s.Width == 0 {
		s.Width = Width(rows)
	}
	d.weights.Columns = make([]float32, s.Width)
	mean := cmp.Or(sampleMean(len(rows), 2000, func(i int) float64 { return d.squaredLength(rows[i]) }), 1)
	d.cost, d.constant = cmp.Or(s.Cost, 1/mean), mean/10
	return d
}

// sampleMean averages over at most limit of count rows, evenly spread. It is 0 if there are none.
func sampleMean(count, limit int, value func(row int) float64) (mean float64) {
	size := min(count, limit)
	for n := range size {
		mean += value(n*count/size) / float64(size)
	}
	return mean
}

// length is the squared length of a row with the constant feature. An SVM never asks for most.
func (d *descent) length(i int) float64 {
	if d.lengths[i] == 0 {
		d.lengths[i] = d.squaredLength(d.rows[i]) + d.constant
	}
	return d.lengths[i]
}

func (d *descent) squaredLength(row Vector) float64 {
	if d.Scales == nil {
		return row.SquaredLength()
	}
	var sum float32
	for _, entry := range row {
		value := entry.Value * d.Scales[entry.Column]
		sum += value * value
	}
	return float64(sum)
}

func (d *descent) add(row Vector, factor float32) {
	columns, scales := d.weights.Columns, d.Scales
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

// run passes over the rows in random order. step gives the best change to one row's dual.
func (d *descent) run(ctx context.Context, step func(i int, score float64) float64) (Weights, error) {
	random := rand.New(rand.NewPCG(d.Seed, 0))
	// Neighbouring rows lie together in memory, so a large problem is shuffled in runs.
	run := min(len(d.rows)/1024+1, 32)
	order := random.Perm((len(d.rows) + run - 1) / run)
	idle := make([]uint8, len(d.rows))
	enough := 0.0
	for pass := range maxPasses {
		if err := ctx.Err(); err != nil {
			return Weights{}, err
		}
		moved := 0.0
		for _, n := range order {
			for i := n * run; i < min((n+1)*run, len(d.rows)); i++ {
				// Most rows of an SVM soon lie clear of the margin, and need only a look now and then.
				if idle[i] >= 2 && pass%4 != 0 {
					continue
				}
				change := step(i, d.weights.Score(d.rows[i]))
				if change == 0 {
					idle[i]++
					continue
				}
				idle[i] = 0
				d.duals[i] += change
				d.add(d.rows[i], float32(change))
				d.weights.Bias += change * d.constant
				moved += change * change
			}
		}
		if pass == 0 {
			enough = math.Sqrt(moved) * cmp.Or(d.Tolerance, 0.01)
		}
		if math.Sqrt(moved) <= enough {
			break
		}
		random.Shuffle(len(order), func(a, b int) { order[a], order[b] = order[b], order[a] })
	}
	return d.weights, nil
}
