package index

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// The statistics of a selection take a number that needs no task, such as kg.ByPoints. They are
// over its known values, and nil if there are none.

// Mean is the mean.
func (sel *Selection) Mean(field kg.OrderField) *float64 { return sel.sumUp(field, sample.mean) }

// Deviation is the sample standard deviation, which needs two values.
func (sel *Selection) Deviation(field kg.OrderField) *float64 {
	return sel.sumUp(field, sample.deviation)
}

// Quantile interpolates between neighbours, as Cypher's percentileCont does.
func (sel *Selection) Quantile(field kg.OrderField, q float64) *float64 {
	return sel.sumUp(field, func(f sample) float64 { return f.quantile(q) })
}

type sample []float64

func (sel *Selection) sumUp(field kg.OrderField, statistic func(sample) float64) *float64 {
	rows := sel.rows()
	values := borrow[float64](&samplePool, len(rows))
	defer values.release()
	if onShelf := sel.shelfMeasure(field); onShelf != nil {
		for i, row := range rows {
			values.cells[i] = onShelf(row)
		}
	} else if column := sel.snapshot.sortColumn(sel.kind, field); column != nil {
		// With nothing else in the loop, many reads from memory are under way at once.
		for i, row := range rows {
			values.cells[i] = column.get(row)
		}
	} else if of, err := sel.measureOf(field, nil); err == nil {
		for i, row := range rows {
			values.cells[i] = of(row)
		}
	} else {
		return nil
	}
	known := uint64(0)
	for _, value := range values.cells {
		values.cells[known] = value
		known += oneIf(!math.IsNaN(value))
	}
	if known == 0 {
		return nil
	}
	if value := statistic(values.cells[:known]); !math.IsNaN(value) {
		return &value
	}
	return nil
}

func (f sample) mean() (sum float64) {
	for _, value := range f {
		sum += value
	}
	return sum / float64(len(f))
}

// quantile reorders f.
func (f sample) quantile(q float64) float64 {
	position := q * float64(len(f)-1)
	below := int(position)
	f.partitionAt(below)
	value := f[below]
	if rest := position - float64(below); rest > 0 {
		value += rest * (slices.Min(f[below+1:]) - value)
	}
	return value
}

// partitionAt puts at k what a sort would, with nothing less after it.
func (f sample) partitionAt(k int) {
	for len(f) > 1 {
		a, b, c := f[0], f[len(f)/2], f[len(f)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		less := f.moveAhead(pivot)
		if k < less {
			f = f[:less]
			continue
		}
		notMore := less + f[less:].moveAhead(math.Nextafter(pivot, math.Inf(1)))
		if k < notMore {
			return
		}
		f, k = f[notMore:], k-notMore
	}
}

// moveAhead puts the values below a limit first, with no branch to mispredict, and counts them.
func (f sample) moveAhead(limit float64) int {
	ahead := 0
	for i, value := range f {
		f[i], f[ahead] = f[ahead], value
		ahead += int(oneIf(value < limit))
	}
	return ahead
}

func (f sample) deviation() float64 {
	mean, squares := f.mean(), 0.0
	for _, value := range f {
		squares += (value - mean) * (value - mean)
	}
	return math.Sqrt(squares / float64(len(f)-1))
}
