package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Distinction is a descriptor that is commoner in a selection than around it.
type Distinction struct {
	Descriptor *kg.Term
	// Support counts the selected rows that mention it; Share is their part of the selection.
	Support int
	Share   float64
	// Lift is Share over its share of the baseline or, if adjusted, over that of the same critics there.
	Lift float64
}

// Distinctive lists the size descriptors with the highest lift above 1 over a baseline of the
// same kind. Only mentions of the descriptor itself count, and at least minSupport of them.
// With no minSupport it asks for 2% of the selection and up to 5 rows, which keeps out flukes.
func (sel *Selection) Distinctive(baseline *Selection, size int, minSupport *int, adjusted bool) []Distinction {
	s := sel.snapshot
	links := s.list(reviewMentions)
	if sel.kind == kg.KindWine {
		links = &s.wines.mentions
	}
	a := axis{of: sel.kind, size: int(s.terms.ids.size), keys: links.keys.at, links: links}
	inside, around := sel.count(a), baseline.count(a)
	defer inside.release()
	defer around.release()
	selected, all := sel.Count(), baseline.Count()
	needed := *cmp.Or(minSupport, new(max(selected/50, min(5, (selected+9)/10))))
	var liftByCritic func(descriptor uint32) float64
	if adjusted {
		liftByCritic = sel.liftByCritic(baseline)
	}
	top := kg.NewTop(size, func(x, y Distinction) int {
		return cmp.Or(cmp.Compare(y.Lift, x.Lift), cmp.Compare(y.Support, x.Support), kg.CompareNames(x.Descriptor, y.Descriptor))
	})
	for key, support := range inside.cells {
		if int(support) < max(needed, 1) || around.cells[key] == 0 {
			continue
		}
		share := float64(support) / float64(selected)
		lift := share * float64(all) / float64(around.cells[key])
		if liftByCritic != nil {
			lift = liftByCritic(uint32(key))
		}
		if term := s.terms.nodes.at(uint32(key)); term != nil && !isOffWheel(term) && lift > 1+1e-9 {
			top.Offer(Distinction{term, int(support), share, lift})
		}
	}
	return top.Sorted()
}

// Typical ranks descriptors by their term of the selection's divergence from all of its kind.
// Lift alone would put rare flukes first, and share alone "fruit".
func (sel *Selection) Typical(minSupport *int) []Distinction {
	found := sel.Distinctive(sel.snapshot.All(sel.kind), kg.MaxPageSize, minSupport, true)
	weight := func(d Distinction) float64 { return d.Share * math.Log(d.Lift) }
	slices.SortStableFunc(found, func(a, b Distinction) int { return cmp.Compare(weight(b), weight(a)) })
	return found
}
