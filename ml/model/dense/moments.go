// Package dense fits least squares to a few columns, such as the outputs of several models.
package dense

import "slices"

// Moments sums what least squares needs to know of some rows. The last value of a row is the one to predict.
// The zero value is ready.
type Moments struct {
	Count int
	// products holds the sum of each pair of columns' products, and sums that of each column.
	sums, products []float64
}

func (m *Moments) grow(width int) {
	if m.sums == nil {
		m.sums, m.products = make([]float64, width), make([]float64, width*width)
	}
}

// Add takes in a row.
func (m *Moments) Add(row []float64) {
	m.grow(len(row))
	m.Count++
	for i, x := range row {
		m.sums[i] += x
		for j, y := range row {
			m.products[i*len(row)+j] += x * y
		}
	}
}

// Merge takes in the rows of another.
func (m *Moments) Merge(other *Moments) {
	m.grow(len(other.sums))
	m.Count += other.Count
	for i, sum := range other.sums {
		m.sums[i] += sum
	}
	for i, product := range other.products {
		m.products[i] += product
	}
}

// Function is a linear function of a row.
type Function struct {
	Weights []float64
	Bias    float64
}

// Apply takes a row with or without its last value.
func (f Function) Apply(row []float64) float64 {
	sum := f.Bias
	for i, weight := range f.Weights {
		sum += weight * row[i]
	}
	return sum
}

// Solve predicts the last column from the chosen ones, by Gauss-Jordan elimination. It also gives the mean squared error.
func (m *Moments) Solve(columns []int) (f Function, unexplained float64) {
	width, count := len(m.sums), float64(m.Count)
	covariance := slices.Collect(slices.Chunk(slices.Clone(m.products), width))
	for i, row := range covariance {
		for j := range row {
			row[j] = (row[j] - m.sums[i]*m.sums[j]/count) / count
		}
		// This keeps the equations solvable when two columns agree exactly.
		row[i] += 1e-6
	}
	for _, pivot := range columns {
		for i, row := range covariance {
			if i == pivot {
				continue
			}
			factor := row[pivot] / covariance[pivot][pivot]
			for j := range row {
				row[j] -= factor * covariance[pivot][j]
			}
		}
	}
	last := width - 1
	f.Weights = make([]float64, last)
	for _, column := range columns {
		f.Weights[column] = covariance[column][last] / covariance[column][column]
	}
	f.Bias = (m.sums[last] - f.Apply(m.sums)) / count
	return f, covariance[last][last]
}
