package patterns

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// Pair is two attributes that occur together more often than chance would have it.
type Pair struct {
	Descriptors []string
	Count       int
	// Lift is Count over the number that chance would give.
	Lift float64
}

// Pairs lists the first by their term of the mutual information, so each is both common and surprising.
// With a name, it lists only the pairs that have that attribute.
func (s Selection) Pairs(with string, first int) ([]Pair, error) {
	const fewest = 3
	wanted := slices.IndexFunc(s.Names, func(name string) bool { return kg.Fold(name) == kg.Fold(with) })
	all, together := s.newTally(), map[[2]uint32]int{}
	for _, basket := range s.Baskets {
		all.add(basket)
		for i, a := range basket.Attributes {
			for _, b := range basket.Attributes[:i] {
				if with == "" || int(a) == wanted || int(b) == wanted {
					together[[2]uint32{min(a, b), max(a, b)}]++
				}
			}
		}
	}
	if with != "" && (wanted < 0 || all.having[wanted] == 0) {
		return nil, kg.InvalidField("with", "none of these reviews mentions a descriptor named %.80q", with)
	}
	weight := func(p Pair) float64 { return float64(p.Count) * math.Log(p.Lift) }
	top := kg.NewTop(first, func(a, b Pair) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), slices.Compare(a.Descriptors, b.Descriptors))
	})
	for pair, count := range together {
		if lift := float64(count) * float64(all.size) / (float64(all.having[pair[0]]) * float64(all.having[pair[1]])); count >= fewest && lift > 1 {
			a, b := s.Names[pair[0]], s.Names[pair[1]]
			top.Offer(Pair{[]string{min(a, b), max(a, b)}, count, lift})
		}
	}
	return top.Sorted(), nil
}

// PairTable shows pairs.
func PairTable(pairs []Pair) table.Table {
	t := table.New("Descriptors that occur together", "Descriptors", "Reviews", "Lift")
	for _, pair := range pairs {
		t.Add(strings.Join(pair.Descriptors, " + "), pair.Count, table.Fixed(pair.Lift, 2))
	}
	return t
}
