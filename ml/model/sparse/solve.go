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
	// Squared makes an SVM square its hinge loss, as LIBLINEAR does by default.
	Squared bool
	// Tolerance ends a fit once a pass moves the solution by this share of what the first did.
	// It defaults to 0.01.
	Tolerance float64
	// Width is the number of columns. If it is 0, each fit looks for the highest.
	Width int
	// Scales, if set, has a factor for every column. An SVM is fitted as if the rows had been multiplied by
	// them, and the weights that it returns apply to the rows as they are.
	Scales []float32
	Seed   uint64
}

const maxPasses = 200

// settle fills in the defaults, and gives the square of the constant feature whose weight is the
// bias. A large one would slow the descent.
func (s *Solver) settle(rows []Vector) (constant float64) {
	if s.Width == 0 {
		s.Width = Width(rows)
	}
	mean, size := 0.0, min(len(rows), 2000)
	for n := range size {
		mean += s.squaredLength(rows[n*len(rows)/size]) / float64(size)
	}
	mean = cmp.Or(mean, 1)
	s.Cost, s.Tolerance = cmp.Or(s.Cost, 1/mean), cmp.Or(s.Tolerance, 0.01)
	return mean / 10
}

func (s *Solver) squaredLength(row Vector) float64 {
	if s.Scales == nil {
		return row.SquaredLength()
	}
	var sum float32
	for _, entry := range row {
		value := entry.Value * s.Scales[entry.Column]
		sum += value * value
	}
	return float64(sum)
}

// descend passes over count rows in random order, until the steps have become small. step moves the
// dual of one row to its best value, and returns the square of the change.
func (s *Solver) descend(ctx context.Context, count int, step func(pass, row int) float64) error {
	random := rand.New(rand.NewPCG(s.Seed, 0))
	// Neighbouring rows lie together in memory, so a large problem is shuffled in runs.
	run := min(count/1024+1, 32)
	order := random.Perm((count + run - 1) / run)
	enough := 0.0
	for pass := range maxPasses {
		if err := ctx.Err(); err != nil {
			return err
		}
		moved := 0.0
		for _, n := range order {
			for row := n * run; row < min((n+1)*run, count); row++ {
				moved += step(pass, row)
			}
		}
		if pass == 0 {
			enough = math.Sqrt(moved) * s.Tolerance
		}
		if math.Sqrt(moved) <= enough {
			break
		}
		random.Shuffle(len(order), func(a, b int) { order[a], order[b] = order[b], order[a] })
	}
	return nil
}
