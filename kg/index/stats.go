package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Group is a value with the selected wines or reviews that have it.
type Group struct {
	Value
	*Selection
}

// Groups splits the selection by a dimension into its size largest groups of at least minCount,
// largest first. A row with several values, such as descriptors, is in several groups.
func (sel *Selection) Groups(g kg.Grouping, size, minCount int) ([]Group, error) {
	a, err := sel.axisOf(g)
	if err != nil {
		return nil, err
	}
	facets := sel.commonest(a, size, minCount)
	places := borrow[int32](&countPool, a.size)
	defer places.releaseUsed(mapped(facets, func(f Facet) uint32 { return f.key }))
	// The groups lie one after another in members. Place 0 takes the rows of no group, and stays put.
	next := make([]uint32, len(facets)+1)
	total := uint32(1)
	for i, facet := range facets {
		places.cells[facet.key], next[i+1], total = int32(i+1), total, total+uint32(facet.Count)
	}
	members, keys := make([]uint32, total), sel.keysOn(a)
	for _, row := range sel.rows() {
		for _, key := range keys(row) {
			place := places.cells[key]
			members[next[place]] = row
			next[place] += uint32(oneIf(place > 0))
		}
	}
	groups := make([]Group, len(facets))
	for i, facet := range facets {
		end := next[i+1]
		groups[i] = Group{facet.Value, sel.derive(sel.kind, members[end-uint32(facet.Count):end:end], facet.Name)}
	}
	return groups, nil
}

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

// Distinction is a descriptor that is commoner in a selection than around it.
type Distinction struct {
	Descriptor *kg.Term
	// Support counts the selected rows that mention it; Share is their part of the selection.
	Support int
	Share   float64
	// Lift is Share over its share of the baseline.
	Lift float64
}

// Distinctive lists the size descriptors with the highest lift above 1 over a baseline of the
// same kind. Only mentions of the descriptor itself count, and at least minSupport of them.
// With no minSupport it asks for 2% of the selection and up to 5 rows, which keeps out flukes.
func (sel *Selection) Distinctive(baseline *Selection, size int, minSupport *int) []Distinction {
	s := sel.snapshot
	links := &s.reviews.mentions
	if sel.kind == kg.KindWine {
		links = &s.wines.mentions
	}
	a := axis{of: sel.kind, size: int(s.terms.ids.size), keys: links.keys.at, links: links}
	inside, around := sel.count(a), baseline.count(a)
	defer inside.release()
	defer around.release()
	selected, all := sel.Count(), baseline.Count()
	needed := *cmp.Or(minSupport, new(max(selected/50, min(5, (selected+9)/10))))
	top := kg.NewTop(size, func(x, y Distinction) int {
		return cmp.Or(cmp.Compare(y.Lift, x.Lift), cmp.Compare(y.Support, x.Support), kg.CompareNames(x.Descriptor, y.Descriptor))
	})
	for key, support := range inside.cells {
		if int(support) < max(needed, 1) || around.cells[key] == 0 {
			continue
		}
		share := float64(support) / float64(selected)
		lift := share * float64(all) / float64(around.cells[key])
		if term := s.terms.nodes.at(uint32(key)); term != nil && lift > 1+1e-9 {
			top.Offer(Distinction{term, int(support), share, lift})
		}
	}
	return top.Sorted()
}
