package index

import (
	"math"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

func byLabel(v *filter, set *bitset.BitSet, column *numbers, labels []string) {
	if !v.takes(len(labels)) {
		return
	}
	wanted := make([]string, len(labels))
	for i, label := range labels {
		wanted[i] = kg.Fold(label)
	}
	// A column has few distinct labels, and neighbouring rows tend to repeat them.
	verdicts := map[float64]bool{}
	last, verdict := null, false
	retain(set, func(row uint32) bool {
		label := column.get(row)
		if math.IsNaN(label) {
			return false
		}
		if label != last {
			var known bool
			if verdict, known = verdicts[label]; !known {
				verdict = slices.Contains(wanted, kg.Fold(v.labels.words.at(uint32(label))))
				verdicts[label] = verdict
			}
			last = label
		}
		return verdict
	})
}

// byChoice is byLabel for a field with few values, each of which is then an interval whose set can be kept.
func (v *filter) byChoice(set *bitset.BitSet, f *kg.Field, labels []string) {
	if !v.takes(len(labels)) {
		return
	}
	chosen := v.none(v.tableOf(f.Owner))
	for _, number := range kg.Distinct(findAll(&v.labels, mapped(labels, func(label string) string { return asChoice(f, label) }))) {
		rows := v.none(v.tableOf(f.Owner))
		rows.InPlaceUnion(set)
		v.byColumn(rows, v.column(f), &kg.Range{Eq: new(float64(number))})
		chosen.InPlaceUnion(rows)
	}
	set.InPlaceIntersection(chosen)
}

// asChoice spells a text as the field's list of choices does, if it is among them.
func asChoice(f *kg.Field, text string) string {
	if f.Choices == nil || text == "" || slices.Contains(f.Choices, text) {
		return text
	}
	if at := slices.IndexFunc(f.Choices, func(choice string) bool { return kg.Fold(choice) == kg.Fold(text) }); at >= 0 {
		return f.Choices[at]
	}
	return text
}

func (s *Snapshot) byFlag(set *bitset.BitSet, column *numbers, wanted bool) {
	s.byColumn(set, column, &kg.Range{Eq: new(flag(wanted))})
}

func (s *Snapshot) byColumn(set *bitset.BitSet, column *numbers, r *kg.Range) {
	if r == nil || *r == (kg.Range{}) || r.IsNull != nil && *r.IsNull {
		byRange(set, column.get, r)
		return
	}
	low, high := bounds(r)
	if low > high {
		set.ClearAll()
	} else if within := (interval{column, low, high}); !s.byKeptInterval(set, within) {
		within.narrow(set.Words(), 0)
	}
}

// interval includes both its ends.
type interval struct {
	column    *numbers
	low, high float64
}

// narrow compares a word's worth of neighbouring rows at a time, from a row on that is a multiple of 64.
func (v interval) narrow(words []uint64, from int) {
	least := ordinal(math.Float64bits(unsigned0(v.low)))
	width := ordinal(math.Float64bits(unsigned0(v.high))) - least
	outside := func(stored uint64) uint64 {
		_, borrow := bits.Sub64(width, ordinal(stored^nanBits)-least, 0)
		return borrow
	}
	for i, word := range words {
		values := v.column.run(uint32(from + i*64))
		var failed uint64
		switch {
		case values == nil:
			failed = word
		case bits.OnesCount64(word) > 32:
			for bit := 63; bit >= 0; bit-- {
				failed = failed<<1 | outside(values[bit])
			}
		default:
			for rest := word; rest != 0; rest &= rest - 1 {
				failed |= rest & -rest & -outside(values[bits.TrailingZeros64(rest)&63])
			}
		}
		words[i] = word &^ failed
	}
}

// ordinal turns a float's bits into an integer of the same order, with NaN outside every range.
// Comparing those takes no branch, which on a price or a score could not be predicted.
func ordinal(float uint64) uint64 { return float ^ (uint64(int64(float)>>63) | 1<<63) }

func byRange(set *bitset.BitSet, of measure, r *kg.Range) {
	if r == nil || *r == (kg.Range{}) {
		return
	}
	low, high := bounds(r)
	if r.IsNull != nil && *r.IsNull {
		unbounded := math.IsInf(low, -1) && math.IsInf(high, 1)
		retain(set, func(row uint32) bool { return unbounded && math.IsNaN(of(row)) })
		return
	}
	retain(set, func(row uint32) bool {
		value := of(row)
		return value >= low && value <= high
	})
}

// oneIf compiles to no branch.
func oneIf(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}

// bounds are both included.
func bounds(r *kg.Range) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	if r.Eq != nil {
		low, high = *r.Eq, *r.Eq
	}
	if r.Gte != nil {
		low = max(low, *r.Gte)
	}
	if r.Gt != nil {
		low = max(low, math.Nextafter(*r.Gt, math.Inf(1)))
	}
	if r.Lte != nil {
		high = min(high, *r.Lte)
	}
	if r.Lt != nil {
		high = min(high, math.Nextafter(*r.Lt, math.Inf(-1)))
	}
	return low, high
}
