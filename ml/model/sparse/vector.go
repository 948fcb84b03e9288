// Package sparse holds sparse feature vectors and the linear solvers that learn from them.
package sparse

import "math"

// Entry is one feature that is not zero.
type Entry struct {
	Column uint32
	Value  float32
}

// Vector holds each column at most once, in any order.
type Vector []Entry

// SquaredLength is the sum of the squared values.
func (v Vector) SquaredLength() float64 {
	var sum float32
	for _, entry := range v {
		sum += entry.Value * entry.Value
	}
	return float64(sum)
}

// Scale multiplies every value in place.
func (v Vector) Scale(factor float64) {
	for i := range v {
		v[i].Value *= float32(factor)
	}
}

// Normalize scales the vector to length 1 in place, unless it is zero.
func (v Vector) Normalize() {
	if squared := v.SquaredLength(); squared > 0 {
		v.Scale(1 / math.Sqrt(squared))
	}
}

// Width is one more than the highest column in the rows.
func Width(rows []Vector) int {
	width := 0
	for _, row := range rows {
		for _, entry := range row {
			width = max(width, int(entry.Column)+1)
		}
	}
	return width
}

// Weights is a linear function of a Vector. Columns beyond its own weigh nothing.
type Weights struct {
	Columns []float32
	Bias    float64
}

// Of is the weight of one column.
func (w *Weights) Of(column uint32) float64 {
	if int(column) >= len(w.Columns) {
		return 0
	}
	return float64(w.Columns[column])
}

// Score applies the function.
func (w *Weights) Score(v Vector) float64 {
	columns := w.Columns
	// Two sums in turn halve the wait for each addition.
	var sum, other float32
	for _, entry := range v {
		if column := int(entry.Column); column < len(columns) {
			sum, other = other, sum+columns[column]*entry.Value
		}
	}
	return float64(sum+other) + w.Bias
}

// Packer lays vectors side by side in memory, where a solver reads them fastest. Its zero value is ready.
type Packer struct{ block Vector }

// Copy returns a copy of v that lies after the one before.
func (p *Packer) Copy(v Vector) Vector {
	const largestBlock = 1 << 18
	if cap(p.block)-len(p.block) < len(v) {
		p.block = make(Vector, 0, max(min(2*cap(p.block), largestBlock), 16*len(v)))
	}
	p.block = append(p.block, v...)
	return p.block[len(p.block)-len(v) : len(p.block) : len(p.block)]
}
