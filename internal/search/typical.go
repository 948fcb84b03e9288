package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Typical ranks descriptors by their term of the selection's divergence from all of its kind.
// Lift alone would put rare flukes first, and share alone "fruit".
func Typical(view *mirror.View, sel *index.Selection, minSupport *int) []index.Distinction {
	found := sel.Distinctive(view.All(sel.Kind()), kg.MaxPageSize, minSupport)
	weight := func(d index.Distinction) float64 { return d.Share * math.Log(d.Lift) }
	slices.SortStableFunc(found, func(a, b index.Distinction) int { return cmp.Compare(weight(b), weight(a)) })
	return found
}
