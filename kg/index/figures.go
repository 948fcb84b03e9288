package index

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Figures are the known values of one figure over a selection. Each statistic is nil if there
// are none.
type Figures []float64

// Figures gathers a figure that needs no task, such as kg.ByPoints.
func (sel *Selection) Figures(field kg.OrderField) Figures {
	return sel.gather(make(Figures, sel.Count()), field)
}

func (sel *Selection) gather(into Figures, field kg.OrderField) Figures {
	of, err := sel.measureOf(field, nil)
	if err != nil {
		return nil
	}
	known := uint64(0)
	for _, row := range sel.rows() {
		value := of(row)
		into[known] = value
		known += oneIf(!math.IsNaN(value))
	}
	return into[:known]
}

// Quantile is that of the selection's Figures.
func (sel *Selection) Quantile(field kg.OrderField, q float64) *float64 {
	figures := borrow[float64](&figurePool, sel.Count())
	defer figures.release()
	return sel.gather(figures.cells, field).Quantile(q)
}

// Mean is the mean of a figure that needs no task, or nil if no row has it.
func (sel *Selection) Mean(field kg.OrderField) *float64 {
	of, err := sel.measureOf(field, nil)
	if err != nil {
		return nil
	}
	if value := mean(sel.rows(), of); !math.IsNaN(value) {
		return &value
	}
	return nil
}

// Quantile interpolates between neighbours, as Cypher's percentileCont does. It reorders f.
func (f Figures) Quantile(q float64) *float64 {
	if len(f) == 0 {
		return nil
	}
	position := q * float64(len(f)-1)
	below := int(position)
	f.partitionAt(below)
	value := f[below]
	if rest := position - float64(below); rest > 0 {
		value += rest * (slices.Min(f[below+1:]) - value)
	}
	return &value
}

// partitionAt puts at k what a sort would, with nothing less after it.
func (f Figures) partitionAt(k int) {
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
func (f Figures) moveAhead(limit float64) int {
	ahead := 0
	for i, value := range f {
		f[i], f[ahead] = f[ahead], value
		ahead += int(oneIf(value < limit))
	}
	return ahead
}

// Deviation is the sample standard deviation, which needs two values.
func (f Figures) Deviation() *float64 {
	if len(f) < 2 {
		return nil
	}
	var mean, squares float64
	for i, value := range f {
		step := value - mean
		mean += step / float64(i+1)
		squares += step * (value - mean)
	}
	return new(math.Sqrt(squares / float64(len(f)-1)))
}
